export type ErrorCode =
  | 'BAD_REQUEST'
  | 'BAD_QUERY'
  | 'BAD_CURSOR'
  | 'BAD_FILE'
  | 'BAD_ROW'
  | 'DECODED_ROWS'
  | 'NEEDS_MAPPING'
  | 'AMBIGUOUS_TIME'
  | 'AMBIGUOUS_NUMBER'
  | 'AMBIGUOUS_ENCODING'
  | 'AMBIGUOUS_SHEET'
  | 'OVERLAP'
  | 'NO_EVENTS'
  | 'CONFLICT'
  | 'FORK'
  | 'GAP'
  | 'SOURCE'
  | 'REMOTE'
  | 'TOO_LARGE'
  | 'BUSY'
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
  /** Where the error is a question: the column names, time formats or `onOverlap` values that answer it. */
  choices?: string[];
}

export type Outcome<T> = { result: T } | { error: ErrorData };

export class WakelineError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly choices?: string[],
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && 'code' in error && error.code === code;
}

/** As Node and LevelDB put it, on any system. Node has no name for a quota's error. */
const NO_ROOM =
  /no space left on device|not enough space on the disk|quota exceeded|system error -(122|69)\b/i;

const isOfSystem = (error: Error): boolean => 'syscall' in error || hasCode(error, 'LEVEL_IO_ERROR');

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && (isOfSystem(error) || hasCode(error, 'IO')) && NO_ROOM.test(error.message);
}

export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return isOfSystem(error) && isDiskFull(error)
    ? `The disk is full (${error.message}). Make room, and try again.`
    : error.message;
}

export function toErrorData(error: unknown): ErrorData {
  if (error instanceof WakelineError) {
    const { code, message, choices } = error;
    return choices ? { code, message, choices } : { code, message };
  }
  if (!(error instanceof Error)) return { code: 'INTERNAL', message: String(error) };
  if (error.name === 'AbortError') return { code: 'CANCELLED', message: 'Cancelled.' };
  return { code: isOfSystem(error) ? 'IO' : 'INTERNAL', message: reasonOf(error) };
}

export async function toOutcome<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { result: await work() };
  } catch (error) {
    return { error: toErrorData(error) };
  }
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if ('error' in outcome)
    throw new WakelineError(outcome.error.code, outcome.error.message, outcome.error.choices);
  return outcome.result;
}
