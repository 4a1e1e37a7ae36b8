import type { EvmEvent } from '../../shared/evm';
import type { LogEvent } from '../../shared/log';
import { termText } from '../../shared/query/filter';
import type { DatasetSummary, Event } from '../../shared/replies';
import type { StarknetEvent } from '../../shared/starknet';

export type ChainEvent = EvmEvent | StarknetEvent;

export function isLogEvent(event: Event): event is LogEvent {
  return 'attributes' in event;
}

export function isDecoded(event: Event): event is EvmEvent {
  return 'args' in event && event.args !== undefined;
}

export function argumentNames(event: Event): string[] {
  return isDecoded(event) ? Object.keys(event.args!) : [];
}

export function indexOf(event: ChainEvent): number {
  return 'logIndex' in event ? event.logIndex : event.eventIndex;
}

/** Selects the one event with this id. */
export function queryOfEvent({ kind }: DatasetSummary, id: string): string {
  if (kind === 'log') return termText('id', id);
  const fields = ['block', 'txIndex', kind === 'evm' ? 'logIndex' : 'eventIndex'];
  return fields.map((field, place) => termText(field, id.split('-')[place] ?? '')).join(' ');
}
