// A scan makes several arrays for each segment and drops them at once. Fresh memory costs more than the work
// done in it, so inside `withArena` they are cut from one block that is used again and again.
const ARENA_BYTES = 16 * 2 ** 20;

export interface ArrayType<T> {
  new (length: number): T;
  new (buffer: ArrayBuffer, offset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}

let arena: ArrayBuffer | undefined;
let used = Infinity;

/** `work` is synchronous, and nothing that it borrows may outlive it. */
export function withArena<T>(work: () => T): T {
  const before = used;
  if (before === Infinity) used = 0;
  try {
    return work();
  } finally {
    used = before;
  }
}

/** An array with undefined content. Outside `withArena`, or when that is full, it is an ordinary one. */
export function borrow<T>(Type: ArrayType<T>, length: number): T {
  const bytes = Math.ceil((length * Type.BYTES_PER_ELEMENT) / 8) * 8;
  if (used + bytes > ARENA_BYTES) return new Type(length);
  used += bytes;
  return new Type((arena ??= new ArrayBuffer(ARENA_BYTES)), used - bytes, length);
}
