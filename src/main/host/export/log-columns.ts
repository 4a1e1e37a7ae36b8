import type { LogState } from '../../engine/query/record';
import { consecutive } from '../../engine/store/row-numbers';
import type { ColumnRef } from '../../engine/store/schema';
import type { View } from '../../kinds/kind';
import { chooseReading, type Reading } from '../../kinds/log/attributes';
import { splitSeconds } from '../../kinds/log/kind';
import { attributeColumn, CASE, EVENTS, logSchema, NANOS, SEQUENCE } from '../../kinds/log/schema';
import { ULID_LENGTH, writeUlid } from '../../kinds/log/ulid';
import { viewOf } from '../text-bytes';
import { activityColumn, chosenCases, textColumn, type Column, type Table } from './column';
import { positionOf, type Frame } from './frame';
import { spell, stringAt, type Texts } from './texts';
import { toTimes, type Times, type Vector } from './vector';

export const ID_COLUMN = 'wakeline:id';
export const START_COLUMN = 'wakeline:start';

function asStored(frame: Frame, ref: ColumnRef): Texts {
  const stored = frame.stored(ref);
  const source = viewOf(stored.values.data);
  return frame.spell(stored, (_, from, to) => frame.out.append(source, from, to));
}

function timesOf(frame: Frame): Times {
  return frame.once(timesOf, () => ({
    kind: 'time',
    codes: frame.holders(NANOS.table).codes,
    seconds: frame.numbers(logSchema.time, NANOS.table),
    nanos: frame.numbers(NANOS),
  }));
}

function startsOf(frame: Frame): Times {
  const starts = frame.numbers({ table: EVENTS, column: 'start' });
  return toTimes(frame.holders(EVENTS).codes, starts.length, (at) => splitSeconds(starts[at]));
}

function idsOf(frame: Frame, tag: number): Texts {
  const { out, length } = frame;
  const { codes, seconds, nanos } = timesOf(frame);
  const sequences = frame.numbers(SEQUENCE);
  const values = spell(out, length, (row) => {
    const at = out.claim(ULID_LENGTH);
    writeUlid(seconds[codes[row]], nanos[codes[row]], sequences[row + 1], tag, out.bytes, at);
    return true;
  });
  return { codes: consecutive(0, length), values };
}

function readAttribute(frame: Frame, ref: ColumnRef, { type, read }: Reading): Vector {
  if (type === 'text') return { kind: 'text', ...asStored(frame, ref) };
  const stored = frame.stored(ref);
  const { codes, used, values } = stored;
  const numbers = new Float64Array(used.length + 1).map((_, code) => {
    const text = stringAt(values, positionOf(stored, code));
    const value = text === null ? undefined : read(text);
    return typeof value === 'string' ? Date.parse(value) : Number(value);
  });
  if (type !== 'time') return { kind: type, codes, numbers };
  return toTimes(codes, numbers.length, (at) => {
    const seconds = Math.floor(numbers[at] / 1000);
    return [seconds, (numbers[at] - seconds * 1000) * 1e6];
  });
}

export function logTable(log: LogState | undefined, perspective: View): Table {
  const fixed: Column[] = [
    textColumn(ID_COLUMN, (frame) => idsOf(frame, log?.tag ?? 0), true),
    chosenCases(perspective) ?? textColumn('case', (frame) => asStored(frame, CASE)),
    perspective.activityKey
      ? activityColumn(perspective, ({ type }) => type)
      : textColumn('activity', (frame) => asStored(frame, logSchema.type)),
    { name: 'time', type: 'time', read: timesOf },
  ];
  if (log?.hasStarts) fixed.push({ name: START_COLUMN, type: 'time', read: startsOf });
  const attributes = (log?.attributes ?? []).map(([name, fitting]): Column => {
    const [ref, reading] = [attributeColumn(name), chooseReading(fitting)];
    return { name, type: reading.type, read: (frame) => readAttribute(frame, ref, reading) };
  });
  return { fixed, attributes };
}
