import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readChunks } from '../../src/main/sources/files/chunks';
import { listInputs } from '../../src/main/sources/files/inputs';
import { TestStore } from '../support/store';
import { log, logs, ndjson, reply, rowsOf } from './records';
import { read, save, scratch } from './support';

describe('listInputs', () => {
  it('walks folders in name order, without hidden files or loops', async () => {
    const folder = join(scratch, 'folder');
    mkdirSync(join(folder, 'b'), { recursive: true });
    for (const name of ['a10', 'a9', '.hidden', 'b/c']) save('x', `folder/${name}`);
    symlinkSync(folder, join(folder, 'b', 'loop'), 'junction');
    const inputs = await listInputs([{ path: folder, name: 'up' }, save('xyz', 'named')]);
    expect(inputs.map(({ index, name, size, inFolder }) => [index, name, size, inFolder])).toEqual([
      [0, join('up', 'a9'), 1, true],
      [1, join('up', 'a10'), 1, true],
      [2, join('up', 'b', 'c'), 1, true],
      [3, join(scratch, 'named'), 3, false],
    ]);
  });

  it('opens nothing in a store, whose lock that would end', async () => {
    const store = await TestStore.open();
    try {
      expect(await listInputs([store.directory])).toEqual([]);
    } finally {
      await store.remove();
    }
  });

  it('names a path that does not exist', async () => {
    await expect(listInputs([{ path: join(scratch, 'none'), name: 'none' }])).rejects.toMatchObject({
      code: 'BAD_FILE',
      message: expect.stringContaining('none: there is no such file'),
    });
  });
});

describe('readChunks', () => {
  const many = Array.from({ length: 2000 }, (_, index) => log(7, 0, index));

  it.each([
    ['lines', ndjson(many)],
    ['one reply on one line', JSON.stringify(reply(many))],
    ['gzip', gzipSync(ndjson(many))],
  ])('keeps chunks small and reports progress: %s', async (_, content) => {
    const [input] = await listInputs([save(content)]);
    const options = { chunkBytes: 10_000, scratch, signal: new AbortController().signal };
    const progress: number[] = [];
    for await (const { chunk, bytesRead } of readChunks(input, options)) {
      expect('bytes' in chunk && chunk.bytes.length).toBeLessThanOrEqual(10_000);
      progress.push(bytesRead);
    }
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(input.size);
  });

  it('stops when cancelled', async () => {
    const [input] = await listInputs([save(ndjson(many))]);
    const controller = new AbortController();
    const chunks = readChunks(input, { chunkBytes: 1000, scratch, signal: controller.signal });
    await chunks.next();
    controller.abort();
    await expect(chunks.next()).rejects.toMatchObject({ name: 'AbortError' });
  });

  it('reads gzip files that were joined', async () => {
    const parts = [logs.slice(0, 5), logs.slice(5)].map((part) => gzipSync(ndjson(part)));
    expect((await read(Buffer.concat(parts))).rows).toEqual(rowsOf(logs));
  });

  it('reads UTF-16', async () => {
    expect((await read(Buffer.from(`\uFEFF${ndjson(logs)}`, 'utf16le'))).rows).toEqual(rowsOf(logs));
  });

  it.each([
    ['BAD_FILE', 'is empty', ' \n'],
    ['BAD_FILE', 'is empty', gzipSync('')],
    ['BAD_FILE', 'no table with a header row', 'Some notes\non two lines\n'],
    ['BAD_FILE', 'a comment or code fence stands above', `// pool logs\n${ndjson(logs)}`],
    ['BAD_FILE', 'UTF-16 with no byte order mark', Buffer.from(ndjson(logs), 'utf16le')],
    ['BAD_ROW', 'gzip data is cut short', gzipSync(ndjson(logs)).subarray(0, -30)],
  ])('%s: %s', async (code, cause, content) => {
    await expect(read(content)).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });
  });
});
