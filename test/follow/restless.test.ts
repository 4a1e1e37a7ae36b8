import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MODEL_RUN } from '../support/store';
import { GeneratedChain, TOKEN } from './generated-chain';
import { expectLogs, follow, gapsOf, openStore, reach, serveRpc, until } from './support';

const move = fc.record({
  /** Calls that are answered before it, so that it falls between any two, also within a batch. */
  after: fc.oneof(fc.nat(12), fc.nat(250)),
  depth: fc.oneof(fc.nat(3), fc.nat(150)),
  growth: fc.oneof(fc.integer({ min: -3, max: 3 }), fc.nat(90)),
});

test.each([[undefined], [[TOKEN]]])('a chain that forks between any two calls, contracts %j', (addresses) =>
  fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 3, maxLength: 8 }), fc.nat(20), async (moves, from) => {
      const chain = new GeneratedChain(200, 17);
      const rest = [...moves];
      let highest = chain.head;
      let calls = 0;
      const url = await serveRpc((method, params) => {
        // A follower that is level only polls, and need not be waited for so long.
        calls += params[0] === 'latest' ? 20 : 1;
        if (rest.length > 0 && calls > rest[0].after) {
          const { depth, growth } = rest.shift();
          const first = Math.max(2, chain.head - depth + 1);
          highest = Math.max(highest, chain.head + growth);
          chain.fork(first, rest.length > 0 ? Math.max(first, chain.head + growth) : highest + 1);
          calls = 0;
        }
        return chain.answer(method, params);
      });
      const store = await openStore({ chunkBytes: 20_000 });
      const run = follow(store, url, { from, addresses });
      await until(() => expect(rest).toEqual([]));
      await reach(store, run, chain.header(chain.head));
      await run.stop();
      await expectLogs(store, chain.logs(addresses, from));
      expect(await gapsOf(store, `block:>=${from} ${addresses ? `address:${TOKEN}` : ''}`)).toEqual([]);
    }),
    { ...MODEL_RUN, numRuns: Math.ceil(MODEL_RUN.numRuns / 10) },
  ),
);
