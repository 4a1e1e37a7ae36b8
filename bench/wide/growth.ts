import type { Step } from './steps';

/** At ten times the size. Sorts and caches take a little more, and single timings are noisy. */
const ALLOWED = { linear: 15, fixed: 3 };
/** Below this, a ratio says nothing. */
const NOISE_MS = 50;
export const LOOKUP_MS = 250;

interface Row {
  job: Step['job'];
  /** By door: at the small size and the large one. */
  times: Map<string, number[]>;
}

const show = (ms: number): string => String(ms < 100 ? Number(ms.toPrecision(2)) : Math.round(ms));

/** Times by section, work and door, which are recorded first at one size and then at ten times that. */
export class Growth {
  private readonly sections = new Map<string, Map<string, Row>>();

  record(section: string, { work, job }: Pick<Step, 'work' | 'job'>, door: string, ms: number): void {
    const rows = this.sections.get(section) ?? new Map<string, Row>();
    const row = rows.get(work) ?? { job, times: new Map<string, number[]>() };
    row.times.set(door, [...(row.times.get(door) ?? []), ms]);
    this.sections.set(section, rows.set(work, row));
  }

  /** A line for each section: its slowest step at the large size, and the one that grew most, through any door. */
  printSummary(): void {
    console.log(
      '\n| Section | Steps | Slowest | ms | Grew most | Ratio |\n| --- | --: | --- | --: | --- | --: |',
    );
    for (const [section, rows] of this.sections) {
      const cells = [...rows].flatMap(([work, { times }]) =>
        [...times].map(([door, [small, large]]) => ({
          name: `${work} (${door})`,
          large,
          ratio: large / small,
        })),
      );
      const [slowest] = cells.toSorted((a, b) => b.large - a.large);
      const [steepest = slowest] = cells
        .filter(({ large }) => large > NOISE_MS)
        .sort((a, b) => b.ratio - a.ratio);
      const figures = [slowest.name, show(slowest.large), steepest.name, steepest.ratio.toFixed(1)];
      console.log(`| ${[section, rows.size, ...figures].join(' | ')} |`);
    }
  }

  /** A Markdown table of the sections that have these doors. Returns the flagged cells. */
  print(doors: string[], mostMs = Infinity): string[] {
    const flagged: string[] = [];
    console.log(`\n| Work | ${doors.map((door) => `${door}, ms | Ratio`).join(' | ')} |`);
    console.log(`| --- |${' --: | --: |'.repeat(doors.length)}`);
    for (const [section, rows] of this.sections) {
      if (![...rows.values()].some(({ times }) => doors.some((door) => times.has(door)))) continue;
      console.log(`| **${section}** |${' | |'.repeat(doors.length)}`);
      for (const [work, { job, times }] of rows) {
        const cells = doors.map((door) => {
          const [small, large] = times.get(door) ?? [];
          if (large === undefined) return ' | ';
          const isFlagged = (large > NOISE_MS && large / small > ALLOWED[job]) || large > mostMs;
          if (isFlagged) flagged.push(`${section}, ${work} (${door})`);
          return `${show(small)} → ${show(large)} | ${(large / small).toFixed(1)}${isFlagged ? ' ⚠' : ''}`;
        });
        console.log(`| ${work} | ${cells.join(' | ')} |`);
      }
    }
    return flagged;
  }
}
