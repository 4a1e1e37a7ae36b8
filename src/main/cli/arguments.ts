import { Command, InvalidArgumentError, type ParseOptionsResult } from 'commander';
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

/** Takes `-type:Transfer` for a query, where commander would see an unknown option. */
export class QueryCommand extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    const { operands, unknown } = super.parseOptions(args);
    const rest = unknown.filter((arg) => arg !== '--');
    const options = rest.filter((arg) => arg.startsWith('--') || arg === '-h');
    return { operands: [...operands, ...rest.filter((arg) => !options.includes(arg))], unknown: options };
  }
}
