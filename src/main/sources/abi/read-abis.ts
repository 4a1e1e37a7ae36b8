import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { parse, relative } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { areAbis, HEAD_BYTES, mayHoldAbi, startsAsAbi, type FileHead } from '../../../shared/abi-files';
import { markedEncoding } from '../../../shared/encodings';
import { reasonOf, WakelineError } from '../../../shared/errors';
import type { Request } from '../../../shared/requests';
import { listInputs, type Input } from '../files/inputs';
import { parseAbis, type ParsedAbi } from './parse-abi';

const MOST_FILE_BYTES = 64 * 1024 * 1024;
const LIBRARY = /^(lib|node_modules|npm|dependencies|test|script|hardhat)\/|^@/;

type Paths = Request<'areAbis'>['paths'];

const unicodeText = (bytes: Buffer): string => new TextDecoder(markedEncoding(bytes)).decode(bytes);

/** With each file of a folder named from that folder on, since what lies above it says nothing about it. */
async function listFiles(paths: Paths): Promise<(Input & FileHead)[]> {
  const files: (Input & FileHead)[] = [];
  for (const given of paths) {
    const root = typeof given === 'string' ? given : given.path;
    for (const input of await listInputs([given])) {
      const name = input.path === root ? input.name : relative(root, input.path);
      files.push({
        ...input,
        name,
        head: () => buffer(createReadStream(input.path, { end: HEAD_BYTES })).then(unicodeText),
      });
    }
  }
  return files;
}

export async function pathsAreAbis(paths: Paths): Promise<boolean> {
  return areAbis(await listFiles(paths));
}

/** A file called `abi.json` goes by its folder. */
function nameOf(path: string, name: string): string {
  const stem = parse(name).name.replace(/\.abi$/, '');
  return (
    (/^abi$/i.test(stem) && parse(parse(parse(path).base === parse(name).base ? path : name).dir).base) ||
    stem
  );
}

async function readOne({ path, name, size }: Input): Promise<ParsedAbi[]> {
  try {
    if (size > MOST_FILE_BYTES) throw new Error('An ABI file has at most 64 MiB.');
    const parsed = parseAbis(unicodeText(await readFile(path)));
    return parsed.map((abi) => ({ ...abi, name: abi.name ?? nameOf(path, name) }));
  } catch (error) {
    throw new WakelineError('BAD_FILE', `${name}: ${reasonOf(error)}`);
  }
}

/** A project's own contracts come before those of its libraries and tests, so that their argument names win. */
export async function readAbis(paths: Paths, signal: AbortSignal): Promise<ParsedAbi[]> {
  const abis: ParsedAbi[] = [];
  for (const file of await listFiles(paths)) {
    signal.throwIfAborted();
    if (file.inFolder && !(mayHoldAbi(file.name) && startsAsAbi(await file.head()))) continue;
    const read = await readOne(file);
    if (!file.inFolder && read.length === 0)
      throw new WakelineError('BAD_FILE', `${file.name}: holds no ABI.`);
    for (const abi of read) if (!abi.source?.includes('forge-std/')) abis.push(abi);
  }
  const isLibrary = ({ source = '' }: ParsedAbi): number => Number(LIBRARY.test(source));
  return abis.sort((a, b) => isLibrary(a) - isLibrary(b));
}
