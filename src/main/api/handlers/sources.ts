import type { sourceRequests } from '../../../shared/sources';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

export function sourceHandlers({ engine, sources }: Host): HandlersOf<typeof sourceRequests> {
  return {
    follow: (request) => sources.add(request),
    append: async (request) => (await import('../../host/live/append-lines')).appendLines(engine, request),
    sources: ({ dataset }) => ({ sources: sources.list(dataset) }),
    pauseSource: ({ id }) => sources.pause(id),
    resumeSource: ({ id }) => sources.resume(id),
    async removeSource({ id }) {
      await sources.remove(id);
      return { removed: id };
    },
    answerSource: ({ id, choice }) => sources.answer(id, choice),
    async runSources() {
      await sources.runAll();
      return { sources: sources.list() };
    },
    leaveSource: ({ id }) => sources.leave(id),
  };
}
