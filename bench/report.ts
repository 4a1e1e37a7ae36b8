import assert from 'node:assert/strict';

/** The first terms of each race only warm up the compiler and the caches, on both sides. */
const WARM_UP_SHARE = 1 / 3;

export async function timed<T>(work: () => Promise<T>): Promise<{ ms: number; result: T }> {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

export interface Contender<Term> {
  /** Runs before each term, untimed. */
  prepare?(): Promise<unknown>;
  ask(term: Term): Promise<unknown>;
  /** Brings a reply into the form in which both sides are compared. It is not timed. */
  normalise(reply: never): unknown;
}

export function contender<Term, Reply>(
  ask: (term: Term) => Promise<Reply>,
  normalise: (reply: Reply) => unknown,
): Contender<Term> {
  return { ask, normalise };
}

async function measure<Term>(
  terms: Term[],
  side: Contender<Term>,
): Promise<{ ms: number; answers: unknown[] }> {
  const runs: { ms: number; result: unknown }[] = [];
  for (const term of terms) {
    await side.prepare?.();
    const { ms, result } = await timed(() => side.ask(term));
    // At once, so that large replies do not pile up.
    runs.push({ ms, result: side.normalise(result as never) });
  }
  const times = runs
    .slice(Math.floor(runs.length * WARM_UP_SHARE))
    .map(({ ms }) => ms)
    .sort((a, b) => a - b);
  return { ms: times[times.length >> 1], answers: runs.map(({ result }) => result) };
}

const rounded = (value: number, digits: number): string =>
  Number(value.toPrecision(digits)).toLocaleString('en', { maximumFractionDigits: 6 });
const printRow = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

function printHead(title: string, names: string[]): void {
  console.log(`\n${title}\n`);
  printRow(['Work', ...names]);
  printRow(['---', ...names.map(() => '--:')]);
}

/** The times of the last report, and the ratios of all. */
export function printTogether(title: string, reports: Map<string, Report>): void {
  const all = [...reports.values()].reverse();
  printHead(title, ['Wakeline', all[0].rival, ...[...reports.keys()].reverse()]);
  for (const [work, [ours, theirs]] of all[0].rows)
    printRow([work, ours, theirs, ...all.map(({ rows }) => rows.get(work)?.[2] ?? '')]);
}

/** Prints a Markdown table, a row at a time. */
export class Report {
  readonly rows = new Map<string, [ours: string, theirs: string, ratio: string]>();

  constructor(
    title: string,
    readonly rival = 'DuckDB',
  ) {
    printHead(title, ['Wakeline', rival, 'Ratio']);
  }

  row(work: string, ours: number, theirs: number, unit: string): void {
    const show = (value: number): string => `${rounded(value, unit === 'MiB' ? 4 : 3)} ${unit}`;
    this.rows.set(work, [show(ours), show(theirs), `${rounded(theirs / ours, 2)}x`]);
    printRow([work, ...this.rows.get(work)!]);
  }

  /** The median time of each side over the same terms, each asked once. Fails if any answer differs. */
  async race<Term>(
    work: string,
    terms: Term[],
    wakeline: Contender<Term>,
    duckdb: Contender<Term>,
  ): Promise<void> {
    if (terms.length === 0) return;
    const ours = await measure(terms, wakeline);
    const theirs = await measure(terms, duckdb);
    assert.deepEqual(ours.answers, theirs.answers, `The answers to "${work}" differ.`);
    this.row(work, ours.ms, theirs.ms, 'ms');
  }
}
