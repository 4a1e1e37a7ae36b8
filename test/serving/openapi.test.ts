import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { requests } from '../../src/shared/requests';
import { blockHash, post, scratchFolders, transactionHash, writeChain } from '../doors/fixtures';
import { startServer, type Server } from '../support/cli';

const newFolder = scratchFolders();
let server: Server;
let file;

beforeAll(async () => {
  server = await startServer(newFolder());
  await post(server.url, 'import', { dataset: 'chain', paths: [writeChain(newFolder(), 1, 5)] });
  file = await (await fetch(`${server.url}/openapi.json`)).json();
});
afterAll(() => server.stop());

test('the file is valid OpenAPI, has every method, and holds no secret', async () => {
  expect(await new Validator().validate(structuredClone(file))).toEqual({ valid: true });
  for (const method of Object.keys(requests))
    expect(file.paths[`/api/${method}`].post.responses[200].content['application/json'].schema).toBeDefined();
  expect(JSON.stringify(file)).not.toContain(new URL(server.url).pathname.slice(1));
});

test.each([
  ['/api/datasets', {}],
  ['/api/events', { dataset: 'chain', query: 'block:0..2', limit: 3 }],
  ['/api/dfg', { dataset: 'chain', durations: true }],
  ['/api/block', { dataset: 'chain', number: 2 }],
  ['/api/retain', { dataset: 'chain', retention: { newestBlocks: 9 } }],
  ['/datasets/{dataset}/rpc', [{ jsonrpc: '2.0', id: 1, method: 'eth_blockNumber' }]],
  ...['head', 'finalized-head', 'status', 'metadata', 'retention'].map((route) => [
    `/datasets/{dataset}/${route}`,
    undefined,
  ]),
  ...['block', 'transaction'].map((route) => [`/datasets/{dataset}/hashes/{hash}/${route}`, undefined]),
] as [string, unknown][])('%s takes and gives what the file says', async (path, body) => {
  const method = body ? 'post' : 'get';
  const hash = path.endsWith('block') ? blockHash(1) : transactionHash(1);
  const url = server.url + path.replace('{dataset}', 'chain').replace('{hash}', hash);
  const reply = await (await fetch(url, { method, body: JSON.stringify(body) })).json();
  const { requestBody, responses } = file.paths[path][method];
  const ajv = new Ajv2020({ strict: false, validateSchema: false });
  const check = ({ content }) =>
    ajv.compile({ ...content['application/json'].schema, components: file.components });
  expect([reply, 7].map((each) => check(responses[200])(each))).toEqual([true, false]);
  expect(!body || (check(requestBody)(body) && !check(requestBody)({ unknown: 1 }))).toBe(true);
});
