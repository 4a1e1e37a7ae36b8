import { WakelineError } from '../../shared/errors';
import type { ImportReport, Notice, Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import { commitRuns, type Provenance } from '../engine/commit';
import type { Claim } from '../engine/store/claims';
import type { Workshop } from '../engine/workshop';
import { CHAIN_ID, evmSchema } from '../kinds/evm/schema';
import { demoParts } from '../sources/demo/calendar';
import { BAD_ROW } from '../sources/evm/report';
import { listInputs } from '../sources/files/inputs';
import type { Host } from './host';
import type { JobControl } from './jobs';
import { listEvents, select, toRowCounts } from './queries';
import { stageFiles } from './stage-files';
import type { Staged, Tasks } from './tasks';

/** Rows that wait in scratch, with what the caller states on top of them. */
type Staging = Provenance & { staged: Staged[]; files: number; notices: Notice[] };

export function importFiles(
  host: Host,
  request: Request<'import'>,
  signal: AbortSignal,
): Promise<ImportReport> {
  const { chainId, covers, skipBadRows } = request;
  const address = request.address?.toLowerCase();
  const filter: Claim['filter'] = address ? { address: [address.slice(2)] } : {};
  return ingest(host, request, signal, async (workshop, control) => {
    const inputs = await listInputs(request.paths);
    const { staged, skipped, inputLabels } = await stageFiles(
      workshop,
      inputs,
      { address, skipBadRows },
      control,
    );
    const notices = [...skipped, ...addUpNotices(staged)];
    const isEmpty = staged.every(({ run, claims, facts }) => run.length + claims.length + facts.length === 0);
    if (isEmpty && (!covers || notices.length > 0)) {
      const cause = notices[0]?.message ?? `${inputs[0].name} holds no blocks, transactions or logs.`;
      throw new WakelineError('BAD_FILE', `There is nothing to import. ${cause}`);
    }
    const lostRows = staged.some((each) => BAD_ROW in each.notices);
    if (covers && lostRows) {
      notices.push({
        message: `Blocks ${covers.join('..')} are not marked as covered, since rows were skipped.`,
        count: 1,
      });
    }
    return {
      staged,
      files: inputs.length - skipped.length,
      notices,
      inputLabels,
      claims: covers && !lostRows ? [{ filter, ranges: [covers] }] : [],
      facts: chainId === undefined ? [] : [{ name: CHAIN_ID, value: String(chainId) }],
    };
  });
}

export async function importDemo(
  host: Host,
  request: Request<'demo'>,
  signal: AbortSignal,
): Promise<Replies['demo']> {
  const report = await ingest(host, request, signal, async (workshop, control) => {
    const parts = demoParts(Date.now());
    let done = 0;
    const staged = await workshop.each(parts, control.signal, (part) =>
      workshop.run('stageDemo', part).finally(() => control.report('reading', ++done / parts.length)),
    );
    return {
      staged,
      files: 0,
      notices: [],
      inputLabels: [],
      claims: [],
      facts: [],
      generated: true,
    };
  });
  const { events } = await select(
    host.engine,
    { dataset: request.dataset, query: 'type:Swap' },
    signal,
    (selection) => listEvents(selection, { limit: 1, oldestFirst: false }),
  );
  return { ...report, hash: events[0].blockHash ?? '' };
}

function ingest(
  { engine, jobs }: Host,
  request: { dataset: string; job?: string },
  signal: AbortSignal,
  stage: (workshop: Workshop<Tasks>, control: JobControl) => Promise<Staging>,
): Promise<ImportReport> {
  const kind = evmSchema.name;
  const work = async (workshop: Workshop<Tasks>, control: JobControl): Promise<ImportReport> => {
    const { staged, files, notices, ...stated } = await stage(workshop, control);
    const provenance: Provenance = {
      ...stated,
      claims: [...stated.claims, ...staged.flatMap(({ claims }) => claims)],
      facts: [...stated.facts, ...staged.flatMap(({ facts }) => facts)],
    };
    const runs = staged.map(({ run }) => run);
    const onProgress = (share: number): void => control.report('merging', share);
    onProgress(0);
    const dataset = engine.datasetFor(request.dataset, kind);
    const { added } = await commitRuns(dataset, runs, provenance, {
      workshop,
      signal: control.signal,
      onProgress,
    });
    return select(engine, { dataset: dataset.name, query: '' }, undefined, ({ version }) => ({
      dataset: dataset.name,
      kind,
      files,
      added: toRowCounts(added),
      total: toRowCounts(version.rows),
      notices,
    }));
  };
  return jobs.run(request, signal, (control) =>
    engine.scheduler.foreground(() =>
      engine.inWorkshop<ImportReport, Tasks>(kind, (workshop) => work(workshop, control)),
    ),
  );
}

function addUpNotices(staged: Staged[]): Notice[] {
  const byCause = new Map<string, Notice>();
  for (const [cause, notice] of staged.flatMap(({ notices }) => Object.entries(notices))) {
    const first = byCause.get(cause);
    if (first) first.count += notice.count;
    else byCause.set(cause, notice);
  }
  return [...byCause.values()];
}
