import { WakelineError } from '../../../shared/errors';
import { DECIMAL_MARKS, type DecimalMark } from '../../../shared/log';
import type { LogState } from '../../engine/query/record';
import { CONTESTED, fitsBothMarks, MARKED, uniteAttributes } from '../../kinds/log/attributes';
import { OWN_ID } from './mapping';
import type { Sample } from './sample';

const RULED_OUT: Record<DecimalMark, string[]> = {
  point: ['decimal comma'],
  comma: ['number', 'thousands comma'],
  neither: ['number', 'decimal comma', 'thousands comma'],
};

/** What is known of a file once it is read. */
export interface ReadLog {
  sample: Sample;
  parts: Pick<LogState, 'attributes'>[];
  /** As in `SheetPiece`. */
  pointedColumns: number[];
}

/**
 * Settles each column of a file that is all such as 1,234 or 1.234, or asks. It takes the other readings from the
 * `parts` of the file, so that no later import can change what these values mean.
 */
export function settleDecimals(
  file: string,
  { sample: { format, columns, rows }, parts, pointedColumns }: ReadLog,
  given: DecimalMark | undefined,
): void {
  const all = uniteAttributes(parts.flatMap(({ attributes }) => attributes));
  // An export writes numbers as JSON does, so the rest was text.
  const isOwn = columns.includes(OWN_ID);
  const hasCommas = all.some(
    ([, found]) => found.includes('decimal comma') && !found.includes('thousands comma'),
  );
  const ruledOut = new Map<string, string[]>();
  for (const [name, found] of all) {
    if (!found.includes(MARKED) || !fitsBothMarks(found)) continue;
    const isOpen =
      found.includes(CONTESTED) ||
      pointedColumns.includes(columns.indexOf(name)) ||
      (format === 'csv' && !isOwn && (hasCommas || given !== undefined));
    const mark = isOpen ? (given ?? (isOwn ? 'neither' : undefined)) : 'point';
    if (!mark) {
      const example = rows.map((cells) => cells[columns.indexOf(name)]).find((cell) => /\d[.,]\d/.test(cell));
      const values = example ? `values such as "${example}"` : 'values with one point or comma';
      const cause = `the column ${name} has ${values}, and nothing in it settles whether that marks thousands or decimals.`;
      const message = `${file}: ${cause} Choose the decimal mark (--decimal): point, comma, or neither for text.`;
      throw new WakelineError('AMBIGUOUS_NUMBER', message, [...DECIMAL_MARKS]);
    }
    ruledOut.set(name, RULED_OUT[mark]);
  }
  for (const part of parts) {
    part.attributes = part.attributes.map(([name, found]) => [
      name,
      found.filter((reading) => !ruledOut.get(name)?.includes(reading)),
    ]);
  }
}
