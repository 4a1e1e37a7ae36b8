import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A whole number below `limit`. */
export type Draw = (limit: number) => number;

export function drawing(...seed: unknown[]): Draw {
  let drawn = 0;
  return (limit) => createHash('sha256').update(`${seed.join()} ${drawn++}`).digest().readUInt32LE() % limit;
}

/** Each gives a file's next content, or nothing to remove it. */
const HARMS: Record<string, (bytes: Buffer, draw: Draw, other: Buffer) => Buffer | undefined> = {
  flip(bytes, draw) {
    const flipped = Buffer.from(bytes);
    flipped[draw(bytes.length)] ^= draw(2) ? 1 << draw(8) : 1 + draw(255);
    return flipped;
  },
  truncate: (bytes, draw) => bytes.subarray(0, draw(bytes.length)),
  zero(bytes, draw) {
    const from = draw(bytes.length);
    return Buffer.from(bytes).fill(0, from, Math.min(bytes.length, from + 512));
  },
  empty: () => Buffer.alloc(0),
  swap: (_bytes, _draw, other) => other,
  remove: () => undefined,
};

export const kindOf = (name: string) => name.replace(/[\da-f-]{36}[\da-f.]*(?=\.)|\d{6}/, '*');

export const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll('\\', '/'))
    .sort();

export const contentsOf = (folder: string) =>
  new Map(filesIn(folder).map((name) => [name, readFileSync(join(folder, name))]));

export function lay(
  folder: string,
  files: Map<string, Buffer>,
  changes = new Map<string, Buffer | undefined>(),
) {
  rmSync(folder, { recursive: true });
  for (const [name, bytes] of new Map([...files, ...changes])) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    if (bytes) writeFileSync(join(folder, name), bytes);
  }
}

/** The `run`-th damage to the files: runs take turns between the kinds of file, and then between the harms. */
export function planDamage(files: Map<string, Buffer>, seed: number, run: number) {
  const draw = drawing(seed, run);
  const names = [...files.keys()].filter((name) => files.get(name)!.length > 0);
  const kinds = [...new Set(names.map(kindOf))].sort();
  const kind = kinds[run % kinds.length];
  // A flip has the most places to fall, so it comes up the most.
  const harms = ['flip', 'flip', ...Object.keys(HARMS)];
  const harm = harms[(Math.floor(run / kinds.length) * 3 + (run % kinds.length)) % harms.length];

  const pick = (some: string[]) => some[draw(some.length)];
  const name = pick(names.filter((each) => kindOf(each) === kind));
  const others = names.filter((each) => !files.get(each)!.equals(files.get(name)!));
  const alike = others.filter((each) => kindOf(each) === kind);
  const other = pick(alike.length > 0 ? alike : others);
  const changes = new Map([[name, HARMS[harm](files.get(name)!, draw, files.get(other)!)]]);
  if (harm === 'swap' && alike.length > 0) changes.set(other, files.get(name));
  for (const [each, bytes] of changes) if (bytes?.equals(files.get(each)!)) changes.delete(each);
  return { kind, harm, changes };
}

export const SEED = Number(process.env.WAKELINE_SEED ?? 1);
export const LONG_RUN = Number(process.env.WAKELINE_DAMAGES ?? 0);

/** Outcomes by kind of file, printed after a long run. */
export class Tally {
  private readonly rows: Record<string, Record<string, number>> = {};

  add(kind: string, outcome: string) {
    for (const row of [kind, 'all']) {
      const counts = (this.rows[row] ??= {});
      counts[outcome] = (counts[outcome] ?? 0) + 1;
    }
  }

  print() {
    if (LONG_RUN)
      process.stdout.write(
        `${Object.entries(this.rows)
          .map(([kind, counts]) => `${kind}: ${JSON.stringify(counts)}`)
          .sort()
          .join('\n')}\n`,
      );
  }
}
