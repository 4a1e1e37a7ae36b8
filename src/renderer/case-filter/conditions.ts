import { termText } from '../../shared/query/filter';
import { activityTest, orderTest, rangeTerm, variantTest } from '../dataset/terms';

/** What the form's inputs hold. Each condition reads its own. */
export interface Draft {
  first: string;
  second: string;
  field: string;
  value: string;
  /** The type ids, as JSON. */
  variant: string;
  from: string;
  to: string;
  unit: string;
}

export interface Condition {
  /** Completes "cases that …". */
  title: string;
  inputs: 'activity' | 'pair' | 'value' | 'variant' | 'duration' | 'count' | 'days';
  term: (draft: Draft) => string;
}

const activity = (title: string, test: 'with' | 'starts' | 'ends'): Condition => ({
  title,
  inputs: 'activity',
  term: ({ first }) => activityTest(test, first),
});
const pair = (title: string, test: 'follows' | 'eventually'): Condition => ({
  title,
  inputs: 'pair',
  term: ({ first, second }) => orderTest(test, first, second),
});
const range = (title: string, inputs: 'count' | 'days', field: string): Condition => ({
  title,
  inputs,
  term: ({ from, to }) => rangeTerm(field, from, to),
});

export const CONDITIONS: Condition[] = [
  activity('have an activity', 'with'),
  {
    title: 'have a value in a field',
    inputs: 'value',
    term: ({ field, value }) => `with(${termText(field, value)})`,
  },
  activity('start with', 'starts'),
  activity('end with', 'ends'),
  pair('have A directly followed by B', 'follows'),
  pair('have A eventually followed by B', 'eventually'),
  {
    title: 'follow a variant',
    inputs: 'variant',
    term: ({ variant }) => variantTest(JSON.parse(variant) as string[]),
  },
  {
    title: 'have a duration of',
    inputs: 'duration',
    term: ({ from, to, unit }) => rangeTerm('case.duration', from && from + unit, to && to + unit),
  },
  range('have a number of events', 'count', 'case.events'),
  range('started in a period', 'days', 'case.start'),
  range('were completed in a period', 'days', 'case.end'),
  range('are contained in a period', 'days', 'case.within'),
  range('intersect a period', 'days', 'case.during'),
];
