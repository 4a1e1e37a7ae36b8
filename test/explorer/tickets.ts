// A made-up log, with activity names that would break a page or a query if they were not kept as text.
export const MARKUP = '<img src=x onerror=alert(1)>';
export const ARROW = 'a"->b';

const VARIANTS: [steps: string[], cases: number][] = [
  [['Open', 'Check', 'Close'], 11],
  [['Open', 'Check', 'Check', ARROW, 'Close'], 5],
  [['Open', MARKUP, 'Check', 'Close'], 3],
  [['Check', 'Open'], 2],
];

export interface Ticket {
  id: string;
  steps: string[];
  /** Between one step and the next. */
  gapHours: number;
  hours: number;
  /** Of January 2024. */
  firstDay: number;
  team: string;
}

export const TICKETS: Ticket[] = VARIANTS.flatMap(([steps, cases]) =>
  Array.from({ length: cases }, () => steps),
).map((steps, index) => ({
  id: `T-${index}`,
  steps,
  gapHours: index + 1,
  hours: (index + 1) * (steps.length - 1),
  firstDay: index + 1,
  team: index % 3 ? 'north' : MARKUP,
}));

export const eventsOf = (tickets: Ticket[]) => tickets.flatMap(({ steps }) => steps).length;

export const hasPath =
  (from: string, to: string) =>
  ({ steps }: Ticket) =>
    steps.some((step, index) => step === from && steps[index + 1] === to);

/** Semicolons, day-first times, and column names that map to nothing by themselves. */
export function ticketLines(): string[] {
  const cell = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const rows = TICKETS.flatMap(({ id, steps, gapHours, firstDay, team }) =>
    steps.map((step, index) => {
      const iso = new Date(Date.UTC(2024, 0, firstDay, index * gapHours)).toISOString();
      return [id, cell(step), iso.replace(/(\d+)-(\d+)-(\d+)T(.{5}).*/, '$3.$2.$1 $4'), cell(team)].join(';');
    }),
  );
  return ['Nummer;Was;Wann;org:team', ...rows];
}
