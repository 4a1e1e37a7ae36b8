import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, WakelineError } from '../../../shared/errors';
import { asBuffer } from '../../engine/store/batch';
import { findCsvHeader, SEPARATORS } from '../../sources/files/csv-cutter';
import { decoderFor } from '../../sources/files/encoding';
import { Recoder } from '../../sources/files/recoder';
import {
  GrowingFile,
  MAX_LINE_BYTES,
  type FilePlace,
  type FileRead,
} from '../../sources/stream/growing-file';
import { countLines } from '../../sources/stream/records';
import type { FollowContext, Follower } from './follower';
import { LogStream, type Piece } from './log-stream';

const POLL_MS = 200;
const SAMPLE_BYTES = 256 * 1024;

/** What the start of a file shows, as it would to an import. */
async function hintsOf(
  name: string,
  { bytes }: FileRead['records'],
  encoding: string | undefined,
): Promise<Pick<Piece<FilePlace>, 'header' | 'encoding'>> {
  const sample = asBuffer(bytes).subarray(0, SAMPLE_BYTES);
  if (sample.subarray(0, 64).includes(0))
    throw new WakelineError(
      'BAD_FILE',
      `${name} is not CSV or JSON Lines in UTF-8 or an 8-bit encoding. Import it instead.`,
    );
  const recoder = new Recoder({ name }, '', false);
  const utf8 = await (encoding
    ? Buffer.from(new TextDecoder(decoderFor(encoding).encoding).decode(sample, { stream: true }))
    : recoder.toUtf8(bytes, 1).catch((error: unknown) => {
        // Among lines of UTF-8, the others are set aside.
        if (hasCode(error, 'BAD_FILE')) return sample;
        throw error;
      }));
  const start = asBuffer(utf8).subarray(0, SAMPLE_BYTES);
  return {
    header: /^\s*[{[]/.test(start.toString()) ? undefined : findCsvHeader(start),
    encoding: recoder.legacy?.encoding,
  };
}

function toPiece(name: string, { records, newline, from, place, overlong }: FileRead): Piece<FilePlace> {
  const where = (index: number): string =>
    `${name}, line ${from.lines + 1 + countLines(records.bytes.subarray(0, records.ends[index - 1] ?? 0), newline)}`;
  const reason = `it is longer than ${MAX_LINE_BYTES / 2 ** 20} MiB.`;
  return {
    records,
    where,
    place,
    isStart: from.offset === 0,
    setAside: overlong && { where: where(0), reason, text: overlong.toString('utf8', 0, 200) },
  };
}

async function readOn(
  { settings, signal }: FollowContext,
  file: GrowingFile,
  stream: LogStream<FilePlace>,
): Promise<never> {
  const name = basename(settings.source);
  for (;;) {
    signal.throwIfAborted();
    const { reading } = stream;
    const read = await file.read(reading ? (reading.csv?.separator ?? '') : SEPARATORS.join(''));
    if (read) {
      const hints =
        !reading && read.from.offset === 0 && (await hintsOf(name, read.records, settings.encoding));
      await stream.push({ ...toPiece(name, read), ...hints });
    } else {
      await stream.caughtUp();
    }
    stream.report(file.lag, 'bytes');
    if (!read) await sleep(POLL_MS, undefined, { signal });
  }
}

export const followFile: Follower = (context) =>
  LogStream.run<FilePlace>(context, (stream) =>
    context.engine.inWorkshop('log', ({ job }) => {
      const warn = (message: string): void => context.warn(new WakelineError('GAP', message));
      const file = new GrowingFile(context.settings.source, job.scratch, stream.stored?.place, warn);
      return readOn(context, file, stream).finally(() => file.close());
    }),
  );
