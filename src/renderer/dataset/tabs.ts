import {
  ChartBarBig,
  ChartColumnStacked,
  Route,
  Rows3,
  Timer,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import { lazy, type ComponentType } from 'react';
import { EventsView } from '../events/EventsView';
import type { DatasetTab } from '../routes';
import type { Selection } from './selection';

interface Tab {
  title: string;
  Icon: LucideIcon;
  View: ComponentType<Selection>;
  /** It shows cases, and so leaves out events that are in none. */
  byCase?: boolean;
}

// The chart libraries are most of the page's code, and the first screen needs none of it.
export const TABS: Record<DatasetTab, Tab> = {
  events: { title: 'Events', Icon: Rows3, View: EventsView },
  days: { title: 'Events per day', Icon: ChartColumnStacked, View: lazy(() => import('../days/DaysView')) },
  graph: { title: 'Map', Icon: Workflow, View: lazy(() => import('../graph/GraphView')), byCase: true },
  relations: {
    title: 'Top relations',
    Icon: ChartBarBig,
    View: lazy(() => import('../relations/RelationsView')),
    byCase: true,
  },
  variants: {
    title: 'Variants',
    Icon: Route,
    View: lazy(() => import('../variants/VariantsView')),
    byCase: true,
  },
  cases: { title: 'Cases', Icon: Timer, View: lazy(() => import('../cases/CasesView')), byCase: true },
};
