export type ErrorCode =
  | 'BAD_REQUEST'
  | 'BAD_QUERY'
  | 'BAD_CURSOR'
  | 'BAD_FILE'
  | 'BAD_ROW'
  | 'DECODED_ROWS'
  | 'CONFLICT'
  | 'NOT_FOUND'
  | 'UNAUTHORIZED'
  | 'CANCELLED'
  | 'STORE_LOCKED'
  | 'STORE_UNUSABLE'
  | 'DAMAGED'
  | 'IO'
  | 'INTERNAL';

/** An error as it crosses threads, processes and the Electron bridge, where classes do not survive. */
export interface ErrorData {
  code: ErrorCode;
  message: string;
}

export type Outcome<T> = { result: T } | { error: ErrorData };

export class WakelineError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && 'code' in error && error.code === code;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toErrorData(error: unknown): ErrorData {
  if (error instanceof WakelineError) return { code: error.code, message: error.message };
  if (!(error instanceof Error)) return { code: 'INTERNAL', message: String(error) };
  if (error.name === 'AbortError') return { code: 'CANCELLED', message: 'Cancelled.' };
  return { code: 'syscall' in error ? 'IO' : 'INTERNAL', message: error.message };
}

export async function toOutcome<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { result: await work() };
  } catch (error) {
    return { error: toErrorData(error) };
  }
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if ('error' in outcome) throw new WakelineError(outcome.error.code, outcome.error.message);
  return outcome.result;
}
