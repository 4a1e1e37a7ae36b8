// LevelDB writes from native code, which node:fs does not see. So its log counts as durable only as far as a write
// with the `sync` flag has taken it, and its disk is filled by the kernel's limit on the size of this process's
// files, which tears the log or fails a table for real.
import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Level } from 'level';
import { logsIn } from '../listing';
import { noteRefusal, report, state, step } from './faults';
import { wrap } from './file-system';

/** Above this share, a write that meets the full disk gets into the log whole, and its sync fails. */
const SYNC_FAILS = 0.75;
/** Below this, the disk has no room even for a small table. */
const NO_ROOM = 0.25;
const RECORD_BYTES = 400;

let isLimited = false;
/** After a failed sync LevelDB takes no write, and the one that failed is there when it is next opened. */
let unsynced: (() => Promise<unknown>) | undefined;

function limitFiles(bytes: number | 'unlimited') {
  execFileSync('prlimit', [`--pid=${process.pid}`, `--fsize=${bytes}:`]);
  isLimited = bytes !== 'unlimited';
}

export function makeRoom() {
  state.fullAt = undefined;
  if (isLimited) limitFiles('unlimited');
}

function newestLog(location: string) {
  const name = existsSync(location) ? logsIn(location).at(-1) : undefined;
  return { name: name ?? '', bytes: name ? statSync(join(location, name)).size : 0 };
}

const noSpace = (location: string) =>
  Object.assign(new Error(`IO error: ${location}: No space left on device`), { code: 'LEVEL_IO_ERROR' });

function native(name: string, { location }, work: () => Promise<unknown>, isSynced = false) {
  return step(`${name} of the catalog`, async () => {
    const { fullAt } = state;
    if (name === 'write' && (unsynced || (isSynced && !isLimited && (fullAt ?? 0) > SYNC_FAILS))) {
      unsynced ??= work;
      noteRefusal('sync of the catalog');
      throw noSpace(location);
    }
    if (fullAt !== undefined && !isLimited)
      limitFiles(
        fullAt < NO_ROOM ? 0 : newestLog(location).bytes + Math.floor((fullAt - NO_ROOM) * RECORD_BYTES),
      );
    try {
      await work();
    } catch (error) {
      if (!String(error).includes('File too large')) throw error;
      noteRefusal(`${name} of the catalog`);
      throw noSpace(location);
    }
    if (isSynced) report({ synced: 'log', ...newestLog(location) });
  });
}

export function wrapLevel() {
  const { prototype } = Level;
  for (const name of ['_put', '_del', '_batch', '_clear'])
    wrap(prototype, name, function (real, ...args) {
      return native('write', this, () => real(...args), args.at(-1).sync);
    });
  wrap(prototype, '_chainedBatch', function (real) {
    const batch = real();
    wrap(batch, '_write', (write, options) => native('write', this, () => write(options), options.sync));
    return batch;
  });
  wrap(prototype, '_open', function (real, options) {
    return native('opening', this, () => real(options));
  });
  wrap(prototype, 'compactRange', function (real, ...args) {
    return native('compaction', this, () => real(...args));
  });
  wrap(prototype, '_close', async (real) => {
    await unsynced?.().catch(() => {});
    unsynced = undefined;
    return real();
  });
}
