import { readChunks, sniff, type SniffOptions } from '../files/chunks';
import type { Input } from '../files/inputs';
import { plainName, recordKind } from './record-kind';

const SAMPLE_BYTES = 64 * 1024;
const JSON_KEY = /"([^"\\]{1,64})"\s*:/g;
/** All that a reply with no rows may have. */
const REPLY_KEYS = ['jsonrpc', 'id', 'result', 'error', 'code', 'status', 'message', 'rows'];
/** An event log may have a hash or a block number too, so beside these only raw logs count as chain data. */
const LOG_MARKS = ['caseconceptname', 'caseid', 'case'];

/** Whether a file starts like chain data, raw or decoded, going by the names of its fields. */
export async function looksLikeChain(input: Input, scope: SniffOptions): Promise<boolean> {
  const file = await sniff(input, scope);
  if (file.format === 'json') {
    const keys = [
      ...new Set(Array.from(file.sample.toString('latin1').matchAll(JSON_KEY), ([, key]) => key)),
    ];
    return keys.includes('jsonrpc') || keys.every((key) => REPLY_KEYS.includes(key)) || hasChainNames(keys);
  }
  if (file.format === 'xes') return false;
  for await (const { chunk } of readChunks(input, { ...scope, chunkBytes: SAMPLE_BYTES })) {
    if (chunk.format === 'csv' || chunk.format === 'xlsx') return hasChainNames(chunk.header);
    if (chunk.format === 'arrow')
      return hasChainNames((await import('../files/arrow-rows')).arrowHeader(chunk));
    if (chunk.format === 'parquet')
      return hasChainNames((await import('../files/parquet-rows')).parquetHeader(chunk));
  }
  return false;
}

function hasChainNames(names: string[]): boolean {
  // Only a log's export has this column, whatever else it holds.
  if (names.includes('wakeline:id')) return false;
  const kind = recordKind(names);
  return names.some((name) => LOG_MARKS.includes(plainName(name))) ? kind === 'log' : kind !== 'foreign';
}
