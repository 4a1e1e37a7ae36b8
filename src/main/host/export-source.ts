import type { AddressLabel } from '../../shared/annotations';
import type { DatasetSummary, Event, Graph } from '../../shared/replies';

/** What ABIs and labels add to the events of an EVM dataset. */
export interface Decoding {
  /** The arguments that the selected types may have, those of the most frequent type first. */
  argumentNames: string[];
  tokens: Required<AddressLabel>[];
}

/** A filtered view, as an export reads it. All of it comes from one version of the dataset. */
export interface ExportSource {
  dataset: DatasetSummary;
  /** The events have a `start`. */
  hasStarts: boolean;
  decoding?: Decoding;
  count(): Promise<number>;
  /**
   * In batches of a few thousand, with `case`, `type` and `label` as the view defines them. By `time` they come oldest
   * first. By `case`, each case's events are together and in order. Events with no case are left out.
   */
  events(order: 'time' | 'case'): AsyncIterable<Event[]>;
  graph(): Promise<Graph>;
}
