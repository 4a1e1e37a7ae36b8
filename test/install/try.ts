import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runJson, startCli } from '../support/cli';

const LOG = 'case,activity,time\n1,Order,2024-01-05\n1,Pay,2024-01-06\n2,Order,2024-01-07\n';
/** Each loads packages of its own: native code and a font, WebAssembly, and the writers of tables. */
const EXPORTS = { png: 'PNG', svg: '<svg', parquet: 'PAR1', arrow: 'ARROW1' };

/** Imports a file, exports it and opens the explorer, as a user would in an empty folder. */
export async function tryWakeline(bin: string, cwd: string) {
  mkdirSync(cwd);
  const options = { bin, cwd, store: join(cwd, 'store'), env: { NODE_PATH: undefined } };
  writeFileSync(join(cwd, 'orders.csv'), LOG);
  await runJson(['import', 'orders', 'orders.csv'], options);

  const launcher = startCli([], options);
  try {
    const url = await launcher.printed('stdout', /^.*(?=\n)/);
    const get = async (path: string, init?: RequestInit) => {
      const reply = await fetch(`${url}/${path}`, init);
      assert.equal(reply.status, 200, path);
      return reply.text();
    };
    const assets = [...(await get('')).matchAll(/(?:src|href)="\.\/([^"]+)"/g)].map(([, path]) => path);
    assert.match(assets.join(' '), /\.js\b.*\.css\b/);
    for (const path of [...assets, 'openapi.json']) await get(path);
    const headers = { 'content-type': 'application/json' };
    const counted = await get('api/count', { method: 'POST', headers, body: '{"dataset":"orders"}' });
    assert.equal(JSON.parse(counted).count, 3);

    for (const [format, mark] of Object.entries(EXPORTS)) {
      await runJson(['export', 'orders', '--out', `orders.${format}`], options);
      assert.ok(readFileSync(join(cwd, `orders.${format}`)).includes(mark), format);
    }
  } finally {
    await launcher.stop();
  }
}
