import type { ErrorCode } from './errors';

export type AnswerParam = 'onOverlap' | 'timeFormat' | 'decimal' | 'encoding' | 'sheet';

/** The errors that end an import with a question, each with the option that takes one of its `choices`. */
export const ANSWER_PARAMS: Partial<Record<ErrorCode, AnswerParam>> = {
  OVERLAP: 'onOverlap',
  AMBIGUOUS_TIME: 'timeFormat',
  AMBIGUOUS_NUMBER: 'decimal',
  AMBIGUOUS_ENCODING: 'encoding',
  AMBIGUOUS_SHEET: 'sheet',
};

/** The client will ask its user, and import the same files again. */
export function isQuestion(code: ErrorCode): boolean {
  return code === 'NEEDS_MAPPING' || code in ANSWER_PARAMS;
}
