// The arguments of EVM events, read where they lie. Only data that is more than plain words becomes objects.
import type { ArgValue } from '../../../shared/evm';
import { borrow } from '../../engine/store/arena';
import { EMITTER, ofEvent } from '../../kinds/chain/tables';
import type { AbiCatalog } from '../../kinds/evm/abi/catalog';
import type { Argument, Layout } from '../../kinds/evm/abi/layout';
import { readWord, WORD_BYTES } from '../../kinds/evm/abi/words';
import { TOPICS } from '../../kinds/evm/schema';
import { positionOf, type Frame, type Stored } from './frame';
import { spell, type Texts } from './texts';

const ADDRESS_BYTES = 20;
const QUOTE = 0x22;

/** Where a row's value starts, or -1. */
function startOf(stored: Stored, row: number): number {
  const at = positionOf(stored, stored.codes[row]);
  return at < 0 ? at : stored.values.offsets[at];
}

function hexOf(stored: Stored, code: number): string {
  const { offsets, data } = stored.values;
  const at = positionOf(stored, code);
  return at < 0 ? '' : data.toString('hex', offsets[at], offsets[at + 1]);
}

/** An event that a layout fits. */
export interface DecodedEvent {
  row: number;
  layout: Layout;
  inData: ArgValue[] | undefined;
}

export class DecodedEvents {
  private readonly events: DecodedEvent[] = [];
  private readonly codes: Uint32Array;
  private readonly topics: Stored[];
  private readonly data: Stored;
  private readonly emitters: Stored;
  private readonly addresses: (string | undefined)[];

  constructor(
    private readonly frame: Frame,
    catalog: AbiCatalog,
  ) {
    this.topics = TOPICS.map((name) => frame.stored(ofEvent(name)));
    this.data = frame.stored(ofEvent('data'));
    this.emitters = frame.stored(EMITTER);
    this.addresses = Array.from({ length: this.emitters.used.length + 1 });
    this.codes = borrow(Uint32Array, frame.length).fill(0);
    const [types] = this.topics;
    const layouts = Array.from(
      { length: types.used.length + 1 },
      (_, code) => catalog.layouts.get(hexOf(types, code)) ?? [],
    );
    for (let row = 0; row < frame.length; row++) {
      for (const layout of layouts[types.codes[row]]) {
        const event = this.fitsHead(layout, row) ? this.withData(layout, row) : undefined;
        if (!event) continue;
        this.codes[row] = this.events.push(event);
        break;
      }
    }
  }

  /** A column that is null in the other events, and where `write` returns false. */
  spell(write: (event: DecodedEvent) => boolean): Texts {
    const { events, codes } = this;
    const values = spell(this.frame.out, events.length + 1, (code) => code > 0 && write(events[code - 1]));
    return { codes, values };
  }

  addressOf(row: number): string {
    const code = this.emitters.codes[row];
    return (this.addresses[code] ??= `0x${hexOf(this.emitters, code)}`);
  }

  valueOf(event: DecodedEvent, arg: Argument): ArgValue {
    if (event.inData && !arg.isIndexed) return event.inData[arg.position];
    return readWord(arg.type, this.holderOf(arg).values.data, this.wordOf(event, arg));
  }

  /** Text as it is, unless `asJson`, and any other value as JSON. */
  write(event: DecodedEvent, arg: Argument, asJson: boolean): void {
    const { out } = this.frame;
    if (event.inData && !arg.isIndexed) {
      const value = event.inData[arg.position];
      return out.utf8(typeof value === 'string' && !asJson ? value : JSON.stringify(value));
    }
    const isQuoted = asJson && arg.type !== 'bool';
    const { data } = this.holderOf(arg).values;
    const at = this.wordOf(event, arg);
    if (isQuoted) out.byte(QUOTE);
    if (arg.type === 'address') out.hex(data, at + WORD_BYTES - ADDRESS_BYTES, at + WORD_BYTES);
    else out.ascii(String(readWord(arg.type, data, at)));
    if (isQuoted) out.byte(QUOTE);
  }

  private holderOf({ isIndexed, position }: Argument): Stored {
    return isIndexed ? this.topics[position] : this.data;
  }

  private wordOf({ row }: DecodedEvent, arg: Argument): number {
    return startOf(this.holderOf(arg), row) + (arg.isIndexed ? 0 : arg.position * WORD_BYTES);
  }

  private fitsHead({ topicCount, addresses, topicChecks }: Layout, row: number): boolean {
    const { topics } = this;
    let count = 1;
    while (count < topics.length && topics[count].codes[row] > 0) count++;
    if (count !== topicCount || (addresses.size > 0 && !addresses.has(this.addressOf(row)))) return false;
    for (const { position, isValid } of topicChecks)
      if (!isValid(topics[position].values.data, startOf(topics[position], row))) return false;
    return true;
  }

  private withData(layout: Layout, row: number): DecodedEvent | undefined {
    if (!layout.hasData) return { row, layout, inData: undefined };
    const { offsets, data } = this.data.values;
    const at = positionOf(this.data, this.data.codes[row]);
    if (at < 0) return undefined;
    const inData = layout.decodeData?.(data.subarray(offsets[at], offsets[at + 1]));
    const fits = layout.decodeData ? inData : layout.fitsData(data, offsets[at], offsets[at + 1]);
    return fits ? { row, layout, inData } : undefined;
  }
}
