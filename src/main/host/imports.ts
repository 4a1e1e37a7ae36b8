import { WakelineError } from '../../shared/errors';
import type { ImportReport, Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { Engine } from '../engine/engine';
import type { Workshop } from '../engine/workshop';
import { demoParts } from '../sources/demo/calendar';
import { listInputs, type Input } from '../sources/files/inputs';
import { commitChain, importChain } from './chain-imports';
import type { Host } from './host';
import type { JobControl } from './jobs';
import { importLog } from './log-imports';
import { findKind, previewFiles } from './preview';
import { listEvents } from './queries';
import { select } from './selection';
import { NO_FILES } from './stage-files';
import type { Tasks } from './tasks';

type ImportRequest = Request<'import'>;

const OPTIONS_OF_KIND: Record<string, (keyof ImportRequest)[]> = {
  evm: ['chainId', 'covers', 'address'],
  log: [
    'case',
    'activity',
    'time',
    'start',
    'timeFormat',
    'sheet',
    'activityPrefix',
    'ignore',
    'onOverlap',
    'keepEvents',
    'zone',
    'encoding',
  ],
};

/** A mapping makes a log of any table, and a chain's options a chain. Otherwise the content decides. */
async function kindOf(
  engine: Engine,
  inputs: Input[],
  request: ImportRequest,
  signal: AbortSignal,
): Promise<string> {
  const given = (kind: string): string | undefined =>
    OPTIONS_OF_KIND[kind].find((option) => request[option] !== undefined);
  const isMapped = [request.case, request.activity, request.time].some((column) => column !== undefined);
  const kind = isMapped
    ? 'log'
    : given('evm')
      ? 'evm'
      : await engine.inWorkshop('evm', ({ job }) => findKind(inputs, job.scratch, signal));
  const misplaced = given(kind === 'log' ? 'evm' : 'log');
  if (misplaced) {
    throw new WakelineError(
      'BAD_REQUEST',
      `"${misplaced}" does not apply to ${kind === 'log' ? 'an event log' : 'chain data'}.`,
    );
  }
  return kind;
}

function inJob<T>(
  { engine, jobs }: Host,
  request: { dataset: string; job?: string },
  signal: AbortSignal,
  work: (control: JobControl) => Promise<T>,
): Promise<T> {
  return jobs.run(request, signal, (control) => engine.scheduler.foreground(() => work(control)));
}

export function importFiles(host: Host, request: ImportRequest, signal: AbortSignal): Promise<ImportReport> {
  const { engine } = host;
  return inJob(host, request, signal, async (control) => {
    const inputs = await listInputs(request.paths);
    if (inputs.length === 0) throw new WakelineError('BAD_FILE', NO_FILES);
    const kind = await kindOf(engine, inputs, request, control.signal);
    return engine.inWorkshop(kind, (workshop: Workshop<Tasks>) =>
      (kind === 'log' ? importLog : importChain)(engine, workshop, inputs, request, control),
    );
  });
}

export async function preview(
  { engine }: Host,
  request: Request<'preview'>,
  signal: AbortSignal,
): Promise<Replies['preview']> {
  const inputs = await listInputs(request.paths);
  return engine.inWorkshop('log', ({ job }) => previewFiles(inputs, request, job.scratch, signal));
}

export async function importDemo(
  host: Host,
  request: Request<'demo'>,
  signal: AbortSignal,
): Promise<Replies['demo']> {
  const { engine } = host;
  const { dataset } = request;
  const report = await inJob(host, request, signal, (control) =>
    engine.inWorkshop('evm', async (workshop: Workshop<Tasks>) => {
      const parts = demoParts(Date.now());
      let done = 0;
      const staged = await workshop.each(parts, control.signal, (part) =>
        workshop.run('stageDemo', part).finally(() => control.report('reading', ++done / parts.length)),
      );
      const stated = { inputLabels: [], claims: [], facts: [], generated: true };
      return {
        ...(await commitChain(engine, workshop, dataset, staged, stated, control)),
        files: 0,
        notices: [],
      };
    }),
  );
  const { events } = await select(engine, { dataset, query: 'type:Swap' }, signal, (selection) =>
    listEvents(selection, { limit: 1, oldestFirst: false }),
  );
  return { ...report, hash: ('blockHash' in events[0] && events[0].blockHash) || '' };
}
