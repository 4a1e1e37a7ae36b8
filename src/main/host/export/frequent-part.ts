import { END, isMark, START, withCommas, type Arrow, type Drawing } from './drawing';

// Beyond these a picture cannot be read, and its layout takes long.
const MAX_BOXES = 40;
const MAX_ARROWS = 100;

/** The whole drawing if it is small. Hiding changes no count. */
export function frequentPart(whole: Drawing): Drawing {
  const boxes = whole.boxes.slice(0, MAX_BOXES);
  const shown = new Set([START, END, ...boxes.map(({ id }) => id)]);
  const between = whole.arrows.filter(({ from, to }) => shown.has(from) && shown.has(to));

  // Each box keeps its most frequent way in and way out.
  const ways = between.filter(({ from, to }) => from !== to);
  const needed = boxes.flatMap(({ id }) => [
    ways.find(({ to }) => to === id),
    ways.find(({ from }) => from === id),
  ]);
  const kept = new Set(needed.filter((arrow) => arrow !== undefined));
  for (const arrow of between) if (kept.size < MAX_ARROWS) kept.add(arrow);
  const arrows = between.filter((arrow) => kept.has(arrow));
  if (arrows.length === whole.arrows.length) return whole;

  const paths = (among: Arrow[]): string => withCommas(among.filter((arrow) => !isMark(arrow)).length);
  const part = `${boxes.length} of ${withCommas(whole.boxes.length)} activities and ${paths(arrows)} of ${paths(whole.arrows)} paths`;
  return { boxes, arrows, caption: [...whole.caption, `Only the most frequent part is shown: ${part}.`] };
}
