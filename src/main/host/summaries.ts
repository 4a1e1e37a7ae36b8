import type { DatasetSummary, RowCounts } from '../../shared/replies';
import type { Engine } from '../engine/engine';
import type { Version } from '../engine/query/version';
import type { Segment } from '../engine/store/segment';
import { chainIdOf, dialectOf, kinds } from './kinds';
import { fieldNames } from './selection';

export function toRowCounts([blocks, transactions, events]: number[]): RowCounts {
  return { blocks, transactions, events };
}

export function rowCountsOf({ record: { log }, rows }: Version): RowCounts {
  return log ? { events: log.counted?.events ?? toRowCounts(rows).events } : toRowCounts(rows);
}

/** The tail is small and never indexed, so it does not count. */
function indexedShare({ segments, bloom }: Version): number {
  const rowsIn = (some: readonly Segment[]): number =>
    some.reduce((sum, { entry, isSealed }) => sum + (isSealed ? toRowCounts(entry.rows).events : 0), 0);
  return 1 - rowsIn(bloom.uncovered) / (rowsIn(segments) || 1);
}

export function summarise(
  engine: Engine,
  name: string,
  version = engine.dataset(name).version,
): DatasetSummary {
  const { record, times, bytes } = version;
  const { log } = record;
  const dialect = dialectOf(record);
  const [firstBlock = null, lastBlock = null] = (!log && version.span) || [];
  const [firstTime = null, lastTime = null] = (times ?? []).map((seconds) =>
    new Date(seconds * 1000).toISOString(),
  );
  const latest = log?.imports.at(-1);
  return {
    name,
    kind: kinds[record.kind].name,
    generated: record.generated,
    chainId: chainIdOf(record),
    ...rowCountsOf(version),
    firstBlock,
    lastBlock,
    finalized: record.finalized ?? null,
    forks: record.forks?.toReversed() ?? [],
    retention: record.retention ?? null,
    bucket: engine.tierOf(name).status,
    firstTime,
    lastTime,
    zone: record.zone,
    keepsEvents: !log?.counted,
    lateEvents: log?.counted?.late ?? 0,
    attributes: dialect.attributes,
    lastImport: latest ? { files: latest.files, events: latest.events, time: latest.time } : null,
    bytes,
    revision: record.revision,
    indexing: engine.upkeepOf(name).hasWork,
    indexed: indexedShare(version),
    fields: fieldNames(dialect),
    listedFields: [...dialect.listed.keys()],
    caseFields: dialect.caseFields,
    activityFields: dialect.activityFields,
  };
}
