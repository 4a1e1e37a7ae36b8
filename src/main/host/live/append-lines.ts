import { WakelineError } from '../../../shared/errors';
import type { Replies } from '../../../shared/replies';
import type { Request } from '../../../shared/requests';
import { MAX_APPEND_BYTES } from '../../../shared/sources';
import type { Engine } from '../../engine/engine';
import { cutLines } from '../../sources/stream/records';
import { fixedReading } from '../../sources/stream/settle';
import { appendToLog } from '../log-appends';
import { rowCountsOf } from '../summaries';

export async function appendLines(
  engine: Engine,
  { dataset, lines, ...given }: Request<'append'>,
): Promise<Replies['append']> {
  const bytes = Buffer.from(lines);
  if (bytes.length > MAX_APPEND_BYTES)
    throw new WakelineError(
      'TOO_LARGE',
      `Nothing was appended. Send at most ${MAX_APPEND_BYTES / 2 ** 20} MiB at a time.`,
    );
  if (!/\S/.test(lines))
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
