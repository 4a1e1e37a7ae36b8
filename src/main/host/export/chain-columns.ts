import { KEY, type ColumnRef } from '../../engine/store/schema';
import {
  BLOCK_HASH,
  BLOCKS,
  EMITTER,
  EVENTS,
  ofEvent,
  TRANSACTION_HASH,
  TRANSACTIONS,
} from '../../kinds/chain/tables';
import { TOPICS } from '../../kinds/evm/schema';
import type { View } from '../../kinds/kind';
import { FELT_BYTES } from '../../kinds/starknet/felt';
import { DATA, KEYS, LATER_KEYS } from '../../kinds/starknet/schema';
import { viewOf } from '../text-bytes';
import { activityColumn, chosenCases, textColumn, type Column } from './column';
import type { Frame } from './frame';
import { enclose, spell, type Texts } from './texts';
import type { Times } from './vector';

const SPACE = 0x20;

type Spelling = (frame: Frame, ref: ColumnRef) => Texts;

const inHex: Spelling = (frame, ref) =>
  frame.once(ref, () => frame.spell(frame.stored(ref), (data, from, to) => frame.out.hex(data, from, to)));

const asFelt: Spelling = (frame, ref) =>
  frame.once(ref, () =>
    frame.spell(frame.stored(ref), (data, from, to) => frame.out.shortHex(data, from, to)),
  );

const hexColumn = (name: string, ref: ColumnRef, spelling: Spelling): Column =>
  textColumn(name, (frame) => spelling(frame, ref), true);

function keyColumn(name: string, table: number): Column {
  return {
    name,
    type: 'integer',
    read: (frame) => ({
      kind: 'number',
      codes: frame.holders(table).codes,
      numbers: frame.numbers({ table, column: KEY }),
    }),
  };
}

function blockTimes(frame: Frame): Times {
  const seconds = frame.numbers({ table: BLOCKS, column: 'time' });
  const { codes } = frame.holders(BLOCKS);
  return { kind: 'time', codes, seconds, nanos: new Float64Array(seconds.length) };
}

/** A transaction's hash, or `BLOCK-INDEX` where that is not known. */
function transactionNames(frame: Frame, spelling: Spelling): Texts {
  const hashes = spelling(frame, TRANSACTION_HASH);
  const { offsets, data, valid } = hashes.values;
  if (valid.length > 1 && !valid.includes(0, 1)) return hashes;
  const { out } = frame;
  const source = viewOf(data);
  const [blocks, indexes] = [BLOCKS, TRANSACTIONS].map((table) =>
    frame.numbers({ table, column: KEY }, TRANSACTIONS),
  );
  const values = spell(out, blocks.length, (code) => {
    if (valid[code]) out.append(source, offsets[code], offsets[code + 1]);
    else if (code > 0) out.ascii(`${blocks[code]}-${indexes[code]}`);
    return code > 0;
  });
  return { codes: frame.holders(TRANSACTIONS).codes, values };
}

function chainColumns(perspective: View, spelling: Spelling, own: Column[]): Column[] {
  return [
    keyColumn('block_number', BLOCKS),
    hexColumn('block_hash', BLOCK_HASH, spelling),
    { name: 'block_timestamp', type: 'time', read: blockTimes },
    keyColumn('transaction_index', TRANSACTIONS),
    hexColumn('transaction_hash', TRANSACTION_HASH, spelling),
    ...own,
    chosenCases(perspective) ?? textColumn('case', (frame) => transactionNames(frame, spelling), true),
    activityColumn(perspective, ({ label }) => label),
  ];
}

export function evmColumns(perspective: View): Column[] {
  return chainColumns(perspective, inHex, [
    keyColumn('log_index', EVENTS),
    ...['address', ...TOPICS, 'data'].map((name) => hexColumn(name, ofEvent(name), inHex)),
  ]);
}

/** The felts that these columns hold end to end, in one cell. */
function feltList(name: string, refs: ColumnRef[]): Column {
  const read = (frame: Frame): Texts => {
    const { out } = frame;
    const members = refs
      .filter((ref, at) => at === 0 || frame.has(ref))
      .map((ref) =>
        frame.spell(frame.stored(ref), (data, from, to) => {
          for (let at = from; at < to; at += FELT_BYTES) {
            out.shortHex(data, at, at + FELT_BYTES);
            out.byte(SPACE);
          }
        }),
      );
    return enclose(out, members);
  };
  return { ...textColumn(name, read, true), isList: true };
}

export function starknetColumns(perspective: View): Column[] {
  const keys = KEYS.map(ofEvent);
  return chainColumns(perspective, asFelt, [
    keyColumn('event_index', EVENTS),
    hexColumn('address', EMITTER, asFelt),
    hexColumn('selector', keys[0], asFelt),
    feltList('keys', [...keys, LATER_KEYS]),
    feltList('data', [DATA]),
  ]);
}
