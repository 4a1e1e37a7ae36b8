// LevelDB's checksum, a masked CRC-32C, eight bytes at a time. Node has only the plain CRC-32.
const TABLE = new Int32Array(8 * 256);
for (let byte = 0; byte < 256; byte++) {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
  TABLE[byte] = crc;
}
for (let at = 256; at < TABLE.length; at++)
  TABLE[at] = (TABLE[at - 256] >>> 8) ^ TABLE[TABLE[at - 256] & 255];

export function checksumOf(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = -1;
  let at = 0;
  for (; at + 8 <= bytes.length; at += 8) {
    const low = crc ^ words.getInt32(at, true);
    const high = words.getInt32(at + 4, true);
    crc =
      TABLE[0x700 + (low & 255)] ^
      TABLE[0x600 + ((low >>> 8) & 255)] ^
      TABLE[0x500 + ((low >>> 16) & 255)] ^
      TABLE[0x400 + (low >>> 24)] ^
      TABLE[0x300 + (high & 255)] ^
      TABLE[0x200 + ((high >>> 8) & 255)] ^
      TABLE[0x100 + ((high >>> 16) & 255)] ^
      TABLE[high >>> 24];
  }
  for (; at < bytes.length; at++) crc = (crc >>> 8) ^ TABLE[(crc ^ bytes[at]) & 255];
  crc = ~crc;
  return (((crc >>> 15) | (crc << 17)) + 0xa282ead8) >>> 0;
}
