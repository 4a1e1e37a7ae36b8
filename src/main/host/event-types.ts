import type { AddressLabel, EventType } from '../../shared/annotations';
import type { Counters } from '../engine/mining/counters';
import { COUNT } from '../engine/mining/tally';
import { totalsOf } from '../engine/mining/totals';
import { addressBookOf } from '../kinds/address-book';
import { catalogOf, type AbiCatalog } from '../kinds/evm/abi/catalog';
import { abisOf, signatureOf } from '../kinds/evm/abi/definition';
import type { Layout } from '../kinds/evm/abi/layout';
import type { Selection } from './selection';

function describe({ event, abi, args }: Layout): EventType['layouts'][number] {
  return {
    signature: signatureOf(event),
    abi: abi?.name ?? null,
    args: args.map(({ name, type, isTokenAmount }) => ({ name, type, isTokenAmount })),
  };
}

/** The types of the selected EVM events, most frequent first, whatever the selection takes for the activity. */
export async function selectedTypes(selection: Selection, counters: Counters): Promise<EventType[]> {
  const perspective = selection.dialect.view({});
  const tally = await totalsOf({ ...selection, perspective }, counters, 'days');
  const { layouts } = catalogOf(abisOf(selection.version.record));
  return tally.types
    .map((hex, id) => ({
      ...perspective.nameType(hex),
      events: tally.pairs.get(tally.eventRows[id], COUNT),
      layouts: layouts.get(hex)?.map(describe) ?? [],
    }))
    .filter(({ events }) => events > 0)
    .sort((a, b) => b.events - a.events || (a.type < b.type ? -1 : 1));
}

/** What ABIs and labels add to the events of an EVM dataset. */
export interface Decoding {
  catalog: AbiCatalog;
  /** The arguments that the selected types may have, those of the most frequent type first. */
  argumentNames: string[];
  tokens: Required<AddressLabel>[];
}

export async function decodingOf(selection: Selection, counters: Counters): Promise<Decoding> {
  const { record } = selection.version;
  const layouts = (await selectedTypes(selection, counters)).flatMap((type) => type.layouts);
  return {
    catalog: catalogOf(abisOf(record)),
    argumentNames: [...new Set(layouts.flatMap(({ args }) => args.map(({ name }) => name)))],
    tokens: addressBookOf(record).tokens,
  };
}
