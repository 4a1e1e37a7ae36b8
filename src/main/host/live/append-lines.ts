import { WakelineError } from '../../../shared/errors';
import { tooLarge } from '../../../shared/limits';
import type { Replies } from '../../../shared/replies';
import type { Request } from '../../../shared/requests';
import { MAX_APPEND_BYTES } from '../../../shared/sources';
import type { Engine } from '../../engine/engine';
import { asBuffer } from '../../engine/store/batch';
import { countLines, cutLines, cutValues, newlineOf } from '../../sources/stream/records';
import { fixedReading } from '../../sources/stream/settle';
import { appendToLog } from '../log-appends';
import { rowCountsOf } from '../summaries';

/** More than fit in a body if they are events. Each takes memory even if it is empty. */
const MAX_LINES = 2 ** 22;
const SPACE = 0x20;
/** As jq and PowerShell write JSON. */
const PRETTY = /^\s*[[{]+\r?\n/;

function hasTooManyLines(bytes: Buffer, newline: number): boolean {
  if (bytes.length <= MAX_LINES) return false;
  let count = 0;
  for (let at = bytes.indexOf(newline); at >= 0; at = bytes.indexOf(newline, at + 1))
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
  const newline = newlineOf(bytes);
  if (hasTooManyLines(bytes, newline))
    throw tooLarge(`Nothing was appended. Send at most ${MAX_LINES} lines at a time.`);
  if (bytes.every((byte) => byte <= SPACE))
    throw new WakelineError('BAD_REQUEST', 'There are no events. Send one JSON object a line.');
  const records = PRETTY.test(bytes.toString('utf8', 0, 64))
    ? cutValues(bytes)
    : cutLines(bytes, true, '', newline);
  const { events } = await appendToLog(engine, dataset, {
    records: [records],
    reading: fixedReading(records, { case: 'case', activity: 'activity', time: 'time', ...given }),
    accept({ firstFault }) {
      if (!firstFault) return undefined;
      const line = countLines(bytes.subarray(0, records.ends[firstFault.index - 1] ?? 0), newline) + 1;
      throw new WakelineError('BAD_ROW', `Nothing was appended. On line ${line}, ${firstFault.reason}`);
    },
  });
  return { appended: events, total: rowCountsOf(engine.datasetFor(dataset, 'log').version).events };
}
