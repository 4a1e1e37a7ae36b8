export const hex = (value: number, digits = 1) => `0x${value.toString(16).padStart(digits, '0')}`;

/** A bare log as `eth_getLogs` gives it, with no time. Its transaction hash is `hex(block + 1000, 64)`. */
export const logLine = (block: number) =>
  JSON.stringify({
    address: hex(0xabc, 40),
    topics: [hex(0xdef, 64)],
    data: '0x',
    blockNumber: hex(block),
    blockHash: hex(block, 64),
    transactionHash: hex(block + 1000, 64),
    transactionIndex: '0x7',
    logIndex: '0x0',
  });
