import type { UseQueryOptions } from '@tanstack/react-query';
import {
  ChartBarBig,
  ChartColumnStacked,
  Route,
  Rows3,
  Timer,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { EventsView } from '../events/EventsView';
import type { DatasetTab } from '../routes';
import type { Selection } from './selection';

interface Tab {
  title: string;
  Icon: LucideIcon;
  load: () => Promise<{ default: ComponentType<Selection> }>;
  /** It shows cases, and so leaves out events that are in none. */
  byCase?: boolean;
}

// The chart libraries are most of the page's code, and the first screen needs none of it.
export const TABS: Record<DatasetTab, Tab> = {
  events: { title: 'Events', Icon: Rows3, load: () => Promise.resolve({ default: EventsView }) },
  days: { title: 'Events per day', Icon: ChartColumnStacked, load: () => import('../days/DaysView') },
  graph: { title: 'Map', Icon: Workflow, load: () => import('../graph/GraphView'), byCase: true },
  relations: {
    title: 'Top relations',
    Icon: ChartBarBig,
    load: () => import('../relations/RelationsView'),
    byCase: true,
  },
  variants: {
    title: 'Variants',
    Icon: Route,
    load: () => import('../variants/VariantsView'),
    byCase: true,
  },
  cases: { title: 'Cases', Icon: Timer, load: () => import('../cases/CasesView'), byCase: true },
};

/** A view's code. React would hold a lazy component back for up to 300 ms once its fallback has shown. */
export function viewQuery(tab: DatasetTab): UseQueryOptions<ComponentType<Selection>> {
  return {
    queryKey: ['view', tab],
    queryFn: async () => (await TABS[tab].load()).default,
    gcTime: Infinity,
  };
}
