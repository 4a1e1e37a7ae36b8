// JSON-RPC records made from small numbers, so that a test can name any value.
export const word = (n: number) => `0x${n.toString(16).padStart(64, '0')}`;
export const address = (n: number) => `0x${n.toString(16).padStart(40, '0')}`;
export const blockHash = (block: number) => word(0xb00000000 + block);
export const transactionHash = (block: number, index: number) => word(0xc00000000 + block * 1000 + index);

export const header = (block: number, more = {}) => ({
  number: block,
  hash: blockHash(block),
  parentHash: blockHash(block - 1),
  timestamp: 1_700_000_000 + block * 3600,
  ...more,
});

export const log = (block: number, logIndex: number, more = {}) => ({
  blockNumber: block,
  blockHash: blockHash(block),
  transactionIndex: logIndex >> 1,
  transactionHash: transactionHash(block, logIndex >> 1),
  logIndex,
  address: address(1),
  topics: [word(7)],
  data: '0x01',
  ...more,
});

export const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));
