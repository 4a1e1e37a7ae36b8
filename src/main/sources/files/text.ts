import { asBuffer } from '../../engine/store/batch';

/** UTF-8 as text in which every line ends in LF. */
export function toText(bytes: Uint8Array): string {
  const text = asBuffer(bytes).toString();
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** `unscaled` / 10^`places`, exactly. */
export function decimalText(unscaled: bigint, places: number): string {
  if (places <= 0) return String(unscaled * 10n ** BigInt(-places));
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(places + 1, '0');
  const fraction = digits.slice(-places).replace(/0+$/, '');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -places)}${fraction && '.'}${fraction}`;
}

export function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

/** Gives the line of each of a rising series of positions in a text. */
export class LineCounter {
  private nextEnd: number;

  constructor(
    private readonly text: string,
    private line: number,
  ) {
    this.nextEnd = text.indexOf('\n');
  }

  lineAt(position: number): number {
    while (this.nextEnd >= 0 && this.nextEnd < position) {
      this.line++;
      this.nextEnd = this.text.indexOf('\n', this.nextEnd + 1);
    }
    return this.line;
  }
}
