import { extend, intersect, type Range } from '../../../shared/ranges';
import { bloomWindows, columnPrint, isTerm, termOf } from '../index/bloom-window';
import type { IndexFile, IndexType } from '../index/index-file';
import { EVERY_SEGMENT, exactly, lexicons, startingWith } from '../index/lexicon';
import { fingerprint } from '../store/fingerprint';
import { ownsDictionary, type ColumnRef } from '../store/schema';
import { all, isBroad, NONE, scanAll, type Plan } from './candidates';
import type { ColumnTest } from './predicate';
import type { Version } from './version';

/** With more, reading their bloom rows costs more than it saves. */
const MOST_TERMS = 512;

/** A file is asked when the scan first reaches one of its segments. */
function askOnce<Reader extends object, T>(
  type: IndexType<Reader>,
  question: (reader: Reader) => T,
): (file: IndexFile) => T | undefined {
  const answers = new Map<IndexFile, T | undefined>();
  return (file) => {
    if (!answers.has(file)) answers.set(file, file.ask(type, question));
    return answers.get(file);
  };
}

export function planTerms(version: Version, ref: ColumnRef, values: Buffer[]): Plan {
  const { bloom, schema } = version;
  if (values.length > MOST_TERMS) return scanAll;
  if (!values.every((value) => isTerm(schema, ref, value)))
    return planLexicon(version, { op: 'oneOf', ref, values });
  const column = columnPrint(ref.column);
  const terms = values.map((value) => termOf(column, fingerprint(value)));
  const pagesIn = askOnce(bloomWindows, (window) => window.pagesWith(terms));

  return (segment) => {
    const cover = bloom.coverOf(segment);
    const pages = cover && pagesIn(cover.file);
    if (!pages) return all(segment, false);

    const { pageRows, storedRows, hidden } = segment.entry;
    const length = storedRows[ref.table];
    const rows: Range[] = [];
    for (let bit = cover.start, from = 0; from < length;) {
      const ahead = pages[bit >>> 3] >>> (bit & 7);
      if (ahead & 1) extend(rows, from, Math.min(length, from + pageRows) - 1);
      const step = ahead === 0 ? 8 - (bit & 7) : 1;
      bit += step;
      from += step * pageRows;
    }
    if (rows.length === 0) return NONE;
    // One stretch is quicker to test than many pieces.
    if (isBroad(segment, rows)) return all(segment, false);
    return { rows: hidden.length > 0 ? intersect(rows, all(segment, false).rows) : rows, exact: false };
  };
}

export function planLexicon(version: Version, test: ColumnTest): Plan {
  if (!ownsDictionary(version.schema, test.ref)) return scanAll;
  const { column } = test.ref;
  const clues = test.op === 'passes' ? test.clues : undefined;
  const maskOf = askOnce(lexicons, (lexicon) => {
    const masks =
      test.op === 'oneOf'
        ? test.values.map((value) => lexicon.withValues(column, exactly(value)))
        : clues?.map((clue) => {
            if ('words' in clue) return lexicon.withWords(clue.words);
            if ('prefix' in clue) return lexicon.withValues(column, startingWith(clue.prefix));
            return lexicon.withNumbers(column, clue.measure, clue.bounds);
          });
    return lexicon.having(column) & (masks?.reduce((a, b) => a | b, 0) ?? EVERY_SEGMENT);
  });
  const set = version.indexSet('lexicon');
  return (segment) => {
    const cover = set.coverOf(segment);
    const isRuledOut = cover && ((maskOf(cover.file) ?? EVERY_SEGMENT) & (1 << cover.start)) === 0;
    return isRuledOut ? NONE : all(segment, false);
  };
}
