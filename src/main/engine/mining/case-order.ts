import type { Dimension } from '../query/dimension';
import { Places } from '../query/marks';
import { countEvents, scan } from '../query/scan';
import { withArena } from '../store/arena';
import { blockOfSegment, type CaseBlock } from './case-block';
import { Census } from './case-census';
import { CaseNumbers } from './case-numbers';
import { CaseRing } from './case-ring';
import { sortByCase } from './case-sort';
import type { Analysis } from './perspective';

/** For each event that a sort may hold: what the cases' names may take, and the ring likewise. */
const BYTES_PER_SORTED_EVENT = 96;

/** Visits the selected events case by case. A block is on loan. */
export async function eachCaseBlock(analysis: Analysis, visit: (block: CaseBlock) => void): Promise<void> {
  const { version, perspective } = analysis;
  const { cases, activities } = perspective;
  if (typeof cases === 'number') {
    const places = Places.of(version.segments);
    return scan(analysis, (segment, rows) =>
      visit(blockOfSegment(segment, rows, cases, activities(segment, rows), places.startOf(segment))),
    );
  }
  if (await groupInMemory(analysis, cases, visit)) return;
  for await (const block of sortByCase(analysis, cases, await countEvents(analysis)))
    withArena(() => visit(block));
}

/** False, with nothing visited, if that takes too much memory, or might fetch segments twice. */
async function groupInMemory(
  analysis: Analysis,
  cases: Dimension,
  visit: (block: CaseBlock) => void,
): Promise<boolean> {
  const { record, segments } = analysis.version;
  if (record.home && !segments.every(({ isLocal }) => isLocal)) return false;
  const mostBytes = analysis.settings.sortRows * BYTES_PER_SORTED_EVENT;
  const numbers = new CaseNumbers(analysis, cases);
  const census = new Census();
  try {
    if (!(await census.take(analysis, numbers, mostBytes))) {
      numbers.drop();
      return false;
    }
    numbers.keep();
    const ring = new CaseRing(analysis, census, numbers);
    if (ring.bytes > mostBytes) return false;
    await ring.run(visit);
    return true;
  } finally {
    census.close();
  }
}
