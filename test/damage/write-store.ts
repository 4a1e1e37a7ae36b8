// Writes the committed store anew: npx tsx test/damage/write-store.ts
import { cpSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { buildSample, COMMITTED_STORE } from './sample';

const store = await buildSample();
await store.service.close();
rmSync(COMMITTED_STORE, { recursive: true, force: true });
cpSync(store.directory, COMMITTED_STORE, {
  recursive: true,
  filter: (path) => !/^(LOG|LOCK|scratch)/.test(basename(path)),
});
await store.remove();
