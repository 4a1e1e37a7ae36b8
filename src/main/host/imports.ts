import { WakelineError } from '../../shared/errors';
import type { ImportReport, KindName, Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { Engine } from '../engine/engine';
import type { Workshop } from '../engine/workshop';
import { demoParts } from '../sources/demo/calendar';
import { listInputs, type Input } from '../sources/files/inputs';
import { CHAIN_NAMES, chainFiles } from './chain-files';
import { commitChain, importChain } from './chain-imports';
import type { Host } from './host';
import type { JobControl } from './jobs';
import { importLog } from './log-imports';
import { findChain, previewFiles } from './preview';
import { listEvents } from './queries';
import { select } from './selection';
import { NO_FILES } from './stage-files';
import type { Tasks } from './tasks';

type ImportRequest = Request<'import'>;

const CHAIN_OPTIONS = [...new Set(CHAIN_NAMES.flatMap((chain) => chainFiles[chain].options))];
const LOG_OPTIONS: (keyof ImportRequest)[] = [
  'case',
  'activity',
  'time',
  'start',
  'timeFormat',
  'decimal',
  'sheet',
  'activityPrefix',
  'ignore',
  'onOverlap',
  'keepEvents',
  'zone',
  'encoding',
];
const NOUNS: Record<KindName, string> = {
  log: 'an event log',
  evm: 'chain data',
  starknet: 'Starknet blocks',
};

/** A mapping makes a log of any table, and a chain's options a chain. Otherwise the content decides. */
async function kindOf(
  engine: Engine,
  inputs: Input[],
  request: ImportRequest,
  signal: AbortSignal,
): Promise<KindName> {
  const isGiven = (option: keyof ImportRequest): boolean => request[option] !== undefined;
  const isMapped = [request.case, request.activity, request.time].some((column) => column !== undefined);
  const found = isMapped
    ? 'log'
    : await engine.inWorkshop('log', ({ job }) =>
        findChain(inputs, { ...request, scratch: job.scratch, signal }),
      );
  const isChainOption = (option: keyof ImportRequest): boolean =>
    isGiven(option) && !LOG_OPTIONS.includes(option);
  const kind = found ?? (CHAIN_OPTIONS.some(isChainOption) ? 'evm' : 'log');
  const own: (keyof ImportRequest)[] = kind === 'log' ? LOG_OPTIONS : chainFiles[kind].options;
  const misplaced = [...CHAIN_OPTIONS, ...LOG_OPTIONS].find(
    (option) => isGiven(option) && !own.includes(option),
  );
  if (misplaced) throw new WakelineError('BAD_REQUEST', `"${misplaced}" does not apply to ${NOUNS[kind]}.`);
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
    return engine.inWorkshop(
      kind,
      (workshop: Workshop<Tasks>) =>
        (kind === 'log' ? importLog : importChain)(engine, workshop, inputs, request, control),
      request.dataset,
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
