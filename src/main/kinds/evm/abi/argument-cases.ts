// Arguments as cases. A case is a word where it can be, so that it is the same case as in a topic or as an emitter.
import {
  columnDimension,
  mapDimension,
  switchDimension,
  type Dimension,
} from '../../../engine/query/dimension';
import type { AbiCatalog } from './catalog';
import type { Leaf } from './leaves';
import { decodedBy } from './selecting';
import { DATA, topicRef } from './word-sieves';
import { HASHED, isInteger, isSigned, readWord, WORD_BYTES } from './words';

/** Any other case is this, which makes it longer than a word, and then its text. */
const TEXT_MARK = Buffer.alloc(WORD_BYTES + 1);

export const textCase = (text: string): Buffer => Buffer.concat([TEXT_MARK, Buffer.from(text)]);

export function textOfCase(value: Buffer): string | undefined {
  return value.length > WORD_BYTES ? value.toString('utf8', TEXT_MARK.length) : undefined;
}

/** The type as which the leaf's cases are read where they are words. Undefined if they never are. */
export function caseTypeOf({ type }: Leaf): string | undefined {
  if (isInteger(type)) return 'uint256';
  return type === 'address' ? type : type === 'bytes32' || type === HASHED ? 'bytes32' : undefined;
}

function toCase(leaf: Leaf): (value: Buffer | undefined) => Buffer | null {
  const { type } = leaf;
  const [isWord, hasSign] = [caseTypeOf(leaf) !== undefined, isSigned(type)];
  return (value) => {
    if (!value || (type === 'string' && value.length === 0)) return null;
    if (isWord && !(hasSign && value[0] & 0x80)) return value;
    if (type === 'string') return textCase(value.toString());
    return textCase(type === 'bytes' ? `0x${value.toString('hex')}` : String(readWord(type, value)));
  };
}

function dimensionOf(leaf: Leaf): Dimension {
  const { isIndexed, position } = leaf.argument;
  const caseOf = toCase(leaf);
  if (!isIndexed) return mapDimension(columnDimension(DATA), (data) => caseOf(leaf.valuesIn(data)[0]));
  const topics = columnDimension(topicRef(position));
  return caseTypeOf(leaf) && !isSigned(leaf.type) ? topics : mapDimension(topics, caseOf);
}

/** An array has no one value. */
export const canBeCase = ({ repeats }: Leaf): boolean => !repeats;

export function argumentDimension(catalog: AbiCatalog, leaves: Leaf[]): Dimension {
  return switchDimension(
    leaves
      .filter(canBeCase)
      .map((leaf) => ({ when: decodedBy(catalog, leaf.layout), use: dimensionOf(leaf) })),
  );
}
