const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;

/** A spreadsheet's count of days as milliseconds since 1970, which is as fine as such a count is. */
export function millisOfSerial(serial: number): number {
  return Math.round((serial - SERIAL_OF_1970) * DAY_MS);
}
