import { describeLag } from '../../shared/source-lag';
import type { SourceStatus } from '../../shared/sources';
import { sparseTable, table } from './table';

const stateOf = ({ state, phase }: SourceStatus): string => (state === 'running' ? phase : state);

export function sourcesView(sources: SourceStatus[]): string[] {
  return sparseTable(sources, {
    id: ({ id }) => id,
    dataset: ({ dataset }) => dataset,
    source: ({ source }) => source,
    state: stateOf,
    block: ({ block }) => block,
    events: ({ tally }) => tally?.events,
    lag: ({ lag }) => lag,
    'set aside': ({ tally }) => tally?.setAside || null,
    missed: ({ tally }) => tally?.missed || null,
    question: ({ question }) => question?.text,
    'last error': ({ lastError }) => lastError?.message,
  });
}

export function setAsideView(sources: SourceStatus[]): string[] {
  const rows = sources.flatMap(({ id, tally }) =>
    [
      ...(tally?.gaps ?? []).map(({ partition, from, to }) => ({
        where: `partition ${partition}, offsets ${from}..${to}`,
        reason: 'they expired before they were read.',
        text: '',
      })),
      ...(tally?.latestSetAside ?? []),
    ].map((row) => ({ id, ...row })),
  );
  return table(rows, {
    source: ({ id }) => id,
    where: ({ where }) => where,
    reason: ({ reason }) => reason,
    text: ({ text }) => text,
  });
}

export function progressLine(status: SourceStatus): string {
  const { block, tally } = status;
  const parts = [
    stateOf(status),
    block !== null && `block ${block}`,
    tally && `${tally.events} events`,
    tally?.setAside && `${tally.setAside} set aside`,
    tally?.missed && `${tally.missed} missed`,
    describeLag(status),
  ];
  return `${status.dataset}: ${parts.filter(Boolean).join(', ')}`;
}
