import type { Range } from '../../../shared/ranges';

/** A source's word that it gave every event in `ranges` that passes `filter`. */
export interface Claim {
  /** For each event column, the values asked for in plain lower-case hex, or `present` for any but null. */
  filter: Record<string, string[] | 'present'>;
  ranges: Range[];
}

/** Something true of a whole dataset, such as its chain id. A second, different value is a conflict. */
export interface Fact {
  name: string;
  value: string;
  /** Absent if the user stated it. */
  origin?: number;
}
