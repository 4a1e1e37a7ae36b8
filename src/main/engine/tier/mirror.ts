// An attached dataset follows the manifest that another store publishes. Its indexes and counters are copied here,
// and its segments are fetched as queries need them.
import { WakelineError } from '../../../shared/errors';
import { indexFile, type Change, type Dataset } from '../dataset';
import type { IndexEntry } from '../index/index-file';
import type { DatasetRecord } from '../query/record';
import type { Version } from '../query/version';
import { checkOf, faultOf } from '../store/file-check';
import { writeSynced } from '../store/folders';
import { fileName } from '../store/storage';
import { countersObject, type Manifest } from './manifest';
import { eachInTurn, type Round } from './round';

const USUAL_COUNTER_BYTES = 2 ** 16;

export function mirror(
  dataset: Dataset,
  manifest: Manifest,
  home: DatasetRecord['home'],
  round: Round,
): Promise<void> {
  const { folders } = dataset.parts;
  if (manifest.record.kind !== dataset.schema.name)
    throw new WakelineError(
      'CONFLICT',
      `${home?.url} now holds a dataset of another kind. Attach it under a new name.`,
    );

  refuseSharedFiles(dataset, manifest);

  return dataset.writer.runExclusive(() =>
    folders.withScratch(async (scratch) => {
      // A broken index goes first, since its next copy has the same name.
      await dataset.publish((current) => {
        const broken = current.indexes.filter(({ isBroken }) => isBroken);
        return broken.length > 0 ? { droppedIndexes: broken } : undefined;
      });
      const { version } = dataset;
      const { zone } = manifest.record;
      const held = new Set(version.indexes.map(({ entry }) => entry.id));
      const stamps = manifest.counters.filter(
        (stamp) => zone !== version.record.zone || !dataset.counters.stamps.has(stamp),
      );
      // Answers are the same without an object that is damaged or gone, and the next round asks for it again.
      const { bucket, signal } = round;
      const indexes: IndexEntry[] = [];
      const counters = new Map<string, Uint8Array>();
      const fetchIndex = async (entry: IndexEntry): Promise<void> => {
        const body = await bucket.get(indexFile(entry), { bytes: entry.bytes }, { signal });
        if (!body || faultOf(checkOf(body), entry)) return;
        await writeSynced(scratch, indexFile(entry), body);
        indexes.push(entry);
      };
      const fetchCounters = async (stamp: string): Promise<void> => {
        const body = await bucket.get(
          countersObject(stamp, zone),
          { bytes: USUAL_COUNTER_BYTES },
          { signal },
        );
        if (body) counters.set(stamp, body);
      };
      await eachInTurn(round, [
        ...manifest.indexes
          .filter((entry) => !held.has(entry.id) && !dataset.pins.keeps(indexFile(entry)))
          .map((entry) => () => fetchIndex(entry)),
        ...stamps.map((stamp) => () => fetchCounters(stamp)),
      ]);

      const wanted = new Set(manifest.indexes.map(({ id }) => id));
      const { editedHere = [] } = version.record;
      const annotations = { ...manifest.record.annotations };
      for (const key of editedHere) annotations[key] = version.record.annotations?.[key];
      const change: Change = {
        ...segmentChanges(version, manifest),
        record: { ...manifest.record, name: dataset.name, home, annotations, editedHere },
        indexes,
        droppedIndexes: version.indexes.filter(({ entry }) => !wanted.has(entry.id)),
        counters,
        summary: manifest.summary === undefined ? undefined : Buffer.from(manifest.summary, 'base64'),
        isMirrored: true,
      };
      await dataset.withProvisional(scratch, indexes.map(indexFile), () => dataset.publish(() => change));
    }),
  );
}

/** Files go by their ids, so two datasets of one store that shared any would delete each other's. */
function refuseSharedFiles(dataset: Dataset, { segments, indexes }: Manifest): void {
  const files = new Set([
    ...segments.map(({ entry }) => fileName('segment', entry.id)),
    ...indexes.map(indexFile),
  ]);
  const holder = dataset.parts
    .datasets()
    .find((other) => other !== dataset && other.files.some((file) => files.has(file)));
  if (holder)
    throw new WakelineError('CONFLICT', `This store has that dataset already, as "${holder.name}".`);
}

function segmentChanges(version: Version, manifest: Manifest): Pick<Change, 'added' | 'replaced'> {
  const next = new Map(manifest.segments.map(({ entry }) => [entry.id, entry]));
  const known = new Set(version.segments.map(({ entry }) => entry.id));
  // Replacing a segment drops its counters, which another zone needs too.
  const changed = version.segments.filter(
    ({ entry }) =>
      next.get(entry.id)?.rows[0] !== entry.rows[0] || manifest.record.zone !== version.record.zone,
  );
  return {
    added: manifest.segments
      .filter(({ entry }) => !known.has(entry.id))
      .map(({ entry, tail }) => ({
        entry,
        tail: tail === undefined ? undefined : new Uint8Array(Buffer.from(tail, 'base64')),
      })),
    replaced: new Map(changed.map((segment) => [segment, next.get(segment.entry.id) ?? null])),
  };
}
