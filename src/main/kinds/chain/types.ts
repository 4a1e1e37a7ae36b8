import { badQuery } from '../../../shared/query/tokens';
import type { NameType } from '../../engine/mining/charts';
import type { Field } from '../../engine/query/bind';
import { anyOf, EVERYTHING, type Predicate } from '../../engine/query/predicate';
import type { ColumnRef } from '../../engine/store/schema';
import { hexDigits, hexField, startsWith, type HexSyntax } from './hex-field';

const ANONYMOUS = '(anonymous)';
/** An unknown type's label is this many of its digits. */
const LABEL_DIGITS = 8;

/** How a chain tells the types of its events. */
export interface TypeScheme {
  ref: ColumnRef;
  /** What that column holds, in messages. */
  noun: string;
  syntax: HexSyntax;
  /** From plain hex to what the API shows. */
  show(hex: string): string;
  /** By type, in plain hex. */
  labels(): ReadonlyMap<string, string>;
}

export interface EventTypes extends TypeScheme {
  nameType: NameType;
  typeField: Field;
  /** The types that a bare word names: by their label, in any letter case. */
  named(word: string): Predicate[];
}

export function eventTypes(scheme: TypeScheme): EventTypes {
  const { ref, noun, syntax } = scheme;

  function labelled(matches: (label: string) => boolean): Predicate[] {
    const values = [...scheme.labels()]
      .filter(([, label]) => matches(label))
      .map(([hex]) => Buffer.from(hex, 'hex'));
    const anonymous: Predicate[] = matches(ANONYMOUS) ? [{ op: 'not', operand: { op: 'present', ref } }] : [];
    return values.length > 0 ? [{ op: 'oneOf', ref, values }, ...anonymous] : anonymous;
  }

  /** Types whose label is their first digits. */
  function abbreviated(text: string): Predicate[] {
    const digits = /^0x/i.test(text) ? hexDigits(text) : undefined;
    if (digits?.length !== LABEL_DIGITS || scheme.show(digits) !== `0x${digits}`) return [];
    const prefixes = syntax.paddings.map((padding) => padding + digits);
    return [startsWith(ref, prefixes)];
  }

  return {
    ...scheme,
    nameType(hex) {
      if (hex === '') return { type: ANONYMOUS, label: ANONYMOUS };
      const type = scheme.show(hex);
      return { type, label: scheme.labels().get(hex) ?? type.slice(0, 2 + LABEL_DIGITS) };
    },
    typeField(term) {
      if (term.op === 'has') return EVERYTHING;
      if (term.op === 'range') throw badQuery(`"type" takes a name or a ${noun}, but no range.`);
      const { op, value } = term;
      if (op === 'equals' && abbreviated(value).length > 0) return anyOf(abbreviated(value));
      if (/^(0x|\d+$)/i.test(value) || syntax.read(value)) return hexField(ref, syntax)(term);
      if (op === 'prefix' && value === '') return EVERYTHING;
      return anyOf(labelled((label) => (op === 'equals' ? label === value : label.startsWith(value))));
    },
    named(text) {
      const word = text.toLowerCase();
      return [
        ...labelled((label) => [word, `(${word})`].includes(label.toLowerCase())),
        ...abbreviated(text),
      ];
    },
  };
}
