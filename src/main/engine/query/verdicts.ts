// A column with a dictionary is tested on its values, each once, and its rows then go by their codes.
import { finite } from '../index/lexicon';
import { borrow } from '../store/arena';
import { bytesAt } from '../store/batch';
import { derivedByName } from '../store/derived';
import type { Dictionary } from '../store/dictionary';
import type { Schema } from '../store/schema';
import type { CodedColumn } from '../store/segment-reader';
import type { ColumnTest, NumberClue } from './predicate';

/** Finding one value in a dictionary costs as much as testing this many of its entries. */
const LOOKUP_COST = 16;
const UNTESTED = 2;

/** By the name of their measure. */
const measured = derivedByName<Dictionary, Float64Array>();

/** Given codes, a list with 1 at each of them that passes and 0 at the others. */
export type Judge = (codes: Uint32Array) => Uint8Array;

export function valueTest(test: ColumnTest): (value: Buffer | null) => boolean {
  if (test.op === 'passes') return (value) => value !== null && test.test(value);
  if (test.op !== 'oneOf') return (value) => value !== null;
  const wanted = new Set(test.values.map((value) => value.toString('latin1')));
  return (value) => value !== null && wanted.has(value.toString('latin1'));
}

/** Undefined if no value can pass. */
export function judgeOf(
  test: ColumnTest,
  column: CodedColumn,
  schema: Schema,
  negated: boolean,
): Judge | undefined {
  const { dictionary } = column;
  const { values } = dictionary;
  const [no, yes] = negated ? [1, 0] : [0, 1];
  const filled = (verdict: number): Uint8Array =>
    borrow(Uint8Array, values.length + 1)
      .fill(verdict)
      .fill(no, 0, 1);
  if (test.op === 'oneOf' && test.values.length < 2 + values.length / LOOKUP_COST) {
    const codes = test.values.flatMap((value) => dictionary.codeOf(value) ?? []);
    if (codes.length === 0 && !negated) return undefined;
    const verdicts = filled(no);
    for (const code of codes) verdicts[code] = yes;
    return () => verdicts;
  }
  const verdicts = filled(test.op === 'oneOf' || test.op === 'passes' ? UNTESTED : yes);
  const passes = valueTest(test);
  const clues = (test.op === 'passes' && test.clues) || [];
  const numberClues = clues.filter((clue) => 'measure' in clue);
  let isSettled = verdicts[1] !== UNTESTED;
  return (codes) => {
    if (isSettled) return verdicts;
    const isByNumbers = numberClues.length > 0 && numberClues.length === clues.length;
    // Numbers leave few values to read.
    const readsAll =
      codes.length * LOOKUP_COST > values.length && !(isByNumbers && codes.length >= values.length);
    const all = readsAll ? values.all() : undefined;
    const judge = (code: number): number =>
      passes(all ? bytesAt(all, code - 1) : values.at(code - 1)) ? yes : no;
    if (codes.length < values.length) {
      for (const code of codes) if (verdicts[code] === UNTESTED) verdicts[code] = judge(code);
      return verdicts;
    }
    if (isByNumbers) judgeNumbers(numberClues, column, schema, verdicts, no);
    for (let code = 0; (code = verdicts.indexOf(UNTESTED, code)) > 0;) verdicts[code] = judge(code);
    isSettled = true;
    return verdicts;
  };
}

/** Each value as a number, or NaN. */
function measuresOf({ codes, dictionary }: CodedColumn, { measures }: Schema, measure: string): Float64Array {
  return measured(measure).get(codes.storage, dictionary, () => {
    const { offsets, data, valid } = dictionary.values.all();
    const read = measures![measure];
    return new Float64Array(valid.length).map((_, at) =>
      finite(read(data.toString('utf8', offsets[at], offsets[at + 1])) ?? NaN),
    );
  });
}

/** Leaves untested only the values at the very bounds. */
function judgeNumbers(
  clues: NumberClue[],
  column: CodedColumn,
  schema: Schema,
  verdicts: Uint8Array,
  no: number,
): void {
  verdicts.fill(no);
  for (const { measure, bounds, sure } of clues) {
    const numbers = measuresOf(column, schema, measure);
    const [min, max, above, below] = [...bounds, ...sure];
    for (let at = 0; at < numbers.length; at++) {
      const number = numbers[at];
      // With no branch on the number, which would be a guess each time.
      const isSure = Number(number > above) & Number(number < below);
      verdicts[at + 1] ^= isSure & Number(verdicts[at + 1] === no);
      if ((Number(number >= min) & Number(number <= max)) > isSure) verdicts[at + 1] = UNTESTED;
    }
  }
}
