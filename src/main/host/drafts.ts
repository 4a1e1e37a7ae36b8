// An export is written under a hidden name beside its target. The name says whose it is, so that a later export can
// tell one that a crash left behind from one that is being written.
import { createHash, randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { hasCode } from '../../shared/errors';
import { discard } from '../engine/store/durable';

const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const DRAFT = new RegExp(`^\\.wakeline-${MACHINE}-(\\d+)-[\\da-f-]{36}\\.tmp$`);

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'ESRCH');
  }
}

/** Clears the folder of drafts whose process has ended, and returns a path for a new one. */
export async function newDraftIn(folder: string): Promise<string> {
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = DRAFT.exec(name)?.[1];
    if (pid && hasEnded(Number(pid))) await discard(join(folder, name));
  }
  return join(folder, `.wakeline-${MACHINE}-${process.pid}-${randomUUID()}.tmp`);
}
