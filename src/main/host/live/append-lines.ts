import { WakelineError } from '../../../shared/errors';
import { tooLarge } from '../../../shared/limits';
import type { Replies } from '../../../shared/replies';
import type { Request } from '../../../shared/requests';
import { MAX_APPEND_BYTES } from '../../../shared/sources';
import type { Engine } from '../../engine/engine';
import { asBuffer } from '../../engine/store/batch';
import { LF } from '../../sources/files/byte-window';
import { cutLines } from '../../sources/stream/records';
import { fixedReading } from '../../sources/stream/settle';
import { appendToLog } from '../log-appends';
import { rowCountsOf } from '../summaries';

/** More than fit in a body if they are events. Each takes memory even if it is empty. */
const MAX_LINES = 2 ** 22;
const SPACE = 0x20;

function hasTooManyLines(bytes: Buffer): boolean {
  if (bytes.length <= MAX_LINES) return false;
  let count = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1))
    if (++count > MAX_LINES) return true;
  return false;
}

export async function appendLines(
  engine: Engine,
  { dataset, lines, ...given }: Request<'append'>,
): Promise<Replies['append']> {
  if (Buffer.byteLength(lines) > MAX_APPEND_BYTES)
    throw tooLarge(`Nothing was appended. Send at most ${MAX_APPEND_BYTES / 2 ** 20} MiB at a time.`);
  const bytes = typeof lines === 'string' ? Buffer.from(lines) : asBuffer(lines);
  if (hasTooManyLines(bytes))
    throw tooLarge(`Nothing was appended. Send at most ${MAX_LINES} lines at a time.`);
  if (bytes.every((byte) => byte <= SPACE))
    throw new WakelineError('BAD_REQUEST', 'There are no events. Send one JSON object a line.');
  const records = cutLines(bytes, true);
  const { events } = await appendToLog(engine, dataset, {
    records: [records],
    reading: fixedReading(records, { case: 'case', activity: 'activity', time: 'time', ...given }),
    accept({ firstFault }) {
      if (!firstFault) return undefined;
      throw new WakelineError(
        'BAD_ROW',
        `Nothing was appended. On line ${firstFault.index + 1}, ${firstFault.reason}`,
      );
    },
  });
  return { appended: events, total: rowCountsOf(engine.datasetFor(dataset, 'log').version).events };
}
