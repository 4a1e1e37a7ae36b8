// A small order-handling process, with a choice, a loop and an early end.

const OPEN_ORDERS = 25;
const START = 'Receive order';
const REGIONS = ['North', 'East', 'South', 'West'];

/** For each activity, who does it and what follows with which chance. Where nothing follows, the order ends. */
const PROCESS: Record<string, { team: string; next: Record<string, number> }> = {
  [START]: { team: 'Sales', next: { 'Check credit': 0.8, 'Pick items': 0.2 } },
  'Check credit': {
    team: 'Finance',
    next: { 'Pick items': 0.75, 'Ask for details': 0.17, 'Reject order': 0.08 },
  },
  'Ask for details': { team: 'Sales', next: { 'Check credit': 0.85, 'Reject order': 0.15 } },
  'Reject order': { team: 'Sales', next: {} },
  'Pick items': { team: 'Warehouse', next: { 'Ship order': 1 } },
  'Ship order': { team: 'Warehouse', next: { 'Send invoice': 1 } },
  'Send invoice': { team: 'Finance', next: { 'Receive payment': 0.8, 'Send reminder': 0.2 } },
  'Send reminder': { team: 'Finance', next: { 'Receive payment': 0.7, 'Send reminder': 0.3 } },
  'Receive payment': { team: 'Finance', next: {} },
};

/** All that the process needs to go on. */
export interface Orders {
  begun: number;
  open: { id: number; next: string; amount: number }[];
}

function pickNext(activity: string): string | undefined {
  const options = Object.entries(PROCESS[activity].next);
  let roll = Math.random();
  return (options.find(([, chance]) => (roll -= chance) < 0) ?? options.at(-1))?.[0];
}

/** Takes one order a step further, and returns that event as JSON. */
export function nextEvent(orders: Orders, time: Date): string {
  const { open } = orders;
  let at = Math.floor(Math.random() * OPEN_ORDERS);
  if (at >= open.length)
    at = open.push({ id: ++orders.begun, next: START, amount: Math.round(20 * 100 ** Math.random()) }) - 1;
  const { id, next: activity, amount } = open[at];
  const next = pickNext(activity);
  if (next) open[at] = { id, next, amount };
  else open.splice(at, 1);
  const { team } = PROCESS[activity];
  return JSON.stringify({
    case: `order-${id}`,
    activity,
    time,
    team,
    region: REGIONS[id % REGIONS.length],
    amount,
  });
}
