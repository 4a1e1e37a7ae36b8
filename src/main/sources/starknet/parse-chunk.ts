import { toOrigin } from '../../engine/store/batch';
import type { ParsedChunk } from '../chain-files';
import { errorAt, type Chunk } from '../files/chunk';
import { isObject, type JsonDocument, type JsonObject } from '../files/json-document';
import { readJsonValues } from '../files/json-values';
import { Report } from '../files/report';
import { BlockWriter } from './block-writer';
import { evidenceIn, extendRuns, type Run } from './evidence';
import { whyDeclined } from './shapes';

const FIX = "Import whole blocks, from starknet_getBlockWithReceipts or the feeder gateway's get_block.";

/** What a value is, given that it is no block. */
function describeOther(value: unknown): string {
  if (!isObject(value)) return `this is not a Starknet block. ${FIX}`;
  const error = isObject(value.error) ? value.error : 'code' in value ? value : undefined;
  if (error)
    return `this is an error reply (${JSON.stringify(error.message ?? error.code)}). Fetch the block again.`;
  if ('state_diff' in value)
    return 'this is a state update without its block. Fetch it with includeBlock=true.';
  return `this is ${'events' in value ? 'a list of events without their blocks' : 'not a Starknet block'}. ${FIX}`;
}

function isBlock(record: JsonObject): boolean {
  return (
    'transactions' in record &&
    ['parent_block_hash', 'new_root', 'sequencer_address'].some((key) => key in record)
  );
}

/** Turns one chunk of a file of Starknet blocks into a batch. Chunks can be parsed in any order, on any thread. */
export function parseChunk(chunk: Chunk, skipBadRows: boolean): ParsedChunk {
  if (chunk.format !== 'json') throw errorAt('BAD_FILE', chunk, 1, `the file is not JSON. ${FIX}`);
  const report = new Report(chunk, skipBadRows);
  const writer = new BlockWriter(chunk.input, report);
  const clues: Run[] = [];
  const others: { cause: string; line: number }[] = [];
  let hasBlocks = false;

  function readBlock(block: JsonObject, line: number): void {
    hasBlocks = true;
    const reason = whyDeclined(block);
    if (reason) return report.note(reason, line, () => `declined ${reason}`);
    if (!writer.write(block, line)) return;
    const number = Number(block.block_number);
    extendRuns(clues, {
      blocks: [number, number],
      origin: toOrigin(chunk.input, line),
      evidence: evidenceIn(block),
    });
  }

  function read(value: unknown, document: JsonDocument): void {
    if (Array.isArray(value)) return value.forEach((each) => read(each, document));
    const inner = isObject(value) && (value.result ?? value.block ?? value.response);
    if (isObject(value) && isBlock(value)) readBlock(value, document.lineOf(value));
    else if (inner && typeof inner === 'object') read(inner, document);
    else others.push({ cause: describeOther(value), line: document.lineOf(value) });
  }

  // An outline only repeats elements that came in chunks of their own.
  readJsonValues(chunk, {
    document: (document) => chunk.holds !== 'outline' && read(document.value, document),
    broken: (cause, line) => report.reject(cause, line),
  });
  if (chunk.holds === 'file' && !hasBlocks && others.length > 0)
    throw errorAt('BAD_FILE', chunk, others[0].line, others[0].cause);
  for (const { cause, line } of others) report.reject(cause, line);
  return { ...writer.finish(), clues };
}
