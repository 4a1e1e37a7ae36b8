import type { storeRequests } from '../../../shared/store';
import type { Host } from '../../host/host';
import { summarise } from '../../host/summaries';
import type { HandlersOf } from './types';

export function storeHandlers({ engine }: Host): HandlersOf<typeof storeRequests> {
  return {
    async retain({ dataset, retention, dryRun }) {
      const droppedEvents = await engine.retain(dataset, retention ?? undefined, dryRun);
      return { dataset: summarise(engine, dataset), droppedEvents };
    },
    async compact({ dataset }, signal) {
      await engine.compact(dataset, signal);
      return { dataset: summarise(engine, dataset) };
    },
    async delete({ dataset }) {
      await engine.delete(dataset);
      return { deleted: dataset };
    },
  };
}
