import type { Range } from '../../shared/ranges';
import type { Notice } from '../../shared/replies';
import { writeSegment } from '../engine/absorb';
import type { LogState } from '../engine/query/record';
import type { SegmentData } from '../engine/store/segment';
import type { Workspace } from '../engine/workshop';
import { readingsOf, uniteAttributes } from '../kinds/log/attributes';
import { toBatches } from '../kinds/log/batch';
import type { LogRows } from '../kinds/log/log-rows';

export type LogColumns = Pick<LogState, 'attributes' | 'hasStarts'>;

/** The rows of one chunk, as segments in scratch. */
export interface StagedRows extends LogColumns {
  segments: SegmentData[];
  /** Events that start after they end. */
  backwards: number;
}

export interface StagedLog {
  /** In input order, each with the sequence numbers that its events lie in. */
  files: { name: string; sequences: Range }[];
  staged: StagedRows[];
  notices: Notice[];
}

export function uniteColumns(parts: LogColumns[]): LogColumns {
  return {
    attributes: uniteAttributes(parts.flatMap(({ attributes }) => attributes)),
    hasStarts: parts.some(({ hasStarts }) => hasStarts),
  };
}

/** The rows take the sequence numbers from `firstSequence` on, by which ties keep their order. */
export async function stageLogRows(
  workspace: Workspace,
  rows: LogRows,
  firstSequence: number,
): Promise<StagedRows> {
  const { segmentRows, tailBatchBytes } = workspace.settings;
  const segments: SegmentData[] = [];
  for (const makeBatch of toBatches(rows, firstSequence, segmentRows))
    segments.push(await writeSegment(workspace, makeBatch, tailBatchBytes));
  return {
    segments,
    attributes: [...rows.attributes].map(([name, column]) => [name, readingsOf(column)]),
    hasStarts: rows.starts !== undefined,
    backwards:
      rows.starts?.filter((start, row) => start > rows.seconds[row] + rows.nanos[row] / 1e9).length ?? 0,
  };
}
