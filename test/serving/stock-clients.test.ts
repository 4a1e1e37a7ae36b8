// The same questions to anvil and to a Wakeline that has followed it.
import { JsonRpcProvider } from 'ethers';
import fc from 'fast-check';
import { createPublicClient, http, type Hex, type PublicClient } from 'viem';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { PATIENTLY } from '../doors/fixtures';
import { Anvil, calls, hex, tokenContract, TRANSFER_TOPIC, word } from '../support/anvil';
import { MODEL_RUN } from '../support/store';
import { ranges, someOf, TOPICS } from './chain';
import { Served, TINY } from './steps';

let anvil: Anvil;
let served: Served;
let tokens: Hex[];
let head: number;
let hashes: Hex[];
let viem: PublicClient[];
let ethers: JsonRpcProvider[] = [];

async function follow(dataset: string, addresses?: string[]) {
  await served.store.call('follow', { dataset, source: anvil.url, from: 0, to: head, addresses });
  const state = async () => (await served.store.call('sources', { dataset })).sources[0].state;
  await vi.waitFor(async () => expect(await state()).toBe('finished'), PATIENTLY);
}

beforeAll(async () => {
  [anvil, served] = await Promise.all([Anvil.start(), Served.open(TINY)]);
  tokens = [await anvil.deploy(), await anvil.deploy(), await anvil.deploy()] as Hex[];
  const token = fc.constantFrom(...tokens);
  const sent = fc.oneof(
    fc
      .tuple(token, fc.array(fc.constantFrom(...TOPICS), { maxLength: 4 }))
      .map(([to, topics]) => calls.log(to, topics, '0x01ff')),
    fc.tuple(token, fc.nat(3)).map(([to, count]) => calls.scatter(to, count)),
  );
  for (const block of fc.sample(fc.array(sent, { maxLength: 5 }), { ...MODEL_RUN, numRuns: 40 }))
    await anvil.send(...block);
  hashes = (await anvil.send(calls.scatter(tokens[0], 2), calls.fail(tokens[0]))) as Hex[];
  hashes.push((await anvil.block(1)).transactions[0]);
  head = await anvil.head();
  await follow('chain');
  const urls = [served.url('chain'), anvil.url];
  viem = urls.map((url) => createPublicClient({ transport: http(url, { batch: true }) }));
  ethers = urls.map((url) => new JsonRpcProvider(url, undefined, { batchStallTime: 0 }));
});

afterAll(async () => {
  for (const provider of ethers) provider.destroy();
  await Promise.all([served.close(), anvil.stop()]);
});

const plain = (value: unknown) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'bigint' ? String(each) : each)));

async function expectSame<Client>(clients: Client[], ask: (client: Client) => Promise<unknown>) {
  const [ours, theirs] = plain(await Promise.all(clients.map(ask)));
  expect(ours).toEqual(theirs);
  return ours;
}

test('random filters give the same logs through viem and ethers', async () => {
  const value = fc.constantFrom(...TOPICS, TRANSFER_TOPIC, word(BigInt(anvil.accounts[0]) as never));
  const position = fc.oneof(fc.constant(null), value, fc.array(value, { minLength: 1, maxLength: 3 }));
  // Unlike geth, anvil ignores wildcards at the end.
  const positions = fc.array(position, { maxLength: 4 }).filter((topics) => topics.at(-1) !== null);
  const addresses = fc.oneof(fc.constant(undefined), fc.constantFrom(...tokens), someOf(tokens));
  let found = 0;
  await fc.assert(
    fc.asyncProperty(addresses, positions, ranges(0, head), async (address, topics, [fromBlock, toBlock]) => {
      const params = [{ address, topics, fromBlock: hex(fromBlock), toBlock: hex(toBlock) }] as never;
      found += (await expectSame(viem, (client) => client.request({ method: 'eth_getLogs', params }))).length;
      await expectSame(ethers, (provider) => provider.getLogs({ address, topics, fromBlock, toBlock }));
    }),
    { ...MODEL_RUN, numRuns: MODEL_RUN.numRuns * 3 },
  );
  expect(found).toBeGreaterThan(100);
});

test("viem decodes a contract's events", async () => {
  const { abi } = tokenContract();
  const args = { to: `0x${'0'.repeat(39)}1` };
  const events = await expectSame(viem, (client) =>
    client.getContractEvents({ abi, address: tokens[0], eventName: 'Transfer', args, fromBlock: 0n }),
  );
  expect(events[0].args).toMatchObject(args);
  await expectSame(viem, (client) => Promise.all([client.getChainId(), client.getBlockNumber()]));
});

test('blocks, transactions and receipts agree in every field that is stored', async () => {
  const asks = [
    (provider: JsonRpcProvider) => provider.getBlock('latest', true),
    ...hashes.map((hash) => (provider: JsonRpcProvider) => provider.getTransaction(hash)),
    ...hashes.map((hash) => (provider: JsonRpcProvider) => provider.getTransactionReceipt(hash)),
  ];
  const viemAsks = [
    (client: PublicClient) => client.getBlock({ blockNumber: BigInt(head) }),
    ...hashes.map((hash) => (client: PublicClient) => client.getTransaction({ hash })),
    ...hashes.map((hash) => (client: PublicClient) => client.getTransactionReceipt({ hash })),
  ];
  const pairs = [...asks.map((ask) => ethers.map(ask)), ...viemAsks.map((ask) => viem.map(ask))];
  for (const pair of pairs) {
    const [ours, theirs] = plain(await Promise.all(pair));
    const stored = Object.entries(ours).filter(([, value]) => value !== null);
    expect(theirs).toMatchObject(Object.fromEntries(stored));
    expect(stored.length).toBeGreaterThan(10);
  }
});

test('a dataset that follows one contract answers for that one only', async () => {
  await follow('one', [tokens[0]]);
  const one = createPublicClient({ transport: http(served.url('one')) });
  const logs = await expectSame([one, viem[1]], (client) =>
    client.getLogs({ address: tokens[0], fromBlock: 0n }),
  );
  expect(logs).not.toEqual([]);
  await expect(one.getLogs({ address: tokens[1], fromBlock: 0n })).rejects.toThrow(`blocks 0 to ${head}`);
});
