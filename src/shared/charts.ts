// What the charts and the map ask for. Each reply holds only what is drawn, however many types a dataset has.
import * as v from 'valibot';
import { MEASURES, type GraphPart, type MapLink, type MapNode } from './map';
import { limit, name, offset, selected, wholeNumber } from './params';
import type { Gaps } from './replies';

export const TIME_UNITS = ['minute', 'hour', 'day', 'week', 'month', 'year'] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];

const percent = v.optional(v.pipe(wholeNumber, v.maxValue(100)));
const between = (least: number, most: number, usual: number) =>
  v.optional(v.pipe(wholeNumber, v.minValue(least), v.maxValue(most)), usual);

const graphed = {
  ...selected,
  /** A second query, which takes the place of `query` to give each figure its `before`. */
  against: v.optional(v.string()),
  /** What ranks relations. In a comparison, its change does. */
  measure: v.optional(v.picklist(MEASURES), 'count'),
  /** Adds median, minimum and maximum, which a `measure` among them does too. */
  durations: v.optional(v.boolean(), false),
};

export const chartRequests = {
  timeline: v.strictObject({
    ...selected,
    /** By default it suits the range. One that would make too many slots gives way to a longer one. */
    unit: v.optional(v.picklist(TIME_UNITS)),
    /** How many types are counted apart. */
    series: between(1, 100, 8),
    /** Counts this relation in place of events, at the time of its later event. */
    relation: v.optional(v.strictObject({ from: v.string(), to: v.string() })),
  }),
  topValues: v.strictObject({ ...selected, field: name, limit }),
  /** `period` is a query on `time` with both ends, which `query` should leave open. */
  changes: v.strictObject({ ...selected, period: name, field: name, limit }),
  map: v.strictObject({
    ...graphed,
    /** The sliders. One that is left out is set so that about `legible` activities show, with their main paths. */
    activities: percent,
    paths: percent,
    legible: between(1, 1000, 12),
    /** Lets paths that under 1% of the cases take be among the `highlights` of a duration. */
    rare: v.optional(v.boolean(), false),
    /** The links of an earlier reply. They are given again for as long as they are about as good a choice. */
    keep: v.optional(v.array(v.strictTuple([v.nullable(v.string()), v.nullable(v.string())]))),
  }),
  /** `from` and `to` are type ids, which keep only the relations that have them. */
  relations: v.strictObject({ ...graphed, from: v.optional(v.string()), to: v.optional(v.string()), limit }),
  /** A square of `size` activities each way, by frequency, from the `row`-th and the `column`-th. */
  matrix: v.strictObject({ ...graphed, row: offset, column: offset, size: between(1, 200, 25) }),
};

export interface ValueCount {
  /** As a query spells it. */
  value: string;
  label: string;
  count: number;
}

/** A place on the time axis. */
export interface Slot {
  /** Such as `2024-01-05 10:00`, `2024-01-05` or `2024-01`. A week goes by its Monday. */
  name: string;
  /** `time:FIRST..LAST` selects exactly this slot. */
  first: string;
  last: string;
  count: number;
  /** For each series. */
  counts: number[];
  /** It stands for a long stretch without a selected event. */
  cut?: true;
  /** Blocks that may lie in it are among the gaps. */
  gap?: true;
}

export interface Timeline {
  unit: TimeUnit;
  /** Those that this range can be drawn in. */
  units: TimeUnit[];
  slots: Slot[];
  /** The most frequent of the `types`, counting dated events only. */
  series: ValueCount[];
  types: number;
  undated: number;
}

export interface Change extends ValueCount {
  /** The mean count in a neighbouring period. */
  usual: number;
}

export interface ChartReplies {
  timeline: Gaps & Timeline;
  /** Of the selected `events`, `missing` have no value. `fields` are all that have top values. */
  topValues: Gaps & {
    field: string;
    values: ValueCount[];
    distinct: number;
    events: number;
    missing: number;
    fields: string[];
  };
  /** The values that moved most, those that moved the way of the whole first. `neighbours` counts periods. */
  changes: Gaps & { field: string; values: Change[]; events: number; usual: number; neighbours: number };
  map: Gaps &
    GraphPart & {
      detail: { activities: number; paths: number };
      /** The first so many links keep the map connected. */
      backbone: number;
      /** Nothing is hidden. */
      exact: boolean;
      /** The slowest or most changed relations and activities of the whole graph. `nodes` are all that they name. */
      highlights: { links: MapLink[]; activities: string[]; nodes: MapNode[] };
    };
  relations: Gaps & GraphPart & { matching: number };
  matrix: Gaps & GraphPart & { rows: string[]; columns: string[] };
}
