import { afterAll, beforeAll, expect, test } from 'vitest';
import { topicOf } from '../../src/main/kinds/evm/topic';
import { termText } from '../../src/shared/query/filter';
import { parseQuery } from '../../src/shared/query/parse';
import { address, blockHash, header, log, transactionHash, word } from '../support/records';
import { TestStore } from '../support/store';

const dataset = 'chain';
const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
const APPROVAL = `0x${topicOf('Approval(address,address,uint256)').toString('hex')}`;
let store: TestStore;

beforeAll(async () => {
  store = await TestStore.open();
  const at = (block: number, iso: string) => header(block, { timestamp: Date.parse(iso) / 1000 });
  await store.import(dataset, [
    at(1, '2024-01-05T00:00:00Z'),
    at(2, '2024-01-05T23:59:59Z'),
    at(3, '2024-01-06T00:00:00Z'),
    log(1, 0, { address: address(0xab), topics: [TRANSFER, word(0xcd), word(5)] }),
    log(2, 0, { topics: [APPROVAL, word(0xab)] }),
    log(3, 0, { topics: [] }),
    log(4, 0, { topics: [word(7), `0x${'f'.repeat(64)}`] }),
  ]);
});
afterAll(() => store.remove());

test.each<[string, number[]]>([
  ['  ', [1, 2, 3, 4]],
  ['type:Transfer', [1]],
  ['type:transfer', []],
  ['transfer', [1]],
  ['trans', []],
  ['type:App*', [2]],
  ['type:0xDDF252AD', [1]],
  ['type:"(anonymous)"', [3]],
  ['block:1 OR block:2 type:Approval', [1, 2]],
  ['(block:1 OR block:2) AND type:Approval', [2]],
  ['NOT block:1 block:<3', [2]],
  ['-(block:1 OR block:2)', [3, 4]],
  ['block:0x2..3', [2, 3]],
  ['time:2024-01-05', [1, 2]],
  ['time:>2024-01-05', [3]],
  ['time:<2024-01-06', [1, 2]],
  ['time:2024-01-05..2024-01-06', [1, 2, 3]],
  ['time:2024-01', [1, 2, 3]],
  ['time:"2024-01-05 23:59"', [2]],
  ['time:>=2024-01-06T01:00+01:00', [3]],
  ['time:2024-01-06T00:00:00.000Z', [3]],
  ['-time:2024-01-05', [3, 4]],
  [`address:${address(0xab).slice(2).toUpperCase()}`, [1]],
  [`topic1:${address(0xab)}`, [2]],
  [address(0xab), [1, 2]],
  [transactionHash(3, 0), [3]],
  [blockHash(4), [4]],
  ['topic2:5', [1]],
  [`topic1:>${2n ** 256n - 2n}`, [4]],
  ['-has:topic1', [3]],
  [`"block":2`, [2]],
])('%s', async (query, blocks) => {
  const { events } = await store.call('events', { dataset, query, oldestFirst: true });
  expect(events.map(({ blockNumber }) => blockNumber)).toEqual(blocks);
});

test.each([
  ['adress:0x1', 'Unknown field "adress". Did you mean "address"?'],
  ['address:0x12', 'an address of 40 hex digits'],
  ['topic1:0xddf252ad', 'or its start and a "*"'],
  ['block: 5', 'needs a value'],
  ['block:9..5', 'runs backwards'],
  ['block:five', 'a whole number'],
  ['time:05/01/2024', 'a date such as'],
  ['time:2024-02-30', 'a date such as'],
  ['(block:1', 'is not closed'],
  ['block:1)', 'has no "("'],
  ['block:1 OR', 'ends where a term should follow'],
  ['type:"Transfer', 'quote at character 6'],
  ['('.repeat(100), 'nests at most'],
])('%s is refused', async (query, cause) => {
  await expect(store.call('count', { dataset, query })).rejects.toMatchObject({
    code: 'BAD_QUERY',
    message: expect.stringContaining(cause),
  });
});

test('the longest known field name wins', () => {
  const filter = parseQuery('case:channel:Internet', ['case', 'case:channel']);
  expect(filter).toEqual({ op: 'equals', field: 'case:channel', value: 'Internet' });
});

test.each(['a b', '") OR (x', 'a*', '>5', '1..2', 'back\\slash', ''])(
  'the value %j stays text in a query',
  (value) => {
    expect(parseQuery(termText('type', value), ['type'])).toEqual({ op: 'equals', field: 'type', value });
  },
);

test.each([
  ` ${blockHash(2).toUpperCase()}\n`,
  blockHash(2).slice(2),
  `"${blockHash(2)}",`,
  blockHash(2).replace(/.{30}/, '$& \u200b'),
  '2',
  '#2',
  '0x2',
])('%j resolves to its block', async (text) => {
  expect(await store.call('resolve', { text })).toEqual({
    matches: [{ dataset, kind: 'block', blockNumber: 2, hash: blockHash(2) }],
  });
});
