import type { DatasetSummary } from '../../shared/replies';

/** The events that a view shows. */
export interface Selection {
  dataset: DatasetSummary;
  query: string;
}
