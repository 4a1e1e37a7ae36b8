import type { DatasetSummary } from '../../../shared/replies';
import type { storeRequests } from '../../../shared/store';
import type { Progress } from '../../engine/tier/tier';
import type { Host } from '../../host/host';
import { SettingsFile } from '../../host/settings';
import { summarise } from '../../host/summaries';
import type { HandlersOf } from './types';

export function storeHandlers({ engine, jobs, sources }: Host): HandlersOf<typeof storeRequests> {
  const settings = new SettingsFile(engine.storage.directory);
  const transfer = (
    request: { dataset: string; job?: string },
    signal: AbortSignal,
    work: (progress: Progress) => Promise<void>,
  ): Promise<{ dataset: DatasetSummary }> =>
    jobs.run(request, signal, async (control) => {
      control.report('writing', 0);
      await work({ signal: control.signal, onProgress: (share) => control.report('writing', share) });
      return { dataset: summarise(engine, request.dataset) };
    });

  return {
    settings: (changes) => settings.change(engine, changes),
    offload: ({ bucket, ...request }, signal) =>
      transfer(request, signal, (progress) => {
        const tier = engine.tierOf(request.dataset);
        return bucket ? tier.offload(bucket, progress) : tier.recall(progress);
      }),
    attach: ({ bucket, ...request }, signal) =>
      transfer(request, signal, (progress) => engine.attach(request.dataset, bucket, progress)),
    async retain({ dataset, retention, dryRun }) {
      const droppedEvents = await engine.retain(dataset, retention ?? undefined, dryRun);
      return { dataset: summarise(engine, dataset), droppedEvents };
    },
    async compact({ dataset }, signal) {
      await engine.compact(dataset, signal);
      return { dataset: summarise(engine, dataset) };
    },
    async delete({ dataset }) {
      // A source that has stored nothing has made no dataset, yet it holds the name.
      if (sources.list(dataset).length > 0) {
        await sources.removeAllOf(dataset);
        if (!engine.datasets.some(({ name }) => name === dataset)) return { deleted: dataset };
      }
      const leftInBucket = await engine.delete(dataset);
      return leftInBucket === undefined ? { deleted: dataset } : { deleted: dataset, leftInBucket };
    },
  };
}
