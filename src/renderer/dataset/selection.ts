import type { DatasetSummary } from '../../shared/replies';
import type { Params } from '../../shared/requests';

/** What counts as an event's case and activity. Empty for the dataset's defaults. */
export type Perspective = Pick<Params<'count'>, 'case' | 'caseByType' | 'activity' | 'foldCase'>;

/** The events that a view shows. */
export interface Selection {
  dataset: DatasetSummary;
  query: string;
  perspective: Perspective;
}

export function paramsOf({ dataset, query, perspective }: Selection): Params<'count'> {
  return { dataset: dataset.name, query, ...perspective };
}

export function regroups(perspective: Perspective): boolean {
  return perspective.case !== undefined || perspective.caseByType !== undefined;
}

export function caseNoun({ dataset, perspective }: Selection): string {
  return dataset.kind !== 'log' && !regroups(perspective) ? 'transaction' : 'case';
}
