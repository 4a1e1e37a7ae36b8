// Clients of starknet_getEvents with random filters. Forked, it saturates a server from a process of its own.
import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { feltText } from '../src/main/kinds/starknet/felt';
import { Dice } from '../src/main/sources/demo/dice';
import { ACCOUNTS, CONTRACTS, SELECTORS } from './generate-starknet';

export const CHUNK_SIZE = 100;

export interface Filter {
  from: number;
  to: number;
  address: Buffer[];
  keys: Buffer[][];
}

export interface Load {
  url: string;
  blocks: number;
  clients: number;
  seconds: number;
  seed: number;
}

export interface Page {
  events: { block_number: number; transaction_index: number; event_index: number }[];
  continuation_token?: string;
}

/** Half span the whole chain, and half a random part. Values are drawn evenly, so most are rare. */
export function randomFilter(dice: Dice, blocks: number): Filter {
  const some = (items: Buffer[], length = 1): Buffer[] =>
    Array.from({ length }, () => items[dice.below(items.length)]);
  const ends = dice.below(2) ? [0, blocks - 1] : [dice.below(blocks), dice.below(blocks)];
  const shapes = [
    () => ({ address: some(CONTRACTS), keys: [] }),
    () => ({ address: some(CONTRACTS, 3), keys: [] }),
    () => ({ address: some(CONTRACTS), keys: [[dice.favour(SELECTORS)]] }),
    () => ({ address: [], keys: [some(SELECTORS, 2)] }),
    () => ({ address: [], keys: [[SELECTORS[0]], some(ACCOUNTS)] }),
    () => ({ address: [], keys: [[], [], some(ACCOUNTS, 2)] }),
  ];
  return { from: Math.min(...ends), to: Math.max(...ends), ...shapes[dice.below(shapes.length)]() };
}

const agent = new Agent({ keepAlive: true });

export async function getEvents(url: string, { from, to, address, keys }: Filter): Promise<Page> {
  const filter = {
    from_block: { block_number: from },
    to_block: { block_number: to },
    address: address.map(feltText),
    keys: keys.map((values) => values.map(feltText)),
    chunk_size: CHUNK_SIZE,
  };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'starknet_getEvents', params: [filter] });
  const reply = await new Promise<unknown>((resolve, reject) =>
    request(url, { method: 'POST', agent }, (response) => resolve(json(response)))
      .on('error', reject)
      .end(body),
  );
  const { result } = reply as { result?: Page };
  if (!result) throw new Error(JSON.stringify(reply));
  return result;
}

async function saturate({
  url,
  blocks,
  clients,
  seconds,
  seed,
}: Load): Promise<{ latencies: number[]; events: number }> {
  const dice = new Dice(seed);
  const end = performance.now() + seconds * 1000;
  const latencies: number[] = [];
  let events = 0;
  const client = async (): Promise<void> => {
    for (let start = performance.now(); start < end; start = performance.now()) {
      const page = await getEvents(url, randomFilter(dice, blocks));
      latencies.push(performance.now() - start);
      events += page.events.length;
    }
  };
  await Promise.all(Array.from({ length: clients }, client));
  return { latencies, events };
}

export type LoadResult = Awaited<ReturnType<typeof saturate>>;

if (process.send) {
  const result = await saturate(JSON.parse(process.argv[2]) as Load);
  process.send(result, () => process.exit());
}
