import type { SourceKind, SourceStatus } from './sources';

const UNITS: Record<SourceKind, string> = { chain: 'block', kafka: 'message', file: 'byte', random: 'event' };

/** Empty if the source is not known to be behind. */
export function describeLag({ kind, lag }: SourceStatus): string {
  return lag ? `${lag.toLocaleString('en-US')} ${UNITS[kind]}${lag === 1 ? '' : 's'} behind` : '';
}
