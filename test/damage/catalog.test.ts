// The catalog alone, with several tables, overwritten values, and records that span the blocks of its log.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFailed, test, vi } from 'vitest';
import { Catalog } from '../../src/main/engine/store/catalog';
import { times } from '../support/records';
import { contentsOf, lay, LONG_RUN, planDamage, SEED, Tally } from './harm';

const directory = mkdtempSync(join(tmpdir(), 'wakeline-test-'));
const open = () => Catalog.open(directory, () => Promise.resolve(false));
const tails = new Map<string, Buffer>();
const lastEvents = new Map<string, object>();
const tally = new Tally();
let files: Map<string, Buffer>;

beforeAll(async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  for (let commit = 0; commit < 70;) {
    const catalog = await open();
    do {
      const [id, dropped, name] = [String(commit), String(commit - 30), `case ${commit % 23}`];
      tails.set(id, randomBytes(commit % 5 === 0 ? 40_000 : 900)).delete(dropped);
      lastEvents.set(name, [commit]);
      await catalog.write('a', [
        ['dataset', '', { commit }],
        ['segment', id, {}],
        ['tail', id, tails.get(id)!],
        ['segment', dropped, null],
        ['tail', dropped, null],
        ['last', name, [commit]],
      ]);
    } while (++commit % 10 !== 0);
    if (commit === 40) await catalog.reclaim('a');
    await catalog.close();
  }
  files = contentsOf(directory);
});
afterAll(() => (tally.print(), rmSync(directory, { recursive: true })));

test.each(times(LONG_RUN || 12, Number))(
  'after damage %i it gives what was written, or nothing',
  async (run) => {
    const own = new Map([...files].filter(([name]) => /^catalog\/(?!LO)/.test(name)));
    const { kind, harm, changes } = planDamage(own, SEED, run);
    onTestFailed(() => console.log(harm, ...changes.keys()));
    lay(directory, files, changes);
    const catalog = await open();
    try {
      expect(catalog.mended.length > 0).toBe(changes.size > 0);
      expect(await catalog.records('dataset')).toEqual([{ commit: 69 }]);
      expect((await catalog.ids('segment', 'a')).sort()).toEqual([...tails.keys()].sort());
      const kept = await catalog.ids('tail', 'a');
      expect(kept.filter((id) => !tails.get(id)?.equals(catalog.get('tail', 'a', id)!))).toEqual([]);
      const last = await catalog.getRecords('last', 'a', [...lastEvents.keys()]).catch(({ code }) => code);
      expect(['DAMAGED', [...lastEvents.values()]]).toContainEqual(last);
      const isWhole = kept.length === tails.size && last !== 'DAMAGED';
      expect(isWhole || /log|ldb/.test(kind)).toBe(true);
      expect(await catalog.inspect()).toBeUndefined();
      tally.add(kind, isWhole ? 'mended' : 'primary');
    } finally {
      await catalog.close();
    }
  },
);
