import { randomUUID } from 'node:crypto';
import { subtract } from '../../shared/ranges';
import type { Dataset } from './dataset';
import { setAside } from './store/lost';
import { filesOf } from './store/segment';
import type { Loss } from './verify';

/** Takes the damaged segments out of the dataset, and keeps their files. Returns how many events went. */
export function dropLosses(dataset: Dataset, losses: Loss[]): Promise<number> {
  const { storage } = dataset.parts;
  dataset.requireWritable();
  return dataset.write(async ({ record, segments }) => {
    if (!dataset.exists) return 0;
    const ids = new Set(losses.map(({ segment }) => segment.entry.id));
    const dropped = segments.filter(({ entry }) => ids.has(entry.id));
    for (const file of filesOf(losses.map(({ segment }) => segment.data)))
      await setAside(storage.directory, storage.pathOf(file));

    // Their range becomes a gap, so that no answer passes for complete.
    const emptied = dropped.map(({ entry }) => subtract([[entry.first, entry.last]], entry.hidden));
    const claims = record.claims
      .map(({ filter, ranges }) => ({
        filter,
        ranges: emptied.reduce((left, each) => subtract(left, each), ranges),
      }))
      .filter(({ ranges }) => ranges.length > 0);
    const log = record.log && { ...record.log, generation: randomUUID(), imports: [] };
    await dataset.publish(() => ({
      record: { ...record, claims, log, revision: randomUUID() },
      replaced: new Map(dropped.map((segment) => [segment, null])),
      summary: null,
    }));
    return dropped.reduce((sum, { entry }) => sum + entry.rows[entry.rows.length - 1], 0);
  });
}
