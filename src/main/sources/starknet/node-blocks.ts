import { WakelineError } from '../../../shared/errors';
import { isObject } from '../files/json-document';
import { Report } from '../files/report';
import type { Parsed } from '../parsed';
import { BlockWriter } from './block-writer';
import { whyDeclined } from './shapes';

/**
 * Makes a batch of the results of `starknet_getBlockWithReceipts`. A row's origin is input 0, and its line is the
 * position of its block in `results`, from 1. Anything but a sound, confirmed block is an error.
 */
export function parseNodeBlocks(results: readonly unknown[]): Parsed {
  const writer = new BlockWriter(0, new Report({ name: "The node's reply" }, false));
  results.forEach((block, at) => {
    if (!isObject(block)) throw new WakelineError('SOURCE', 'The node sent something other than a block.');
    const reason = whyDeclined(block);
    if (reason) throw new WakelineError('SOURCE', `The node sent ${reason}`);
    writer.write(block, at + 1);
  });
  return writer.finish();
}
