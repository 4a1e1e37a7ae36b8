import { CASE_TESTS, type CaseTest, type Filter } from './filter';
import { badQuery, CASE_TEST_NAMES, Tokenizer, type Token } from './tokens';

const MAX_LENGTH = 1_000_000;
const MAX_DEPTH = 64;
/** Equalities on one field become one test. Each of the others is a pass over the values, or over the cases. */
const MOST = {
  terms: 10_000,
  'ranges and prefixes': 1000,
  'words and phrases': 100,
  'tests of whole cases': 100,
};
const MAX_PHRASE_LENGTH = 1000;
const STRAY_ARROW = 'An arrow stands only between the steps of follows(…), eventually(…) or variant(…).';

/** Parses the query language of docs/queries.md. NOT binds tightest, then AND, then OR. */
export function parseQuery(text: string, fields: readonly string[]): Filter {
  if (text.length > MAX_LENGTH) throw badQuery(`A query has at most ${MAX_LENGTH} characters.`);
  const tokens = new Tokenizer(text, fields);
  let ahead: Token | undefined = tokens.next();
  const left = { ...MOST };
  /** Its steps are names of activities, and no searches. */
  let isVariant = false;

  function count(what: keyof typeof MOST): void {
    if (--left[what] < 0) throw badQuery(`A query has at most ${MOST[what]} ${what}.`);
  }

  function take(token: Token): boolean {
    if (ahead !== token) return false;
    ahead = tokens.next();
    return true;
  }

  function alternatives(depth: number): Filter {
    const operands = [conjunction(depth)];
    while (take('OR')) operands.push(conjunction(depth));
    return operands.length === 1 ? operands[0] : { op: 'or', operands };
  }

  function conjunction(depth: number): Filter {
    const operands = [operand(depth)];
    while (take('AND') || (ahead !== undefined && ahead !== 'OR' && ahead !== ')' && ahead !== '->'))
      operands.push(operand(depth));
    return operands.length === 1 ? operands[0] : { op: 'and', operands };
  }

  function close(): void {
    if (!take(')')) throw badQuery(ahead === '->' ? STRAY_ARROW : 'A "(" is not closed.');
  }

  function caseTest(test: CaseTest, depth: number): Filter {
    count('tests of whole cases');
    isVariant = test === 'variant';
    const steps = [alternatives(depth)];
    while (steps.length < CASE_TESTS[test] && take('->')) steps.push(alternatives(depth));
    if (CASE_TESTS[test] === 2 && steps.length < 2)
      throw badQuery(`Write ${test}(FIRST -> SECOND), with spaces around the arrow.`);
    isVariant = false;
    close();
    return { op: 'case', test, steps };
  }

  function operand(depth: number): Filter {
    if (depth > MAX_DEPTH) throw badQuery(`A query nests at most ${MAX_DEPTH} deep.`);
    if (take('NOT')) return { op: 'not', operand: operand(depth + 1) };
    if (take('(')) {
      const inner = alternatives(depth + 1);
      close();
      return inner;
    }
    for (const test of CASE_TEST_NAMES) if (take(`${test}(`)) return caseTest(test, depth + 1);
    const term = ahead;
    if (term === undefined) throw badQuery('The query ends where a term should follow.');
    if (typeof term === 'string') throw badQuery(`A term is missing before "${term}".`);
    count('terms');
    if (term.op === 'range' || term.op === 'prefix') count('ranges and prefixes');
    if (term.op === 'words' && !isVariant) {
      count('words and phrases');
      if (term.text.length > MAX_PHRASE_LENGTH)
        throw badQuery(`A phrase has at most ${MAX_PHRASE_LENGTH} characters.`);
    }
    take(term);
    return term;
  }

  if (ahead === undefined) return { op: 'and', operands: [] };
  const filter = alternatives(0);
  if (take(')')) throw badQuery('A ")" has no "(" before it.');
  if (take('->')) throw badQuery(STRAY_ARROW);
  return filter;
}
