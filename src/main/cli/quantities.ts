import { InvalidArgumentError } from 'commander';
import { readDuration } from '../../shared/durations';
import { readSize } from '../../shared/sizes';

export function byteSize(text: string): number {
  const size = readSize(text);
  if (size === undefined) throw new InvalidArgumentError('It must be a size, such as 512MiB or 2GiB.');
  return size;
}

export function durationSeconds(text: string): number {
  // A bare 30 is more likely meant as days than as seconds, and a mistake here deletes events.
  const seconds = /[a-z]$/.test(text) ? readDuration(text) : undefined;
  if (seconds === undefined)
    throw new InvalidArgumentError('It must be a duration, such as 12h, 30d or 52w.');
  return Math.ceil(seconds);
}
