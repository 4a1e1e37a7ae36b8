import type { AnnotationReplies } from './annotations';
import type { BucketStatus } from './buckets';
import type { BlockId, Fork } from './chain';
import type { ChartReplies } from './charts';
import type { EvmBlock, EvmEvent, EvmTransaction } from './evm';
import type { Attribute, LogEvent, LogPreview } from './log';
import type { Range } from './ranges';
import type { SavedViewReplies } from './saved-views';
import type { Explanation, SearchReplies } from './search';
import type { ServingReplies } from './serving';
import type { SourceReplies } from './sources';
import type { StarknetBlock, StarknetEvent, StarknetTransaction } from './starknet';
import type { Retention, StoreReplies } from './store';
import type { VerifyReplies } from './verify';

export type Event = EvmEvent | StarknetEvent | LogEvent;
export type KindName = 'evm' | 'starknet' | 'log';

/** Blocks whose matching events may be missing from the store. `partial` says that there are some. A log has none. */
export interface Gaps {
  gaps: Range[];
  partial: boolean;
  /** Only if it was asked for. */
  explain?: Explanation;
}

export interface DatasetSummary extends RowCounts {
  name: string;
  kind: KindName;
  /** Made by the demo generator: not real data. */
  generated: boolean;
  /** These three are null in a log. A Starknet chain's id is a name, such as SN_MAIN. */
  chainId: number | string | null;
  firstBlock: number | null;
  lastBlock: number | null;
  /** As the source last stated it. */
  finalized: BlockId | null;
  /** The latest, newest first. */
  forks: Fork[];
  retention: Retention | null;
  bucket: BucketStatus | null;
  /** ISO UTC. */
  firstTime: string | null;
  lastTime: string | null;
  /** Days, and times in queries, are in this zone. */
  zone: string;
  /** False if the raw log is switched off, so that only counts, day charts and graphs can be had. */
  keepsEvents: boolean;
  /** Events that came after a later one of their case while the raw log was off. They are in no relation. */
  lateEvents: number;
  attributes: Attribute[];
  /** What `undo` would take back. */
  lastImport: { files: string[]; events: number; time: string } | null;
  bytes: number;
  /** Changes whenever an answer could. */
  revision: string;
  /** Background work is outstanding. Answers are complete meanwhile, only slower. */
  indexing: boolean;
  /** The share of the events that indexes cover, from 0 to 1. */
  indexed: number;
  /** The field names that a query may use. */
  fields: string[];
  /** Those that `values` can list. */
  listedFields: string[];
  /** What may serve as the case and as the activity. The first of each is the default. */
  caseFields: string[];
  activityFields: string[];
}

export interface Match {
  dataset: string;
  kind: 'block' | 'transaction' | 'event' | 'case';
  /** On a chain. */
  hash?: string;
  blockNumber?: number;
  transactionIndex?: number;
  logIndex?: number;
  /** In a log: the case, and for an event its ULID, label and time. */
  case?: string;
  id?: string;
  label?: string;
  time?: string;
}

export interface Day {
  day: string;
  events: number;
  types: Record<string, number>;
}

/** Null where no time is known. Median, minimum and maximum come only with `durations`. */
export interface Durations {
  meanSeconds: number | null;
  totalSeconds: number | null;
  medianSeconds?: number | null;
  minSeconds?: number | null;
  maxSeconds?: number | null;
}

/** Its durations are working time, and are there only if `timing` is `waiting`. */
export interface GraphNode extends Partial<Durations> {
  type: string;
  label: string;
  count: number;
  /** How many cases have it. Absent if the raw log is off. */
  cases?: number;
  starts: number;
  ends: number;
}

export interface GraphEdge extends Durations {
  from: string;
  to: string;
  count: number;
  cases?: number;
}

/** Nodes and edges come most frequent first. */
export interface Graph {
  events: number;
  cases: number;
  /** Selected events that have no value in the case field, and so are in none of these figures. */
  omitted: number;
  /**
   * What an edge's duration is: the time `between` two events, the `waiting` from one's end to the next one's
   * start, or `none` since a case happens at one instant, as a transaction does.
   */
  timing: 'between' | 'waiting' | 'none';
  /** For people: how this graph departs from one computed on events. */
  note?: string;
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export interface Variant {
  types: string[];
  cases: number;
  meanSeconds: number | null;
}

export interface CaseSummary {
  case: string;
  /** ISO UTC. */
  start: string | null;
  end: string | null;
  seconds: number | null;
  events: number;
}

export interface Stats {
  kind: string;
  events: number;
  cases: number;
  types: number;
  relations: number;
  directlyFollows: number;
  /** These and `coverage` describe the whole dataset, whatever the query. */
  bytes: number;
  blocks?: number;
  transactions?: number;
  /** The blocks that each table holds whole. */
  coverage?: Record<string, Range[]>;
}

/** Something that an import left out or nulled. `message` names the first of `count` such cases. */
export interface Notice {
  message: string;
  count: number;
}

export interface RowCounts {
  /** These two only on a chain. */
  blocks?: number;
  transactions?: number;
  events: number;
}

export interface ImportReport extends Gaps {
  dataset: string;
  kind: string;
  files: number;
  added: RowCounts;
  total: RowCounts;
  notices: Notice[];
}

export interface Job {
  job: string;
  dataset: string;
  phase: 'reading' | 'merging' | 'writing' | 'scanning';
  /** Of this phase, from 0 to 1. */
  progress: number;
}

export interface Replies
  extends
    AnnotationReplies,
    ChartReplies,
    SavedViewReplies,
    SearchReplies,
    ServingReplies,
    SourceReplies,
    StoreReplies,
    VerifyReplies {
  datasets: { datasets: DatasetSummary[] };
  resolve: { matches: Match[] };
  block: Gaps & {
    block: EvmBlock | StarknetBlock;
    /** One page of the `storedTransactions`, in block order. */
    transactions: (EvmTransaction | StarknetTransaction)[];
    storedTransactions: number;
    events: number;
    /** The nearest stored blocks. */
    previous: number | null;
    next: number | null;
  };
  transaction: Gaps & { transaction: EvmTransaction | StarknetTransaction };
  events: Gaps & { events: Event[]; next: string | null };
  count: Gaps & { count: number };
  days: Gaps & { days: Day[]; undated: number; labels: Record<string, string> };
  dfg: Gaps & Graph;
  /** A relation is dated by its later event. Days without one are left out. */
  relationDays: Gaps & {
    days: { day: string; relations: { from: string; to: string; count: number }[] }[];
    labels: Record<string, string>;
  };
  /** One page of the `total` distinct variants, most frequent first. */
  variants: Gaps & { total: number; cases: number; variants: Variant[]; labels: Record<string, string> };
  /** One page of the `total` cases, and how the durations of all are spread. */
  cases: Gaps & {
    total: number;
    cases: CaseSummary[];
    durations: Durations;
    /** `toSeconds` itself belongs to the next bar. */
    histogram: { fromSeconds: number; toSeconds: number; cases: number }[];
  };
  stats: Gaps & Stats;
  export: Gaps & { path: string; format: string; events: number; bytes: number };
  preview: { kind: 'evm' | 'starknet' } | LogPreview;
  undo: { dataset: DatasetSummary; removed: number; restored: number };
  configure: { dataset: DatasetSummary };
  import: ImportReport;
  /** `hash` is a block hash to try. */
  demo: ImportReport & { hash: string };
  jobs: { jobs: Job[] };
  cancel: { cancelled: boolean };
}
