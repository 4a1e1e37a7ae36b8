import type { ReactNode } from 'react';
import { NoEvents } from '../dataset/NoEvents';
import type { Selection } from '../dataset/selection';
import { EventList } from './EventList';

export function EventsView(selection: Selection): ReactNode {
  return <EventList {...selection} whenEmpty={(partial) => <NoEvents {...selection} partial={partial} />} />;
}
