import type { AddressLabel } from '../../shared/annotations';
import type { Field } from '../engine/query/bind';
import { anyOf } from '../engine/query/predicate';
import type { DatasetRecord } from '../engine/query/record';

export const LABELS = 'labels';
const NO_LABELS: AddressLabel[] = [];

export type Token = Required<AddressLabel>;

const significant = (hex: string): string => hex.replace(/^(0x)?0*/, '');

/** A dataset's labels, for any chain. Names and symbols ignore letter case. */
export class AddressBook {
  readonly tokens: Token[];
  private readonly byAddress = new Map<string, AddressLabel>();
  private readonly byName = new Map<string, string[]>();

  constructor(readonly labels: AddressLabel[]) {
    this.tokens = labels.filter((label): label is Token => label.symbol !== undefined);
    for (const label of labels) {
      const { address, name, symbol = name } = label;
      this.byAddress.set(significant(address), label);
      for (const key of new Set([name.toLowerCase(), symbol.toLowerCase()])) {
        if (!this.byName.get(key)?.push(address)) this.byName.set(key, [address]);
      }
    }
  }

  /** Of an address in lower-case hex, with or without 0x and padding. */
  nameOf(hex: string): string | undefined {
    return this.byAddress.get(significant(hex))?.name;
  }

  /** The addresses with this name or symbol. */
  addressesOf(text: string): string[] {
    return this.byName.get(text.toLowerCase()) ?? [];
  }

  /** The same field, which also takes a label wherever it takes an address. */
  labelled(field: Field): Field {
    return (term) => {
      const addresses = term.op === 'equals' ? this.addressesOf(term.value) : [];
      if (addresses.length === 0) return field(term);
      return anyOf(addresses.map((value) => field({ op: 'equals', field: term.field, value })));
    };
  }
}

const books = new WeakMap<AddressLabel[], AddressBook>();

export function addressBookOf({ annotations }: Pick<DatasetRecord, 'annotations'>): AddressBook {
  const labels = (annotations?.[LABELS] as AddressLabel[] | undefined) ?? NO_LABELS;
  const book = books.get(labels) ?? new AddressBook(labels);
  books.set(labels, book);
  return book;
}
