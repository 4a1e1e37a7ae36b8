import { absorb } from './absorb';
import { commit, type Committed, type Provenance } from './commit';
import type { Dataset } from './dataset';
import { checkLinks } from './links';
import { originOf, type Batch } from './store/batch';
import { mergeBatches } from './store/batch-merge';
import type { Settings } from './store/settings';
import { findRepeatedKey } from './unique-keys';

/** The steps of a commit, all on this thread. */
export async function append(
  dataset: Dataset,
  settings: Settings,
  batch: Batch,
  provenance: Provenance,
): Promise<Committed> {
  const { schema } = dataset;
  const { inputLabels } = provenance;
  const { storage, folders } = dataset.parts;
  const sorted = mergeBatches(schema, [batch], inputLabels);
  const [groups] = sorted[0].keys;
  return folders.withSharedScratch((scratch) =>
    commit(dataset, provenance, scratch, {
      async absorb(version) {
        const stored = version.segmentsIn(groups[0] - 1, groups[groups.length - 1] + 1);
        checkLinks(schema, sorted[0], stored, inputLabels);
        return [await absorb({ schema, settings, storage, scratch }, sorted, stored, inputLabels)];
      },
      findRepeat: findRepeatedKey,
      originOf: (key) => originOf(sorted, key),
    }),
  );
}
