import { quoted } from '../../shared/query/filter';

/** The term that ends at the caret, as far as it is typed. */
export interface Typing {
  /** Where the term starts in the text. */
  start: number;
  /** Known once its colon is typed. */
  field?: string;
  /** Of the value, or else of the field's name. */
  prefix: string;
}

/** Quoted text, closed or not, and other characters, up to a space or bracket. */
const TERM = /(?:"(?:[^"\\]|\\.?)*"?|[^\s()"])+/gs;

export function typingAt(text: string, caret: number, fields: readonly string[]): Typing {
  const last = [...text.slice(0, caret).matchAll(TERM)].at(-1);
  const term = last && last.index + last[0].length === caret ? last[0].replace(/^-+/, '') : '';
  const start = caret - term.length;
  const unquoted = (part: string) => part.replace(/^"|(?<!\\)"$/g, '').replace(/\\(["\\])/g, '$1');
  for (const field of ['has', ...fields].sort((a, b) => b.length - a.length)) {
    const name = [field, quoted(field)].find((spelling) => term.startsWith(`${spelling}:`));
    if (name) return { start, field, prefix: unquoted(term.slice(name.length + 1)) };
  }
  return { start, prefix: unquoted(term) };
}

/** Those that start with `sought`, then those that hold it, in any letter case. */
export function matching<T>(items: readonly T[], sought: string, textOf: (item: T) => string): T[] {
  const place = (item: T) => textOf(item).toLowerCase().indexOf(sought.toLowerCase());
  return [...items.filter((item) => place(item) === 0), ...items.filter((item) => place(item) > 0)];
}
