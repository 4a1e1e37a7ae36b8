import { InvalidArgumentError } from 'commander';
import type { Range } from '../../shared/ranges';

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function portNumber(text: string): number {
  if (wholeNumber(text) > 65_535) throw new InvalidArgumentError('It must be at most 65535.');
  return Number(text);
}

export function blockRange(text: string): Range {
  const ends = /^(\d+)\.\.(\d+)$/.exec(text);
  if (!ends) throw new InvalidArgumentError('Write it as FROM..TO, such as 100..199.');
  return [Number(ends[1]), Number(ends[2])];
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
