import type { DatasetSummary, Event, Graph } from '../../../shared/replies';
import type { Table } from './table';

/** What a format reads. */
export interface View {
  dataset: DatasetSummary;
  table: Table;
  /** No batch is empty. By default a log comes by case, which keeps its ties in order, and a chain by time. */
  events(order?: 'time' | 'case'): AsyncIterable<Event[]>;
  graph(): Promise<Graph>;
}

/** A file, piece by piece. */
export type Content = AsyncIterable<string | Uint8Array>;
