import type { Place } from './protocol';

type Counts = Record<string, number>;

const raise = (counts: Counts, key: string, by = 1) => (counts[key] = (counts[key] ?? 0) + by);
const lines = (counts: Counts) =>
  Object.entries(counts).map(([name, count]) => `${String(count).padStart(8)}  ${name}`);

/** Where the faults of one kind landed, as the child reported it. */
export class Tally {
  readonly totals: Counts = {};
  readonly phases: Counts = {};
  readonly steps: Counts = {};

  constructor(private readonly subject: 'kills' | 'full disks') {}

  add(total: string, by = 1) {
    raise(this.totals, total, by);
  }

  count(fault: Tally['subject'], { phase, step }: Place) {
    this.add(fault);
    if (fault !== this.subject) return;
    raise(this.phases, phase);
    raise(this.steps, step);
  }

  toString() {
    const { subject, totals, phases, steps } = this;
    return [
      ...lines(totals),
      `${subject} by phase:`,
      ...lines(phases),
      `${subject} by step:`,
      ...lines(steps),
    ].join('\n');
  }
}
