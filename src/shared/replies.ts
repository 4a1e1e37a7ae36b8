import type { EvmBlock, EvmEvent, EvmTransaction } from './evm';
import type { Range } from './ranges';

/** Blocks whose matching events may be missing from the store. `partial` says that there are some. */
export interface Gaps {
  gaps: Range[];
  partial: boolean;
}

export interface DatasetSummary {
  name: string;
  kind: string;
  /** Made by the demo generator: not real data. */
  generated: boolean;
  chainId: number | null;
  events: number;
  blocks: number;
  transactions: number;
  firstBlock: number | null;
  lastBlock: number | null;
  bytes: number;
  /** Changes whenever an answer could. */
  revision: string;
  /** Background work is outstanding. Answers are complete meanwhile, only slower. */
  indexing: boolean;
  /** The field names that a query may use. */
  fields: string[];
}

export interface Match {
  dataset: string;
  kind: 'block' | 'transaction' | 'event';
  hash?: string;
  blockNumber: number;
  transactionIndex?: number;
  logIndex?: number;
}

export interface Day {
  day: string;
  events: number;
  types: Record<string, number>;
}

export interface GraphNode {
  type: string;
  label: string;
  count: number;
  starts: number;
  ends: number;
}

export interface GraphEdge {
  from: string;
  to: string;
  count: number;
  meanSeconds: number;
}

/** Nodes and edges come most frequent first. */
export interface Graph {
  events: number;
  cases: number;
  nodes: GraphNode[];
  edges: GraphEdge[];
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
  blocks: number;
  transactions: number;
  /** The blocks that each table holds whole. */
  coverage: Record<string, Range[]>;
}

/** Something that an import left out or nulled. `message` names the first of `count` such cases. */
export interface Notice {
  message: string;
  count: number;
}

export interface RowCounts {
  blocks: number;
  transactions: number;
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
  phase: 'reading' | 'merging';
  /** Of this phase, from 0 to 1. */
  progress: number;
}

export interface Replies {
  datasets: { datasets: DatasetSummary[] };
  resolve: { matches: Match[] };
  block: Gaps & {
    block: EvmBlock;
    /** One page of the `storedTransactions`, in block order. */
    transactions: EvmTransaction[];
    storedTransactions: number;
    events: number;
    /** The nearest stored blocks. */
    previous: number | null;
    next: number | null;
  };
  transaction: Gaps & { transaction: EvmTransaction };
  events: Gaps & { events: EvmEvent[]; next: string | null };
  count: Gaps & { count: number };
  days: Gaps & { days: Day[]; undated: number; labels: Record<string, string> };
  dfg: Gaps & Graph;
  stats: Gaps & Stats;
  import: ImportReport;
  /** `hash` is a block hash to try. */
  demo: ImportReport & { hash: string };
  jobs: { jobs: Job[] };
  cancel: { cancelled: boolean };
  compact: { dataset: DatasetSummary };
  delete: { deleted: string };
}
