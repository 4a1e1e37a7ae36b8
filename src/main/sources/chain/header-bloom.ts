import { keccak_256 } from '@noble/hashes/sha3.js';

const BLOOM_BYTES = 256;
const BITS_PER_TERM = 3;
/** A busy block's bloom matches almost any address, and so says nothing. */
const MOST_FALSE_MATCHES = 0.05;

/** Whether a header's bloom gives good reason to expect logs: of these contracts, or else of any. */
export function promisesLogs(logsBloom: unknown, addresses: string[] | undefined): boolean {
  const bloom = Buffer.from(typeof logsBloom === 'string' ? logsBloom.slice(2) : '', 'hex');
  const setBits = bloom.reduce((sum, byte) => sum + byte.toString(2).replaceAll('0', '').length, 0);
  if (!addresses || setBits === 0) return setBits > 0;
  if (addresses.length * (setBits / (BLOOM_BYTES * 8)) ** BITS_PER_TERM > MOST_FALSE_MATCHES) return false;
  return addresses.some((address) => {
    const hash = Buffer.from(keccak_256(Buffer.from(address.slice(2), 'hex')));
    return [0, 2, 4].every((at) => {
      const bit = hash.readUInt16BE(at) % (BLOOM_BYTES * 8);
      return bloom[BLOOM_BYTES - 1 - (bit >> 3)] & (1 << (bit & 7));
    });
  });
}
