const MOST_CRASHES = 3;
const WINDOW_MS = 60_000;

/** Gives a function to call at each crash, which says whether starting again is still worth it. */
export function crashCounter(): () => boolean {
  let times: number[] = [];
  return () => {
    const now = performance.now();
    times = [...times.filter((time) => now - time < WINDOW_MS), now];
    return times.length <= MOST_CRASHES;
  };
}
