import { WakelineError } from '../../../shared/errors';
import { MAX_SAVED_VIEWS, type SavedView, type savedViewRequests } from '../../../shared/saved-views';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

const KEY = 'savedViews';

const viewsIn = (annotation: unknown): SavedView[] => (annotation as SavedView[] | undefined) ?? [];

export function savedViewHandlers({ engine }: Host): HandlersOf<typeof savedViewRequests> {
  const list = (dataset: string): { views: SavedView[] } => ({
    views: viewsIn(engine.dataset(dataset).version.record.annotations?.[KEY]),
  });

  async function change(
    dataset: string,
    edit: (views: SavedView[]) => SavedView[],
  ): Promise<{ views: SavedView[] }> {
    await engine.annotate(dataset, KEY, (current) => edit(viewsIn(current)), { changesAnswers: false });
    return list(dataset);
  }

  return {
    savedViews: ({ dataset }) => list(dataset),
    saveView: ({ dataset, name, route }) =>
      change(dataset, (views) => {
        const others = views.filter((view) => view.name !== name);
        if (others.length >= MAX_SAVED_VIEWS)
          throw new WakelineError('TOO_LARGE', `A dataset has at most ${MAX_SAVED_VIEWS} saved views.`);
        return [...others, { name, route }].sort((a, b) => a.name.localeCompare(b.name, 'en'));
      }),
    removeView: ({ dataset, name }) =>
      change(dataset, (views) => {
        if (!views.some((view) => view.name === name))
          throw new WakelineError('NOT_FOUND', `"${dataset}" has no saved view "${name}".`);
        return views.filter((view) => view.name !== name);
      }),
  };
}
