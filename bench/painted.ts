import type { Page } from 'playwright-core';

export const VIEWPORT = { width: 1280, height: 800 };
export const ROW = '[role=rowgroup] [role=row]';
export const BUSY = ':is([aria-busy=true], .state.loading)';

/**
 * Does `action`, and gives the time until a frame is painted that has all of `selectors` and waits for no answer.
 * With no action, the time is since the page began to load.
 */
export function timeUntil(
  page: Page,
  selectors: string[],
  action: { paste?: string; route?: string } = {},
  busy = BUSY,
): Promise<number> {
  return page.evaluate(
    async ([wanted, { paste, route }, waiting]) => {
      const start = (paste ?? route) ? performance.now() : 0;
      if (route) location.hash = route;
      if (paste) {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', paste);
        document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      }
      do {
        await new Promise(requestAnimationFrame);
        if (performance.now() - start > 60_000)
          throw new Error(`The page never showed ${wanted.join(' and ')}.`);
      } while (
        document.querySelector(waiting) ||
        !wanted.every((selector) => document.querySelector(selector))
      );
      await new Promise((painted) => setTimeout(painted));
      return performance.now() - start;
    },
    [selectors, action, busy] as const,
  );
}
