import type { Timeline } from '../../../shared/charts';
import type { Request } from '../../../shared/requests';
import { gapTimes } from '../../engine/mining/timeline/gap-times';
import { timelineOf } from '../../engine/mining/timeline/timeline';
import type { Counters } from '../../engine/mining/counters';
import type { Selection } from '../selection';

export async function timeline(
  selection: Selection,
  counters: Counters,
  request: Request<'timeline'>,
): Promise<Timeline> {
  const gaps = await gapTimes({ ...selection, predicate: selection.consulted });
  return timelineOf(selection, counters, { ...request, gaps, nameType: selection.perspective.nameType });
}
