import { asBuffer } from '../../engine/store/batch';

/** UTF-8 as text in which every line ends in LF. */
export function toText(bytes: Uint8Array): string {
  const text = asBuffer(bytes).toString();
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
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
