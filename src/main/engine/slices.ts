export const PIECES_PER_SEGMENT = 8;

/** Whole groups of one sorted run, in a scratch file. */
export interface Piece {
  path: string;
  tables: { position: number; bytes: number }[];
  first: number;
  last: number;
  /** As a share of a segment. */
  fill: number;
}

/** The groups from `first` to `last` of all runs: about a segment's worth, and one worker's task. */
export interface Slice {
  first: number;
  last: number;
  /** Every piece that reaches into the slice, or to the group after it. */
  pieces: Piece[];
}

export function planSlices(pieces: Piece[]): Slice[] {
  const cuts: number[] = [];
  let fill = Infinity;
  for (const piece of pieces.toSorted((a, b) => a.last - b.last)) {
    if (fill + piece.fill > 1 && piece.last !== cuts.at(-1)) fill = 0;
    else cuts.pop();
    cuts.push(piece.last);
    fill += piece.fill;
  }

  const byFirst = pieces.toSorted((a, b) => a.first - b.first);
  let reaching: Piece[] = [];
  let next = 0;
  return cuts.map((last, index) => {
    const first = index > 0 ? cuts[index - 1] + 1 : byFirst[0].first;
    reaching = reaching.filter((piece) => piece.last >= first);
    while (next < byFirst.length && byFirst[next].first <= last + 1) reaching.push(byFirst[next++]);
    return { first, last, pieces: reaching };
  });
}

/** How much a slice must read, in segments. Unordered input makes many runs overlap, and this large. */
export function readLoad({ pieces }: Slice): number {
  return pieces.reduce((sum, { fill }) => sum + fill, 0);
}
