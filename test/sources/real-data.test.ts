import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hasSharedData, sharedData } from '../support/shared-data';
import { readFile } from './support';

const sizes = (rows: object) => Object.values(rows).map((table) => Object.keys(table).length);

describe.skipIf(!hasSharedData)('real files', () => {
  it.each([
    ['mainnet-17686110/blocks-receipts.ndjson.gz', 23, 4416, 9807],
    ['execution-apis/chain.ndjson.gz', 55, 249, 383],
    ['ethkit/polygon-13522239.chain.ndjson.gz', 60, 289, 1446],
    ['ethkit/rinkeby-4947153.chain.ndjson.gz', 21, 122, 240],
  ])('%s has whole blocks', async (path, ...counts) => {
    const { rows } = await readFile(sharedData(`evm/${path}`));
    expect(sizes(rows)).toEqual(counts);
    expect(Object.values(rows.blocks).map((block) => block.allLogs)).toEqual(Array(counts[0]).fill(1));
  });

  it("reads Erigon's saved calls alike, whole or in pieces", async () => {
    const folder = sharedData('evm/erigon-rpc-tests/eth_getLogs');
    const events = {};
    for (const name of readdirSync(folder)) {
      const whole = await readFile(join(folder, name));
      expect(whole.claims).toHaveLength(1);
      expect(await readFile(join(folder, name), { chunkBytes: 3000 })).toEqual(whole);
      Object.assign(events, whole.rows.events);
    }
    expect(Object.keys(events)).toHaveLength(1750);
  });

  it('takes no count from a block whose transaction list was stripped', async () => {
    const { rows } = await readFile(sharedData('evm/shovel/logs-18000000.json.gz'));
    expect(rows.blocks[18000000]).not.toHaveProperty('transactionCount');
    expect(sizes(rows)[2]).toBe(291);
  });

  it('reports amounts that were exported in ether', async () => {
    const { rows, notices } = await readFile(
      sharedData('evm/ethereum-etl/csv-polygon-52395713/transactions.csv.gz'),
    );
    expect(sizes(rows)).toEqual([2, 219, 0]);
    expect(notices.map(({ message }) => message.split(' ')[3]).sort()).toEqual(['gas', 'value']);
  });

  it.each(['dune/VouchRegister_evt_Vouch.csv', 'ethereum-etl/stream-17173049/token_transfers.json.gz'])(
    '%s holds decoded rows',
    async (path) => {
      await expect(readFile(sharedData(`evm/${path}`))).rejects.toMatchObject({ code: 'DECODED_ROWS' });
    },
  );
});
