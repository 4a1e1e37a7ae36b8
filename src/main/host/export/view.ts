import type { DatasetSummary, Graph } from '../../../shared/replies';
import type { View as Perspective } from '../../kinds/kind';
import type { Cells } from './cells';
import type { Table } from './column';
import type { Frame } from './frame';

/** Spells some events as a format needs them, in memory of their own. It may be given the same events again. */
export type Encoder = (frame: Frame) => Cells;

/** By `time`, events come oldest first. By `case`, each case's events are together and in order. */
export type Order = 'time' | 'case';

/** What a format reads: a filtered view of one version of a dataset. */
export interface View {
  dataset: DatasetSummary;
  perspective: Perspective;
  table: Table;
  /**
   * No batch is empty, and events with no case are left out. By default a log comes by case, which keeps its ties in
   * order, and a chain by time.
   */
  rows(encode: Encoder, order?: Order): AsyncIterable<Cells>;
  graph(): Promise<Graph>;
}

/** A file, piece by piece. */
export type Content = AsyncIterable<string | Uint8Array>;
