// Where a log file goes when it is rotated: events.csv.1, events.csv-20240105.gz or events-2024-01-05.csv.
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';

const STAMP = /^[._-]\d[\d._T-]*$/;
/** Smaller numbers count backwards in time. */
const MOST_GENERATIONS = 1000;

export interface Sibling {
  path: string;
  inode: string;
  modified: number;
  /** Whether its stamp follows the whole name, or stands before the extension. Absent if it has none. */
  style?: 'suffix' | 'infix';
  /** Orders files that were last written at the same instant. */
  rank: number;
}

function stampOf(path: string, sibling: string): Pick<Sibling, 'style' | 'rank'> {
  const { base, name, ext } = parse(path);
  const plain = sibling.replace(/\.gz$/, '');
  const style = plain.startsWith(base)
    ? 'suffix'
    : plain.startsWith(name) && plain.endsWith(ext)
      ? 'infix'
      : undefined;
  const stamp =
    style === 'suffix' ? plain.slice(base.length) : plain.slice(name.length, plain.length - ext.length);
  if (!style || !STAMP.test(stamp)) return { rank: 0 };
  const number = Number(stamp.replace(/\D/g, ''));
  return { style, rank: number < MOST_GENERATIONS ? -number : number };
}

export const byAge = (a: Sibling, b: Sibling): number => a.modified - b.modified || a.rank - b.rank;

/** The other files in the folder of `path`, oldest first. */
export async function siblingsOf(path: string): Promise<Sibling[]> {
  const folder = dirname(path);
  const siblings: Sibling[] = [];
  for (const name of await readdir(folder)) {
    const found = await stat(join(folder, name), { bigint: true }).catch(() => undefined);
    if (!found?.isFile() || name === basename(path)) continue;
    siblings.push({
      path: join(folder, name),
      inode: String(found.ino),
      modified: modifiedOf(found),
      ...stampOf(path, name),
    });
  }
  return siblings.sort(byAge);
}

/** In milliseconds, with a fraction. */
export const modifiedOf = ({ mtimeNs }: { mtimeNs: bigint }): number => Number(mtimeNs / 1000n) / 1000;
