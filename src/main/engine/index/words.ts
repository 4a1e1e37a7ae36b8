import { fingerprint } from '../store/fingerprint';

// Both patterns ignore case, so that they agree on what a letter is.
const LETTER = '[\\p{L}\\p{N}]';
const WORD = new RegExp(`${LETTER}+`, 'giu');

/** Tests for these words, whole and in a row, in any letter case. */
export function wordsTest(words: string): (text: string) => boolean {
  const literal = words
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  const pattern = new RegExp(`(?<!${LETTER})${literal}(?!${LETTER})`, 'iu');
  return (text) => literal !== '' && pattern.test(text);
}

/** A text that passes `wordsTest(words)` has every fingerprint that `words` has. */
export function wordPrints(text: string): number[] {
  const words = new Set<string>();
  for (let match; (match = WORD.exec(text));) words.add(match[0]);
  // Down and then up, which joins all that a pattern takes as one letter, such as the three sigmas.
  return Array.from(words, (word) => fingerprint(Buffer.from(word.toLowerCase().toUpperCase())));
}
