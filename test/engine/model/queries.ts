// Query texts, each with its meaning as a plain test of one event.
import fc from 'fast-check';
import type { EvmEvent } from '../../../src/shared/evm';
import { address, blockHash, transactionHash, word } from '../../support/records';
import { someBlock, someNumber, someType, timeOf } from './chain';

export interface ModelQuery {
  text: string;
  holds: (event: EvmEvent) => boolean;
}

const query = (text: string, holds: ModelQuery['holds']): ModelQuery => ({ text, holds });
const isoOf = (block: number) => new Date(timeOf(block) * 1000).toISOString();
const someDay = someBlock.map((block) => isoOf(block).slice(0, 10));
const somePosition = fc.integer({ min: 1, max: 3 });
const someTransaction = fc.tuple(someBlock, fc.integer({ min: 0, max: 2 }));
const onDay = (holds: (day: string) => boolean) => (event: EvmEvent) =>
  event.time !== null && holds(event.time.slice(0, 10));

const someTerm = fc.oneof(
  someNumber.map((n) => query(`address:${address(n).toUpperCase()}`, (e) => e.address === address(n))),
  someNumber.map((n) => query(address(n), (e) => e.address === address(n) || e.topics.includes(word(n)))),
  fc.constant(
    query(`address:${address(16).slice(0, -1)}*`, (e) => !!e.address?.startsWith(address(16).slice(0, -1))),
  ),
  fc
    .tuple(somePosition, someNumber)
    .map(([at, n]) => query(`topic${at}:${address(n)}`, (e) => e.topics[at] === word(n))),
  fc
    .tuple(somePosition, someNumber)
    .map(([at, n]) => query(`topic${at}:>${n}`, (e) => Number(e.topics[at]) > n)),
  somePosition.map((at) => query(`has:topic${at}`, (e) => e.topics.length > at)),
  someType.map((type) => query(`topic0:${type}`, (e) => e.type === type)),
  fc
    .constantFrom('Transfer', 'Deposit', 'Swap', '0xabababab', '(anonymous)')
    .map((label) => query(`type:"${label}"`, (e) => e.label === label)),
  fc.constant(query('deposit', (e) => e.label === 'Deposit')),
  fc.constantFrom('logIndex', 'block', 'txIndex').map((field) => query(`has:${field}`, () => true)),
  fc.constant(query('has:time', (e) => e.time !== null)),
  fc.constant(query('has:address', (e) => e.address !== null)),
  fc.constant(query('data:0x01*', (e) => !!e.data?.startsWith('0x01'))),
  fc.constant(query('data:0x', (e) => e.data === '0x')),
  fc
    .tuple(someBlock, fc.nat(20))
    .map(([from, more]) =>
      query(`block:${from}..${from + more}`, (e) => e.blockNumber >= from && e.blockNumber <= from + more),
    ),
  someBlock.map((block) => query(`block:<${block}`, (e) => e.blockNumber < block)),
  someBlock.map((block) => query(`blockHash:${blockHash(block)}`, (e) => e.blockHash === blockHash(block))),
  someTransaction.map((at) =>
    query(`tx:${transactionHash(...at)}`, (e) => e.transactionHash === transactionHash(...at)),
  ),
  someTransaction.map(([block, index]) =>
    query(`case:${block}-${index}`, (e) => e.id.startsWith(`${block}-${index}-`)),
  ),
  fc.nat(6).map((index) => query(`logIndex:>=${index}`, (e) => e.logIndex >= index)),
  someDay.map((day) =>
    query(
      `time:${day}`,
      onDay((each) => each === day),
    ),
  ),
  someDay.map((day) =>
    query(
      `time:>${day}`,
      onDay((each) => each > day),
    ),
  ),
  someDay.map((day) =>
    query(
      `time:2024-01-01..${day}`,
      onDay((each) => each <= day),
    ),
  ),
  someBlock.map((block) =>
    query(`time:<=${isoOf(block).slice(0, 16)}`, (e) => e.time !== null && e.time <= isoOf(block)),
  ),
);

export const EVERY_EVENT = query('', () => true);

export const someQuery = fc.letrec<{ any: ModelQuery }>((tie) => {
  const pair = fc.tuple(tie('any'), tie('any'));
  return {
    any: fc.oneof(
      { maxDepth: 3 },
      { weight: 4, arbitrary: someTerm },
      { weight: 1, arbitrary: tie('any').map((a) => query(`-${a.text}`, (e) => !a.holds(e))) },
      {
        weight: 2,
        arbitrary: pair.map(([a, b]) => query(`(${a.text} ${b.text})`, (e) => a.holds(e) && b.holds(e))),
      },
      {
        weight: 2,
        arbitrary: pair.map(([a, b]) => query(`(${a.text} OR ${b.text})`, (e) => a.holds(e) || b.holds(e))),
      },
    ),
  };
}).any;
