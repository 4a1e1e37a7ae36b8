import { asBuffer } from '../../engine/store/batch';

/** UTF-8 as text in which every line ends in LF. */
export function toText(bytes: Uint8Array): string {
  return withLf(asBuffer(bytes).toString());
}

function withLf(text: string): string {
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
  return !startsWithWord(cell) && cell.trim() === '';
}

/** A quick way to rule out padding and quotes. */
export function startsWithWord(cell: string): boolean {
  const first = cell.length > 0 ? cell.charCodeAt(0) : 0;
  return first > 0x22 && first < 0x7f;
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

/** Where the quoted cells of CSV open and close, in pairs. One that is left open runs to the end. */
export function quotedCells(text: string, separator: string): number[] {
  const quoted: number[] = [];
  for (let open = text.indexOf('"'); open >= 0; open = text.indexOf('"', open + 1)) {
    const before = text[open - 1] ?? separator;
    // A quote in the middle of a cell is an ordinary character.
    if (before !== separator && before !== '\n' && before !== '\r') continue;
    let close = text.indexOf('"', open + 1);
    while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
    if (close < 0) close = text.length;
    quoted.push(open, close);
    open = close;
  }
  return quoted;
}

/** CSV in which every row ends in LF. The line ends inside a quoted cell are part of its value. */
export function withLfRows(text: string, separator: string): string {
  let cr = text.indexOf('\r');
  if (cr < 0) return text;
  const quoted = quotedCells(text, separator);
  let [result, done] = ['', 0];
  for (let at = 0; at < quoted.length && cr >= 0; at += 2) {
    const [open, close] = [quoted[at], quoted[at + 1]];
    if (cr < open) cr = text.indexOf('\r', open);
    // After a stray quote, the lines are rows.
    const isCell = close < text.length && `${separator}\r\n `.includes(text[close + 1] ?? separator);
    if (cr < 0 || cr > close || !isCell) continue;
    result += withLf(text.slice(done, open)) + text.slice(open, close);
    done = close;
  }
  return result + withLf(text.slice(done));
}
