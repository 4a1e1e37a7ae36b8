import type { Bound, Term } from '../../../shared/query/filter';
import { badQuery } from '../../../shared/query/tokens';
import type { ColumnTest } from '../../engine/query/predicate';
import type { ColumnRef } from '../../engine/store/schema';

/** One sort of hex value: what to call it, and its bytes if a text is one. */
export interface HexSyntax {
  expected: string;
  read(text: string): Buffer | undefined;
  /** What a prefix may stand behind. */
  paddings: string[];
  /** Reads an end of a range. Absent if the values have no order. */
  readBound?(text: string): Buffer | undefined;
}

/** Lower case and without 0x. */
export function hexDigits(text: string): string | undefined {
  return /^(?:0x|\\x)?([\da-f]*)$/i.exec(text)?.[1].toLowerCase();
}

export function startsWith(ref: ColumnRef, prefixes: string[]): ColumnTest {
  const starts = prefixes.map((prefix) => Uint8Array.from(prefix, (digit) => parseInt(digit, 16)));
  const hasStart = (value: Buffer, digits: Uint8Array): boolean => {
    // From the end, where values that are padded with zeros differ.
    let at = digits.length - 1;
    if (at >= value.length * 2) return false;
    while (at >= 0 && digits[at] === ((value[at >> 1] >> (at & 1 ? 0 : 4)) & 15)) at--;
    return at < 0;
  };
  return { op: 'passes', ref, test: (value) => starts.some((digits) => hasStart(value, digits)) };
}

export function hexField(ref: ColumnRef, syntax: HexSyntax): (term: Term) => ColumnTest {
  return (term) => {
    const refuse = (expected: string, value: string): never => {
      throw badQuery(`"${term.field}" takes ${expected}, not "${value}".`);
    };
    switch (term.op) {
      case 'has':
        return { op: 'present', ref };
      case 'equals': {
        const value =
          syntax.read(term.value) ?? refuse(`${syntax.expected} (or its start and a "*")`, term.value);
        return { op: 'oneOf', ref, values: [value] };
      }
      case 'prefix': {
        const digits = hexDigits(term.value) ?? refuse('hex digits before a "*"', term.value);
        const prefixes = syntax.paddings.map((padding) => padding + digits);
        return startsWith(ref, prefixes);
      }
      case 'range': {
        if (!syntax.readBound) throw badQuery(`"${term.field}" takes ${syntax.expected}, but no range.`);
        const within = (bound: Bound | undefined, side: number): ((value: Buffer) => boolean) => {
          if (!bound) return () => true;
          const limit =
            syntax.readBound?.(bound.value) ??
            refuse('whole numbers in a range, no larger than its values can be', bound.value);
          return (value) => value.compare(limit) * side >= (bound.inclusive ? 0 : 1);
        };
        const [isAbove, isBelow] = [within(term.from, 1), within(term.to, -1)];
        return { op: 'passes', ref, test: (value) => isAbove(value) && isBelow(value) };
      }
    }
  };
}
