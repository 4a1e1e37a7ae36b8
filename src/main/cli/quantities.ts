import bytes from 'bytes';
import { InvalidArgumentError } from 'commander';
import { readDuration } from '../../shared/durations';

/** KB, MB and GB count in 1024s, as KiB, MiB and GiB do. */
export function byteSize(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) *(?:([kmgt])i?)?b?$/i.exec(text) ?? [];
  const size = amount ? bytes.parse(`${amount}${unit}b`) : null;
  if (size === null) throw new InvalidArgumentError('It must be a size, such as 512MiB or 2GiB.');
  return size;
}

export function describeSize(size: number): string {
  return (bytes.format(size, { unitSeparator: ' ' }) ?? '').replace(/(?<=[KMGT])B$/, 'iB');
}

export function durationSeconds(text: string): number {
  // A bare 30 is more likely meant as days than as seconds, and a mistake here deletes events.
  const seconds = /[a-z]$/.test(text) ? readDuration(text) : undefined;
  if (seconds === undefined)
    throw new InvalidArgumentError('It must be a duration, such as 12h, 30d or 52w.');
  return Math.ceil(seconds);
}
