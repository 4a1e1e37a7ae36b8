import { WakelineError } from '../../shared/errors';
import type { ImportReport } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import { commitRuns, type Provenance } from '../engine/commit';
import type { Engine } from '../engine/engine';
import type { Claim } from '../engine/store/claims';
import type { Workshop } from '../engine/workshop';
import { BLOCKS, CHAIN_ID } from '../kinds/chain/tables';
import { BAD_ROW } from '../sources/files/report';
import type { Input } from '../sources/files/inputs';
import type { JobControl } from './jobs';
import { kinds } from './kinds';
import { select } from './selection';
import { addUpNotices, stageFiles } from './stage-files';
import { rowCountsOf, toRowCounts } from './summaries';
import type { Staged, Tasks } from './tasks';

export async function importChain(
  engine: Engine,
  workshop: Workshop<Tasks>,
  inputs: Input[],
  request: Request<'import'>,
  control: JobControl,
): Promise<ImportReport> {
  const { covers, skipBadRows, timeFormat, encoding, sheet } = request;
  const { kind } = workshop.job;
  const chainId = request.chainId === undefined ? undefined : kinds[kind].chain?.toChainFact(request.chainId);
  const address = request.address?.toLowerCase();
  const filter: Claim['filter'] = address ? { address: [address.slice(2)] } : {};
  // Refuses a dataset of another kind before the files are read.
  engine.datasetFor(request.dataset, kind);
  const { staged, skipped, inputLabels } = await stageFiles(
    workshop,
    inputs,
    { address, skipBadRows, timeFormat, encoding, sheet },
    control,
  );
  const notices = [...skipped, ...addUpNotices(staged)];
  const isEmpty = staged.every(({ run, claims, facts }) => run.length + claims.length + facts.length === 0);
  if (isEmpty && (!covers || notices.length > 0)) {
    const cause = notices[0]?.message ?? `${inputs[0].name} holds no blocks, transactions or logs.`;
    const isDecoded = staged.some((each) => 'decoded record' in each.notices);
    throw new WakelineError(isDecoded ? 'DECODED_ROWS' : 'BAD_FILE', `There is nothing to import. ${cause}`);
  }
  const mayLackLogs = skipped.length > 0 || staged.some((each) => BAD_ROW in each.notices);
  if (covers && mayLackLogs) {
    notices.push({
      message: `Blocks ${covers.join('..')} are not marked as covered, since rows or files were skipped.`,
      count: 1,
    });
  }
  const stated: Provenance = {
    inputLabels,
    claims: covers && !mayLackLogs ? [{ filter, ranges: [covers] }] : [],
    facts: chainId === undefined ? [] : [{ name: CHAIN_ID, value: chainId }],
  };
  const clues = staged.flatMap((each) => each.clues ?? []);
  if (clues.length > 0) {
    const { version } = engine.datasetFor(request.dataset, kind);
    const destination = {
      dataset: request.dataset,
      blocks: version.complete(BLOCKS),
      storedId: version.record.facts[CHAIN_ID],
      statedId: chainId,
    };
    stated.facts.push(...(await workshop.run('followClues', { clues, destination })));
  }
  return {
    ...(await commitChain(engine, workshop, request.dataset, staged, stated, control)),
    files: inputs.length - skipped.length,
    notices,
  };
}

/** `stated` is what the caller says on top of what the rows do. */
export async function commitChain(
  engine: Engine,
  workshop: Workshop<Tasks>,
  dataset: string,
  staged: Staged[],
  stated: Provenance,
  control: JobControl,
): Promise<Omit<ImportReport, 'files' | 'notices'>> {
  const provenance: Provenance = {
    ...stated,
    claims: [...stated.claims, ...staged.flatMap(({ claims }) => claims)],
    facts: [...stated.facts, ...staged.flatMap(({ facts }) => facts)],
  };
  const { kind } = workshop.job;
  const runs = staged.map(({ run }) => run);
  const onProgress = (share: number): void => control.report('merging', share);
  onProgress(0);
  const { added } = await commitRuns(engine.datasetFor(dataset, kind), runs, provenance, {
    workshop,
    signal: control.signal,
    onProgress,
  });
  return select(engine, { dataset, query: '' }, undefined, ({ version }) => ({
    dataset,
    kind,
    added: toRowCounts(added),
    total: rowCountsOf(version),
  }));
}
