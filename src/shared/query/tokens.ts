import { closest } from 'fastest-levenshtein';
import { WakelineError } from '../errors';
import { CASE_TESTS, type CaseTest, type Filter, type Term } from './filter';

const OPERATORS = ['AND', 'OR', 'NOT'] as const;
export const CASE_TEST_NAMES = Object.keys(CASE_TESTS) as CaseTest[];
const QUOTED = /"((?:[^"\\]|\\.)*)"/sy;
const BARE = /[^\s()"]*/y;
const COMPARISON = /[<>]=?/y;
const RANGE_START = /[^\s()"]*?(?=\.\.)/y;
/** Of a name that is not known. The search for the nearest takes time by its length. */
const SHOWN_LENGTH = 100;

export type Token = '(' | ')' | '->' | `${CaseTest}(` | (typeof OPERATORS)[number] | Filter;

export function badQuery(message: string): WakelineError {
  return new WakelineError('BAD_QUERY', message);
}

export function suggestion(name: string, known: readonly string[]): string {
  return `Did you mean "${known.find((each) => each.toLowerCase() === name.toLowerCase()) ?? closest(name.slice(0, SHOWN_LENGTH), known)}"?`;
}

/** Cuts a query into brackets, operators and whole terms. Field names may hold colons, so it needs them. */
export class Tokenizer {
  private position = 0;
  private readonly longestFirst: string[];

  constructor(
    private readonly text: string,
    fields: readonly string[],
  ) {
    this.longestFirst = fields.toSorted((a, b) => b.length - a.length);
  }

  next(): Token | undefined {
    this.match(/\s*/y);
    if (this.position === this.text.length) return undefined;
    if (this.skip('(')) return '(';
    if (this.skip(')')) return ')';
    if (this.skip('->')) return '->';
    if (this.skip('-')) return 'NOT';
    for (const test of CASE_TEST_NAMES) if (this.skip(`${test}(`)) return `${test}(`;
    if (this.skip('has:')) return { op: 'has', field: this.known(this.value('has')) };

    const field = this.longestFirst.find((name) => this.skip(`${name}:`));
    if (field) return this.term(field);
    const quoted = this.quoted();
    if (quoted !== undefined) {
      return this.skip(':') ? this.term(this.known(quoted)) : { op: 'words', text: quoted };
    }
    const word = this.match(BARE) ?? '';
    if (word.includes(':')) throw this.unknown(word.slice(0, word.indexOf(':')));
    return OPERATORS.find((operator) => operator === word) ?? { op: 'words', text: word };
  }

  private term(field: string): Term {
    const comparison = this.match(COMPARISON);
    if (comparison) {
      const bound = { value: this.value(field), inclusive: comparison.endsWith('=') };
      return comparison.startsWith('>')
        ? { op: 'range', field, from: bound }
        : { op: 'range', field, to: bound };
    }
    const quoted = this.quoted();
    const value = quoted ?? this.match(RANGE_START) ?? this.value(field);
    if (this.skip('..')) {
      if (value === '') throw badQuery(`The range of "${field}" needs a start: write FROM..TO, or <=TO.`);
      const to = { value: this.value(field), inclusive: true };
      return { op: 'range', field, from: { value, inclusive: true }, to };
    }
    if (quoted !== undefined) return { op: this.skip('*') ? 'prefix' : 'equals', field, value };
    if (value.endsWith('*')) return { op: 'prefix', field, value: value.slice(0, -1) };
    return { op: 'equals', field, value };
  }

  private value(field: string): string {
    const value = this.quoted() ?? (this.match(BARE) || undefined);
    if (value === undefined) throw badQuery(`"${field}:" needs a value, with no space before it.`);
    return value;
  }

  private quoted(): string | undefined {
    if (this.text[this.position] !== '"') return undefined;
    const quoted = this.match(QUOTED);
    if (quoted === undefined) throw badQuery(`The quote at character ${this.position + 1} is not closed.`);
    return quoted.slice(1, -1).replace(/\\(["\\])/g, '$1');
  }

  private known(field: string): string {
    if (!this.longestFirst.includes(field)) throw this.unknown(field);
    return field;
  }

  private unknown(field: string): WakelineError {
    return badQuery(
      `Unknown field "${field.slice(0, SHOWN_LENGTH)}". ${suggestion(field, this.longestFirst)}`,
    );
  }

  private skip(literal: string): boolean {
    const found = this.text.startsWith(literal, this.position);
    if (found) this.position += literal.length;
    return found;
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    const matched = pattern.exec(this.text)?.[0];
    this.position += matched?.length ?? 0;
    return matched;
  }
}
