import { parseAbiItem } from 'abitype';
import type { Field } from '../../engine/query/bind';
import { columnDimension, mapDimension, switchDimension, type Dimension } from '../../engine/query/dimension';
import { allOf, anyOf, type Predicate } from '../../engine/query/predicate';
import type { ColumnRef } from '../../engine/store/schema';
import { hexField, WORD } from './hex-fields';
import { topicOf } from './labels';
import { EVENTS, evmSchema, TOPICS } from './schema';
import { WELL_KNOWN_EVENTS } from './signatures';
import { valueTest } from '../../engine/query/sieve';

const WORD_BYTES = 32;
/** Those that are one word and compare as it does. */
const PLAIN_TYPE = /^(address|bool|bytes32|uint\d+)$/;
const DATA: ColumnRef = { table: EVENTS, column: 'data' };

/** Where one event keeps an argument: in a topic, or else in a word of its data. */
interface Place {
  event: Predicate;
  topic?: ColumnRef;
  word: number;
}

const topicRef = (position: number): ColumnRef => ({ table: EVENTS, column: TOPICS[position] });

/** Cheap to list, so that no query pays for parsing signatures unless it uses an argument. */
export const ARGUMENT_NAMES = [
  ...new Set(
    WELL_KNOWN_EVENTS.flatMap((event) =>
      [...event.matchAll(/\b(?:address|bool|bytes32|uint\d+)(?: indexed)? (?!indexed\b)(\w+)/g)].map(
        (match) => match[1],
      ),
    ),
  ),
].sort();

function placesOf(name: string): Place[] {
  return WELL_KNOWN_EVENTS.filter((event) => event.includes(` ${name}`)).flatMap((signature) => {
    const item = parseAbiItem(`event ${signature}` as string);
    const inputs = item.type === 'event' ? item.inputs : [];
    const input = inputs.find((each) => each.name === name && PLAIN_TYPE.test(each.type));
    if (!input) return [];
    const indexed = inputs.filter((each) => each.indexed);
    // ERC-20 and ERC-721 events share their first topic, and differ in how many follow it.
    const event = allOf(
      { op: 'oneOf', ref: evmSchema.type, values: [topicOf(signature)] },
      { op: 'present', ref: topicRef(indexed.length) },
      ...(indexed.length < 3
        ? [{ op: 'not', operand: { op: 'present', ref: topicRef(indexed.length + 1) } } as const]
        : []),
    );
    const word = inputs.filter((each) => !each.indexed).indexOf(input);
    return [{ event, word, topic: input.indexed ? topicRef(indexed.indexOf(input) + 1) : undefined }];
  });
}

function wordOf(data: Buffer, word: number): Buffer | null {
  const end = (word + 1) * WORD_BYTES;
  return data.length < end ? null : data.subarray(end - WORD_BYTES, end);
}

export function argumentDimension(name: string): Dimension {
  return switchDimension(
    placesOf(name).map(({ event, topic, word }) => ({
      when: event,
      use: topic ? columnDimension(topic) : mapDimension(columnDimension(DATA), (data) => wordOf(data, word)),
    })),
  );
}

export function argumentField(name: string): Field {
  return (term) =>
    anyOf(
      placesOf(name).map(({ event, topic, word }) => {
        const onWord = hexField(topic ?? DATA, WORD)(term);
        if (topic) return allOf(event, onWord);
        const passes = valueTest(onWord);
        return allOf(event, { op: 'passes', ref: DATA, test: (data) => passes(wordOf(data, word)) });
      }),
    );
}
