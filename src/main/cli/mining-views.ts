import type { Durations, Replies } from '../../shared/replies';
import { describeDuration, TIMING_NAMES } from '../../shared/durations';
import { facts, sparseTable, table, type Columns } from './table';
import { labeller } from './views';

// How graphs, variants and cases read without --json.

const DURATION_COLUMNS: Columns<Partial<Durations>> = {
  MEAN: (row) => describeDuration(row.meanSeconds),
  MEDIAN: (row) => describeDuration(row.medianSeconds),
  MIN: (row) => describeDuration(row.minSeconds),
  MAX: (row) => describeDuration(row.maxSeconds),
  TOTAL: (row) => describeDuration(row.totalSeconds),
};

export function graphView({ events, cases, omitted, timing, note, nodes, edges }: Replies['dfg']): string[] {
  const labels = new Map(nodes.map(({ type, label }) => [type, label]));
  const timingName = TIMING_NAMES[timing];
  const summary = [
    `${events} events in ${cases} cases`,
    ...(omitted > 0 ? [`${omitted} more events have no case, and are left out.`] : []),
    ...(note ? [note] : []),
  ];
  const activities = [
    '',
    timing === 'waiting' ? 'Activities, with working time:' : 'Activities:',
    ...sparseTable(nodes, {
      TYPE: (node) => node.label,
      COUNT: (node) => node.count,
      STARTS: (node) => node.starts,
      ENDS: (node) => node.ends,
      CASES: (node) => node.cases,
      ...(timing === 'waiting' && DURATION_COLUMNS),
    }),
  ];
  const paths = [
    '',
    timingName ? `Paths, with ${timingName}:` : 'Paths:',
    ...sparseTable(edges, {
      FROM: (edge) => labels.get(edge.from),
      TO: (edge) => labels.get(edge.to),
      COUNT: (edge) => edge.count,
      CASES: (edge) => edge.cases,
      ...(timingName && DURATION_COLUMNS),
    }),
  ];
  return [...summary, ...(nodes.length > 0 ? activities : []), ...(edges.length > 0 ? paths : [])];
}

export function relationDaysView({ days, labels }: Replies['relationDays']): string[] {
  const labelOf = labeller(labels);
  return table(
    days.flatMap(({ day, relations }) => relations.map((relation) => ({ day, ...relation }))),
    {
      DAY: ({ day }) => day,
      FROM: ({ from }) => labelOf(from),
      TO: ({ to }) => labelOf(to),
      COUNT: ({ count }) => count,
    },
  );
}

export function variantsView({ total, cases, variants, labels }: Replies['variants']): string[] {
  return [
    `${total} variants in ${cases} cases`,
    '',
    ...table(variants, {
      CASES: (variant) => variant.cases,
      SHARE: (variant) => `${((100 * variant.cases) / cases).toFixed(1)}%`,
      MEAN: (variant) => describeDuration(variant.meanSeconds),
      VARIANT: (variant) => variant.types.map(labeller(labels)).join(' -> '),
    }),
  ];
}

export function casesView({ total, cases, durations }: Replies['cases']): string[] {
  return [
    ...facts({
      cases: total,
      'mean duration': describeDuration(durations.meanSeconds),
      median: describeDuration(durations.medianSeconds),
      shortest: describeDuration(durations.minSeconds),
      longest: describeDuration(durations.maxSeconds),
    }),
    '',
    ...table(cases, {
      CASE: (summary) => summary.case,
      START: (summary) => summary.start,
      END: (summary) => summary.end,
      DURATION: (summary) => describeDuration(summary.seconds),
      EVENTS: (summary) => summary.events,
    }),
  ];
}
