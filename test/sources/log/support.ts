import { basename } from 'node:path';
import { expect } from 'vitest';
import { settingsFor } from '../../../src/main/engine/store/settings';
import { Workshop, type Runner } from '../../../src/main/engine/workshop';
import type { logTasks } from '../../../src/main/host/log-tasks';
import { stageLogFiles } from '../../../src/main/host/stage-log-files';
import type { Tasks } from '../../../src/main/host/tasks';
import { readingsOf } from '../../../src/main/kinds/log/attributes';
import { bytesAt, type Coded } from '../../../src/main/engine/store/batch';
import type { LogRows } from '../../../src/main/kinds/log/log-rows';
import { listInputs } from '../../../src/main/sources/files/inputs';
import { fitFormats, parseLogChunk } from '../../../src/main/sources/log/parse-chunk';
import { isoText } from '../../../src/main/sources/log/time-reader';
import type { Request } from '../../../src/shared/requests';
import { save, scratch } from '../support';

export type Event = Record<string, string>;
export type Options = Partial<Request<'import'>> & { chunkBytes?: number };
type InputOf<Task extends keyof typeof logTasks> = Parameters<(typeof logTasks)[Task]>[1];

export const { signal } = new AbortController();
export const inputsOf = (...paths: string[]) =>
  listInputs(paths.map((path) => ({ path, name: basename(path) })));

export const readLog = (content: string | Uint8Array, options?: Options) =>
  readPaths([save(content)], options);
export const eventsOf = async (content: string | Uint8Array, options?: Options) =>
  (await readLog(content, options)).events;

/** Runs the real staging up to the store's door, with chunks that cross a thread boundary. */
export async function readPaths(paths: string[], { chunkBytes = 2 ** 22, ...options }: Options = {}) {
  const chunks: { rows: LogRows; firstSequence: number }[] = [];
  const runner: Runner = async (call, transfer) => {
    const input: unknown = structuredClone(call.input, { transfer });
    if (call.task === 'fitTimeFormats') {
      const { chunk, mapping, role, formats } = input as InputOf<'fitTimeFormats'>;
      return fitFormats(chunk, mapping, role, formats);
    }
    const { chunk, reading, firstSequence } = input as InputOf<'stageLogChunk'>;
    const { rows, notices } = await parseLogChunk(chunk, reading);
    chunks.push({ rows, firstSequence });
    const attributes = Array.from(rows.attributes, ([name, column]) => [name, readingsOf(column)]);
    return { staged: rows.length > 0 ? { attributes } : undefined, notices };
  };
  const settings = { ...settingsFor(), chunkBytes };
  const workshop = new Workshop<Tasks>(runner, { kind: 'log', settings, directory: scratch, scratch });
  const request = { dataset: 'log', paths, zone: 'UTC', skipBadRows: false, ...options };
  const { files, notices } = await stageLogFiles(workshop, await inputsOf(...paths), request, 0, {
    signal,
    report() {},
  });
  chunks.sort((a, b) => a.firstSequence - b.firstSequence);
  const attributes = chunks.flatMap(({ rows }) => [...rows.attributes]);
  const textNames = [...new Set(attributes.flatMap(([name, { isText }]) => (isText ? [name] : [])))];
  return {
    events: chunks.flatMap(({ rows }) => toEvents(rows)),
    chunks: chunks.length,
    textNames,
    files,
    notices,
  };
}

/** An attribute named like a role comes after `attr.`. */
function toEvents(rows: LogRows): Event[] {
  return Array.from({ length: rows.length }, (_, row) => {
    const at = ({ codes, values }: Coded) => String(bytesAt(values, codes[row] - 1));
    const time = `${isoText(rows.seconds[row], rows.nanos[row])}Z`;
    const event: Event = { case: at(rows.cases), activity: at(rows.activities), time };
    const start = rows.starts?.[row] ?? NaN;
    if (!Number.isNaN(start)) event.start = new Date(Math.round(start * 1000)).toISOString();
    for (const [name, column] of rows.attributes) {
      if (column.codes[row]) event[name in event ? `attr.${name}` : name] = at(column);
    }
    return event;
  });
}

export async function expectRefusal(
  reading: Promise<unknown>,
  code: string,
  text: string,
  choices?: string[],
) {
  await expect(reading).rejects.toMatchObject({
    code,
    message: expect.stringContaining(text),
    ...(choices && { choices }),
  });
}

export const csv = (rows: unknown[][], separator = ',') =>
  rows.map((row) => `${row.join(separator)}\n`).join('');

export const EVENTS: Event[] = Array.from({ length: 300 }, (_, index) => ({
  case: ['NA', '007', '7', '22798918583702877052046098697928470167414'][(index >> 2) % 4],
  activity: ['Open', 'Prüfen €', 'Close'][index % 3],
  time: new Date(Date.UTC(2024, 0, 5, index, 0, 1, index)).toISOString(),
  ...(index % 2 ? { owner: `user ${index % 7}` } : {}),
}));
export const HEADER = ['case', 'activity', 'time', 'owner'];
export const TABLE = [HEADER, ...EVENTS.map((event) => HEADER.map((name) => event[name] ?? ''))];
