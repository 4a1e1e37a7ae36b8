import type { DatasetSummary, RowCounts } from '../../shared/replies';
import type { Engine } from '../engine/engine';
import type { Version } from '../engine/query/version';
import { CHAIN_ID } from '../kinds/evm/schema';
import { dialectOf, kinds } from './kinds';
import { fieldNames } from './selection';

export function toRowCounts([blocks, transactions, events]: number[]): RowCounts {
  return { blocks, transactions, events };
}

export function rowCountsOf({ record: { log }, rows }: Version): RowCounts {
  return log ? { events: log.counted?.events ?? toRowCounts(rows).events } : toRowCounts(rows);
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
    chainId: CHAIN_ID in record.facts ? Number(record.facts[CHAIN_ID]) : null,
    ...rowCountsOf(version),
    firstBlock,
    lastBlock,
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
    fields: fieldNames(dialect),
    caseFields: dialect.caseFields,
    activityFields: dialect.activityFields,
  };
}
