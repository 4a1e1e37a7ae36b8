import { keccak_256 } from '@noble/hashes/sha3.js';
import type { NameType } from '../../engine/mining/charts';
import { WELL_KNOWN_EVENTS } from './signatures';

export const ANONYMOUS = '(anonymous)';
/** An unknown type's label is this many digits of its topic. */
export const LABEL_DIGITS = 8;

let labels: Map<string, string> | undefined;

/** Of a signature with or without the names of its parameters. */
export function topicOf(signature: string): Buffer {
  return Buffer.from(keccak_256(Buffer.from(signature.replaceAll(', ', ',').replace(/ \w+/g, ''))));
}

/** By first topic, in plain hex. */
export function knownLabels(): Map<string, string> {
  return (labels ??= new Map(
    WELL_KNOWN_EVENTS.map((event) => [topicOf(event).toString('hex'), event.split('(')[0]]),
  ));
}

export const nameType: NameType = (hex) =>
  hex === ''
    ? { type: ANONYMOUS, label: ANONYMOUS }
    : { type: `0x${hex}`, label: knownLabels().get(hex) ?? `0x${hex.slice(0, LABEL_DIGITS)}` };
