import type { Notice } from '../../shared/replies';
import { release } from '../engine/store/release';
import type { Workspace } from '../engine/workshop';
import type { Chunk } from '../sources/files/chunk';
import type { Mapping } from '../sources/log/mapping';
import type { Reading, TimeRole } from '../sources/log/parse-chunk';
import type { Fit } from '../sources/log/time-formats';
import type { Outcome, StreamReading } from '../sources/stream/parse-records';
import type { Records } from '../sources/stream/records';
import { stageLogRows, type StagedRows } from './log-staging';

export const logTasks = {
  /** `staged` is absent for a chunk with no events. */
  async stageLogChunk(
    workspace: Workspace,
    { chunk, reading, firstSequence }: { chunk: Chunk; reading: Reading; firstSequence: number },
  ): Promise<{ staged?: StagedRows; notices: Record<string, Notice> }> {
    const { parseLogChunk } = await import('../sources/log/parse-chunk');
    const { rows, notices } = await parseLogChunk(chunk, reading);
    if ('bytes' in chunk) release(chunk.bytes);
    return {
      staged: rows.length > 0 ? await stageLogRows(workspace, rows, firstSequence) : undefined,
      notices,
    };
  },

  async stageRecords(
    workspace: Workspace,
    {
      records,
      reading,
      known,
      firstSequence,
    }: { records: Records; reading: StreamReading; known: string[]; firstSequence: number },
  ): Promise<{ staged: StagedRows; outcome: Outcome }> {
    const { parseRecords } = await import('../sources/stream/parse-records');
    const { rows, outcome } = parseRecords(records, reading, known);
    release(records.bytes);
    return { staged: await stageLogRows(workspace, rows, firstSequence), outcome };
  },

  async fitTimeFormats(
    _: Workspace,
    { chunk, mapping, role, formats }: { chunk: Chunk; mapping: Mapping; role: TimeRole; formats: string[] },
  ): Promise<Fit> {
    const { fitFormats } = await import('../sources/log/parse-chunk');
    return fitFormats(chunk, mapping, role, formats);
  },
};
