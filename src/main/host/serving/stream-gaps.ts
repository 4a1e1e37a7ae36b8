import { WakelineError } from '../../../shared/errors';
import { subtract, unite, type Range } from '../../../shared/ranges';
import { EVERYTHING, type Predicate } from '../../engine/query/predicate';
import { sieveFor } from '../../engine/query/sieve';
import { rowNumbers } from '../../engine/store/row-numbers';
import { BLOCKS, TRANSACTIONS } from '../../kinds/evm/schema';
import { nameBlocks } from './chain-bounds';
import { windowsOf } from './chain-order';
import { findLogGaps } from './log-gaps';
import type { Reading } from './open-replies';
import type { Wanted } from './stream-requests';

/** Only a scan finds transactions that cannot be tested, so a reply that tests some covers no more windows. */
const TESTED_WINDOWS = 3;

async function blocksWith(
  { version, pace }: Reading,
  transactions: Predicate,
  range: Range,
): Promise<Range[]> {
  const blocks: Range[] = [];
  for (const segment of version.segmentsIn(...range)) {
    const rows = sieveFor(
      transactions,
      segment,
      TRANSACTIONS,
    )(rowNumbers(segment.rowsOfGroups(TRANSACTIONS, [range])));
    const reader = segment.open();
    for (const block of new Set(reader.keys[BLOCKS].gather(reader.ancestors(TRANSACTIONS, rows, BLOCKS))))
      blocks.push([block, block]);
    if (pace.isDue()) await pace.rest();
  }
  return unite(blocks);
}

/** The blocks before the first in which something that is wanted could be missing. An error if there are none. */
export async function coveredStart(
  reading: Reading,
  wanted: Wanted,
  includeAllBlocks: boolean,
  [from, to]: Range,
): Promise<Range> {
  const { version } = reading;
  const stopBefore = (what: string, [gap]: Range[]): void => {
    if (gap?.[0] === from) {
      const lack = `the ${what} that this query asks for in ${nameBlocks([gap])}`;
      throw new WakelineError('GAP', `"${version.record.name}" lacks ${lack}.`);
    }
    if (gap) to = gap[0] - 1;
  };
  const incomplete = (table: number): Range[] => subtract([[from, to]], version.complete(table));
  const logs = (wanted.logsWithSiblings ?? wanted.transactionsWithLogs) ? EVERYTHING : wanted.logs;

  if (includeAllBlocks) stopBefore('headers', incomplete(BLOCKS));
  if (logs) stopBefore('logs', await findLogGaps({ ...reading, predicate: logs }, [from, to]));
  if (wanted.transactions) stopBefore('transactions', incomplete(TRANSACTIONS));
  if (wanted.untestable) {
    to = [...windowsOf(version, [from, to])].at(TESTED_WINDOWS - 1)?.[1] ?? to;
    stopBefore('fields of transactions', await blocksWith(reading, wanted.untestable, [from, to]));
  }
  return [from, to];
}
