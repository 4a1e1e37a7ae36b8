import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasSharedData, sharedData } from '../support/shared-data';
import { Served } from './steps';

function readText(path: string) {
  const bytes = readFileSync(sharedData(`evm/${path}`));
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
}

function vectorsOf(method: string) {
  return (hasSharedData ? readdirSync(sharedData(`evm/execution-apis/${method}`)) : []).map((file) => {
    const text = readText(`execution-apis/${method}/${file}`);
    const [request, reply] = [/^>> (.*)$/m, /^<< (.*)$/m].map((line) => JSON.parse(line.exec(text)![1]));
    return { name: `${method} ${file}`, request, reply };
  });
}

/** The reference, with only those fields that `ours` has. */
function trimmed(reference, ours) {
  if (Array.isArray(reference)) return reference.map((each, at) => trimmed(each, ours?.[at]));
  if (typeof reference !== 'object' || !reference || !ours) return reference;
  return Object.fromEntries(Object.keys(ours).map((name) => [name, trimmed(reference[name], ours[name])]));
}

const REQUIRED = {
  eth_getBlockByHash: ['number', 'hash', 'parentHash', 'timestamp', 'transactions'],
  eth_getBlockByNumber: ['number', 'hash', 'parentHash', 'timestamp', 'transactions'],
  eth_getTransactionByHash: ['hash', 'blockHash', 'blockNumber', 'transactionIndex', 'from', 'to'],
  eth_getTransactionReceipt: ['transactionHash', 'blockHash', 'cumulativeGasUsed', 'logs'],
  eth_getBlockReceipts: ['transactionHash', 'blockHash', 'cumulativeGasUsed', 'logs'],
};

describe.skipIf(!hasSharedData)('conformance', () => {
  let served: Served;
  const answer = async (dataset: string, request: unknown) =>
    JSON.parse((await served.post(dataset, 'rpc', request)).text);

  beforeAll(async () => {
    served = await Served.open();
    const paths = [sharedData('evm/execution-apis/chain.ndjson.gz')];
    await served.store.call('import', { dataset: 'apis', paths, chainId: 0xc72dd9d5e883e });
    const head = await served.get('apis', 'head');
    await served.append(
      'apis',
      [{ number: head.number, hash: head.hash, parentHash: null, timestamp: null }],
      { finalized: head },
    );
    await served.store.call('import', {
      dataset: 'erigon',
      paths: [sharedData('evm/erigon-rpc-tests/eth_getLogs/test_16.json.gz')],
    });
  });
  afterAll(() => served.close());

  test.each(['eth_getLogs', 'eth_blockNumber', 'eth_chainId'].flatMap(vectorsOf))(
    '$name',
    async ({ request, reply }) => {
      expect(await answer('apis', request)).toEqual(reply);
    },
  );

  test.each(Object.keys(REQUIRED).flatMap(vectorsOf))(
    '$name, in the stored fields',
    async ({ request, reply }) => {
      const { result } = await answer('apis', request);
      expect(result).toEqual(trimmed(reply.result, result));
      for (const each of [result ?? []].flat())
        expect(Object.keys(each)).toEqual(expect.arrayContaining(REQUIRED[request.method]));
    },
  );

  test.each(['16.json.gz', '17.json', '18.json', '19.json', '20.json'])("Erigon's test_%s", async (file) => {
    const [{ request, response }] = JSON.parse(readText(`erigon-rpc-tests/eth_getLogs/test_${file}`));
    expect(await answer('erigon', request)).toEqual(response);
  });
});
