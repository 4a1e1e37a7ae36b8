import type { Line } from './drawing';

/**
 * The lines that must run against the flow for the rest to have no cycle. Busy lines choose first, so the
 * main flow reads one way; dagre's own choice turns them around as readily as rare ones.
 */
export function backLinesOf(lines: readonly Line[]): Set<Line> {
  const successors = new Map<string, string[]>();
  const back = new Set<Line>();

  function leadsTo(from: string, to: string): boolean {
    const reached = new Set([from]);
    for (const id of reached) for (const next of successors.get(id) ?? []) reached.add(next);
    return reached.has(to);
  }

  for (const line of lines.toSorted((a, b) => b.count - a.count)) {
    if (line.from === line.to) continue;
    if (leadsTo(line.to, line.from)) back.add(line);
    else successors.set(line.from, [...(successors.get(line.from) ?? []), line.to]);
  }
  return back;
}
