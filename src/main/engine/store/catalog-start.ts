// At start each dataset's outline in LevelDB is compared with its copy, and the later of those that are whole wins.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { syncFolder } from './durable';
import { inspect, markSuspect, SUSPECT_FILE } from './leveldb/inspect';
import { openDatabase, type Database } from './leveldb/open';
import { keyOf, OUTLINED_SECTIONS, under } from './catalog-keys';
import { amendSum, BLANK_SEAL, Outline, Outlines, packSeal, readSeal } from './outline';
import { COPY_FILE, OutlineCopy } from './outline-copy';
import {
  FORMAT_FILE,
  requireFormat,
  statedFormat,
  stateFormat,
  STORE_FORMAT,
  unusable,
} from './store-format';

export const CATALOG_FOLDER = 'catalog';
const TEXT = { valueEncoding: 'utf8' };

export interface Started {
  db: Database;
  outlines: Outlines;
  copy: OutlineCopy;
  /** What was found damaged, and made good. */
  mended: string[];
  /** Whether files that the catalog does not name may be more than a crash's leftovers. */
  mayHaveForgotten: boolean;
}

export async function startCatalog(directory: string, holdsFiles: () => Promise<boolean>): Promise<Started> {
  const folder = join(directory, CATALOG_FOLDER);
  const { db, damage } = await openDatabase(directory, folder);
  try {
    const copy = new OutlineCopy(directory);
    const copied = copy.read();
    const outlines = await readOutlines(db).catch(() => undefined);
    const names = [...new Set([...(outlines?.keys() ?? []), ...copied.outlines.keys()])];
    const commitOf = (from: Outlines | undefined, name: string): number => from?.get(name)?.seal.commit ?? 0;
    const lead = (name: string): number => commitOf(outlines, name) - commitOf(copied.outlines, name);
    const wrong = names.filter((name) => lead(name) < 0 || outlines?.get(name)?.isWhole === false);

    const unseenDamage = !damage && (!outlines || wrong.length > 0) && (await inspect(folder));
    if (unseenDamage) {
      markSuspect(folder, unseenDamage);
      await db.close();
      return await startCatalog(directory, holdsFiles);
    }
    if (!outlines) throw unusable(directory, 'its catalog cannot be read.');
    const format = db.getSync<string, string>('format', TEXT);
    requireFormat(directory, format);
    if (format === undefined && names.length === 0 && (await holdsFiles()))
      throw unusable(directory, 'it has files but no catalog. Choose an empty folder.');
    const beyondHelp = wrong.find((name) => lead(name) > 0 || !copied.outlines.has(name));
    if (beyondHelp !== undefined) {
      const cause = `its catalog has lost entries of "${beyondHelp}", and ${COPY_FILE} lacks them too`;
      const ways = `Restore it from a backup, or move ${folder} away to go on from what ${COPY_FILE} has.`;
      throw unusable(directory, `${cause}. ${ways}`);
    }

    const mended: string[] = [];
    if (damage) mended.push(`The catalog was damaged (${damage}), and what is sound in it was salvaged.`);
    for (const name of wrong)
      mended.push(`The catalog had lost entries of "${name}", and got them from its copy.`);
    for (const message of mended) console.error(`${message} "wakeline verify" says whether rows were lost.`);
    const isCopyBehind = !copied.isWhole || names.some((name) => lead(name) > 0);
    const mayHaveForgotten = mended.length > 0 || (names.length > 0 && copied.bytes === 0);

    if (format === undefined) await db.put<string, string>('format', STORE_FORMAT, { ...TEXT, sync: true });
    const restored = damage ? names : wrong;
    for (const name of restored) {
      const winner = (wrong.includes(name) ? copied.outlines : outlines).of(name);
      await restore(db, name, outlines.get(name) ?? new Outline(), winner);
      outlines.set(name, winner);
    }
    if (damage) await rm(join(folder, SUSPECT_FILE));

    if (isCopyBehind || restored.length > 0) copy.rewrite(outlines);
    else copy.resume(outlines, copied.bytes);
    if (copied.bytes === 0) await syncFolder(directory);
    if (isCopyBehind && names.length > 0)
      mended.push(`The file ${COPY_FILE} was damaged or behind, and was written anew.`);
    if (statedFormat(directory) === undefined) {
      await stateFormat(directory);
      if (names.length > 0) mended.push(`The file "${FORMAT_FILE}" was damaged, and was written anew.`);
    }
    return { db, outlines, copy, mended, mayHaveForgotten };
  } catch (error) {
    await db.close();
    throw error;
  }
}

async function readOutlines(db: Database): Promise<Outlines> {
  const outlines = new Outlines();
  const sections = await Promise.all(
    [...OUTLINED_SECTIONS, 'seal'].map((section) =>
      db.iterator<string, string>({ ...under(`${section}/`), ...TEXT }).all(),
    ),
  );
  for (const [key, value] of sections.flat()) {
    const [section, dataset] = key.split('/');
    const outline = outlines.of(dataset);
    if (section === 'seal') outline.seal = readSeal(value) ?? BLANK_SEAL;
    else outline.entries.set(key, value);
  }
  return outlines;
}

/** Makes LevelDB hold the `winner` in place of what was `found`, and no bulky value that belongs to neither. */
async function restore(db: Database, name: string, found: Outline, winner: Outline): Promise<void> {
  const isAlive = winner.entries.has(keyOf('dataset', name));
  let lastEvents = 0;
  for await (const [key, value] of db.iterator<string, string>({ ...under(keyOf('last', name)), ...TEXT }))
    lastEvents = amendSum(lastEvents, key, null, value);
  const unwanted = [...found.entries.keys()].filter((key) => !winner.entries.has(key));
  for (const section of ['tail', 'counters'] as const) {
    const prefix = keyOf(section, name);
    const segmentOf = (key: string): string => keyOf('segment', name, key.slice(prefix.length).split('.')[0]);
    for (const key of await db.keys(under(prefix)).all())
      if (!winner.entries.has(segmentOf(key))) unwanted.push(key);
  }
  if (!winner.seal.summary) unwanted.push(keyOf('summary', name));
  if (isAlive && lastEvents !== winner.seal.lastEvents) winner.seal = { ...winner.seal, lastEvents: null };

  const batch = db.batch();
  for (const key of unwanted) batch.del(key);
  for (const [key, value] of winner.entries) batch.put(key, Buffer.from(value));
  await batch.put(keyOf('seal', name), Buffer.from(packSeal(winner.seal))).write({ sync: true });
}
