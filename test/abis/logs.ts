import { encodeAbiParameters, encodeEventTopics, parseAbiItem, type AbiEvent } from 'viem';
import { log } from '../support/records';

export const TRANSFER = 'Transfer(address indexed from, address indexed to, uint256 value)';

/** A log's topics and data, as viem encodes them. */
export function encoded(signature: string, values: unknown[]) {
  const event = parseAbiItem(`event ${signature}` as string) as AbiEvent;
  const pick = <T>(all: readonly T[], indexed: boolean) =>
    all.filter((_, at) => !!event.inputs[at].indexed === indexed);
  const unnamed = { ...event, inputs: event.inputs.map((input) => ({ ...input, name: undefined })) };
  return {
    topics: encodeEventTopics({ abi: [unnamed], args: pick(values, true) }) as string[],
    data: encodeAbiParameters(pick(event.inputs, false), pick(values, false)) as string,
  };
}

/** Ten to a block, in the order given. */
export const inBlocks = (logs: object[]) =>
  logs.map((more, at) => log(1 + Math.floor(at / 10), at % 10, more));
