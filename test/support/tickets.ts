import { times } from './records';

/** A CSV log in order of time, a minute apart. A case has `caseLength` events in a row, and only event `rare` has a note. */
export function ticketsCsv(events: number, { caseLength = 10, rare = -1, from = 0 } = {}) {
  const rows = times(events, (at) => {
    const n = from + at;
    const time = new Date(Date.UTC(2024, 0, 1) + n * 60_000).toISOString();
    const note = n === rare ? 'Escalated to Zürich' : `routine ${n % 7}`;
    return `T-${Math.floor(n / caseLength)},step ${n % 5},${time},agent-${n === rare ? 'x' : n % 11},${n},${note},${(n * 2654435761).toString(36)}`;
  });
  return ['case,activity,time,agent,amount,note,token', ...rows].join('\n');
}
