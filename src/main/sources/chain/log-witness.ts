// A server that lags, has pruned its receipts or caps its replies may answer eth_getLogs with too few logs and no error.
// So a call also asks for a contract that is known to have a log at the end of the range, and the reply must show it.
import { isObject, type JsonObject } from '../files/json-document';
import { lacks } from './chain-source';
import { promisesLogs } from './header-bloom';
import { needed, type Block, type NodeBlocks } from './node-blocks';
import { numbersIn, toObjects } from './replies';
import { RpcError } from './rpc-error';

const GROWTH = 4;

export interface Witness {
  block: number;
  address: string;
}

/** In the newest block with logs from `first` to `last`. It is one of the `followed` if it can be, which costs nothing. */
export async function findWitness(
  blocks: NodeBlocks,
  first: number,
  last: Block,
  followed: string[],
): Promise<Witness | undefined> {
  const block = await newestWithLogs(blocks, first, last);
  if (!block) return undefined;
  const counts = new Map<string, number>();
  for (const log of await logsOf(blocks, block)) {
    const address = String(log.address).toLowerCase();
    counts.set(address, (counts.get(address) ?? 0) + 1);
  }
  const quietest = [...counts].sort((a, b) => a[1] - b[1]).at(0)?.[0];
  const address = followed.find((each) => counts.has(each)) ?? quietest;
  return address === undefined ? undefined : { block: block.header.number, address };
}

async function newestWithLogs(blocks: NodeBlocks, first: number, last: Block): Promise<Block | undefined> {
  for (let some = [last]; ;) {
    const found = some.findLast(({ json }) => promisesLogs(json.logsBloom, undefined));
    const { number } = some[0].header;
    if (found || number <= first) return found;
    some = await blocks.all(numbersIn([Math.max(first, number - some.length * GROWTH), number - 1]), false);
  }
}

/** By its hash, which a server that lacks the block cannot take for another. None if the node refuses both ways. */
async function logsOf({ rpc }: NodeBlocks, { header, json }: Block): Promise<JsonObject[]> {
  const logs = await rpc.settleOne('eth_getLogs', { blockHash: header.hash });
  if (Array.isArray(logs) && logs.length > 0) return toObjects(logs, 'logs');
  const outcome = await rpc.settleOne('eth_getBlockReceipts', header.hash);
  if (
    outcome instanceof RpcError &&
    (outcome.isRefusal || outcome.isTooLarge || outcome.httpStatus === 403)
  ) {
    if (logs instanceof RpcError && logs.trouble === 'behind') throw lacks(header.number);
    return [];
  }
  const receipts = toObjects(needed(outcome, header.number), 'receipts');
  if (receipts.length === 0 && Array.isArray(json.transactions) && json.transactions.length > 0)
    throw lacks(header.number);
  return receipts.flatMap((receipt) => (Array.isArray(receipt.logs) ? receipt.logs.filter(isObject) : []));
}
