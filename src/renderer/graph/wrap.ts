import { clip } from '../format';

const LINE_LENGTH = { least: 16, most: 36 };
const MAX_LINES = 4;

/** A name in a few lines of even length, broken between words where it has any. */
export function wrap(name: string): string[] {
  const length = Math.min(LINE_LENGTH.most, Math.max(LINE_LENGTH.least, Math.ceil(name.length / 2.4)));
  const words = name.match(new RegExp(`\\S{1,${LINE_LENGTH.most}}`, 'gu')) ?? [''];
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= length)
      lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  if (lines.length <= MAX_LINES) return lines;
  return [...lines.slice(0, MAX_LINES - 1), clip(lines.slice(MAX_LINES - 1).join(' '), LINE_LENGTH.most)];
}
