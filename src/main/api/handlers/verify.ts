import type { Request } from '../../../shared/requests';
import type { verifyRequests, VerifyReplies } from '../../../shared/verify';
import type { Host } from '../../host/host';
import type { HandlersOf } from './types';

export function verifyHandlers({ engine, jobs }: Host): HandlersOf<typeof verifyRequests> {
  const check = (
    { dataset, job }: Request<'verify'>,
    signal: AbortSignal,
    repairs: boolean,
  ): Promise<VerifyReplies['repair']> =>
    jobs.run({ dataset: dataset ?? '', job }, signal, async (control) =>
      (await import('../../host/verify')).verify(engine, dataset, repairs, control),
    );

  return {
    async verify(request, signal) {
      const { sound, findings, segments, bytes } = await check(request, signal, false);
      return { sound, findings, segments, bytes };
    },
    repair: (request, signal) => check(request, signal, true),
  };
}
