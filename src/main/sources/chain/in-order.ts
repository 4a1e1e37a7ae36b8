import type { Range } from '../../../shared/ranges';
import type { Stretch } from './chain-source';

const PARALLEL = 4;
/** Replies are parsed on the engine's thread, so each is kept to a few milliseconds' worth. */
const STRETCH_BYTES = 2 ** 20;

export interface Fetcher {
  /** How many blocks to ask for next. */
  readonly span: number;
  /** The range or its start. Undefined after lowering `span`, to be asked again. */
  fetch(range: Range): Promise<Stretch | undefined>;
}

interface Part {
  range: Range;
  fetched?: Promise<Stretch | undefined>;
}

/** Fetches the next few parts of a range at once, and no further ahead than that. */
export async function* inOrder(range: Range, fetcher: Fetcher): AsyncGenerator<Stretch> {
  const parts: Part[] = range[0] <= range[1] ? [{ range }] : [];
  try {
    while (parts.length > 0) {
      for (let at = 0; at < Math.min(PARALLEL, parts.length); at++) {
        const part = parts[at];
        if (part.fetched) continue;
        const [from, to] = part.range;
        part.range = [from, Math.min(to, from + fetcher.span - 1)];
        if (part.range[1] < to) giveBack(parts, at + 1, [part.range[1] + 1, to]);
        part.fetched = fetcher.fetch(part.range);
        // It is thrown when its turn comes.
        part.fetched.catch(() => {});
      }
      const [{ range: asked, fetched }] = parts.splice(0, 1);
      const stretch = await fetched;
      const next = stretch ? stretch.last.number + 1 : asked[0];
      if (next <= asked[1]) giveBack(parts, 0, [next, asked[1]]);
      if (stretch) yield stretch;
    }
  } finally {
    await Promise.allSettled(parts.flatMap(({ fetched }) => fetched ?? []));
  }
}

function giveBack(parts: Part[], at: number, range: Range): void {
  const next = parts.at(at);
  if (next && !next.fetched) next.range = [range[0], next.range[1]];
  else parts.splice(at, 0, { range });
}

/** The span that would make a stretch of the right size, going by this one. It at most doubles. */
export function spanAfter({ first, last, json }: Stretch, span: number, largest: number): number {
  const fitting = Math.floor(((last.number - first + 1) * STRETCH_BYTES) / json.length);
  return Math.max(1, Math.min(fitting, span * 2, largest));
}
