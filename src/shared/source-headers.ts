import { WakelineError } from './errors';

/** Reads lines of `Name: value`. Its error quotes none, since a header may hold a key. */
export function parseHeaders(text = ''): Record<string, string> | undefined {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const headers = lines.map((line): [string, string] => {
    const match = /^([\w-]+):(.*)$/.exec(line.trim());
    if (!match) throw new WakelineError('BAD_REQUEST', 'Write a header as "Name: value".');
    return [match[1], match[2].trim()];
  });
  return headers.length > 0 ? Object.fromEntries(headers) : undefined;
}
