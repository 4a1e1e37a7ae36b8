import { hasCode, reasonOf } from '../../shared/errors';
import type { Finding, VerifyReplies } from '../../shared/verify';
import type { Dataset } from '../engine/dataset';
import type { Engine } from '../engine/engine';
import { dropLosses } from '../engine/repair';
import { LOST_FOLDER, setAside } from '../engine/store/lost';
import { PrivateFile } from '../engine/store/private-file';
import { damaged } from '../engine/store/storage';
import { Verifier, type Loss } from '../engine/verify';
import type { JobControl } from './jobs';

const PRIVATE_FILES = {
  'settings.json': 'choose the settings again',
  'sources.json': 'follow the sources again',
  'buckets.json': 'give the keys again with "offload" or "attach"',
};

type Report = VerifyReplies['repair'];

/** Checks one dataset or all, and the store's own files. With `repairs`, what is beyond help is taken out. */
export async function verify(
  engine: Engine,
  name: string | undefined,
  repairs: boolean,
  control: JobControl,
): Promise<Report> {
  const datasets = name === undefined ? engine.datasets : [engine.dataset(name)];
  const report: Report = { sound: true, findings: [], segments: 0, bytes: 0, droppedEvents: 0 };
  report.findings.push(...(await checkOwnFiles(engine, repairs)));
  for (const [at, dataset] of datasets.entries()) {
    const onProgress = (share: number): void => control.report('reading', (at + share) / datasets.length);
    await checkDataset(engine, dataset, report, { repairs, signal: control.signal, onProgress });
  }
  return { ...report, sound: !report.findings.some(({ primary }) => primary) };
}

async function checkOwnFiles({ catalog, storage }: Engine, repairs: boolean): Promise<Finding[]> {
  const findings: Finding[] = [];
  const note = (primary: boolean, message: string): number =>
    findings.push({ dataset: null, primary, message });
  for (const message of catalog.mended.splice(0)) note(false, message);
  const damage = await catalog.inspect();
  if (damage) note(true, damage);

  for (const [name, remedy] of Object.entries(PRIVATE_FILES)) {
    const file = new PrivateFile(storage.directory, name);
    try {
      file.read();
    } catch (error) {
      if (!hasCode(error, 'DAMAGED')) throw error;
      if (repairs) await setAside(storage.directory, file.path);
      if (repairs) note(false, `${name} was damaged, and was moved to ${LOST_FOLDER}/. Now ${remedy}.`);
      else
        note(true, `${name} is damaged. Restore it from a backup, or run "wakeline repair" and ${remedy}.`);
    }
  }
  return findings;
}

async function checkDataset(
  engine: Engine,
  dataset: Dataset,
  report: Report,
  { repairs, ...progress }: { repairs: boolean; signal: AbortSignal; onProgress(share: number): void },
): Promise<void> {
  const { name } = dataset;
  const { home } = dataset.version.record;
  const [tier, upkeep] = [engine.tierOf(name), engine.upkeepOf(name)];
  const fail = (message: string): number => report.findings.push({ dataset: name, primary: true, message });
  if (home && !dataset.home.access) {
    fail(
      `The keys to the bucket of "${name}" are gone, so it was not checked. Give them again with "wakeline ${home.isAttached ? 'attach' : 'offload'} ${name} ${home.url}".`,
    );
    return;
  }

  // The publisher may have deleted objects of an earlier version.
  if (home?.isAttached) await tier.catchUp();
  const { losses, findings, segments, bytes } = await Verifier.check(dataset, tier, progress);
  const drops = repairs && losses.length > 0 && !home?.isAttached;
  if (drops) report.droppedEvents += await dropLosses(dataset, losses);
  report.findings.push(...findings, ...losses.map((loss) => describeLoss(dataset, loss, drops)));
  report.segments += segments;
  report.bytes += bytes;

  upkeep.setDamaged(
    new Map(losses.map(({ segment, how }) => [segment.entry.id, damaged(segment.name, how)])),
  );
  if (findings.length === 0 && !drops && !home?.isAttached) return;
  await upkeep.finish('routine', progress.signal);
  await tier.sync({ signal: progress.signal }).catch((error: unknown) => {
    if (!hasCode(error, 'DAMAGED') && !hasCode(error, 'NOT_FOUND')) throw error;
    if (home?.isAttached) fail(`${reasonOf(error)} ${AT_THE_ORIGIN}`);
  });
}

const AT_THE_ORIGIN =
  'The dataset is attached: run "wakeline verify" in the store that publishes it. If that is sound, delete this one and attach it again.';

function describeLoss(
  { name, version }: Dataset,
  { segment, how, isLive }: Loss,
  isDropped: boolean,
): Finding {
  const { log, home } = version.record;
  const { id, first, last, rows } = segment.entry;
  const timeOf = (seconds: number): string => new Date(seconds * 1000).toISOString().replace('.000', '');
  const range = log ? `time:${timeOf(first)}..${timeOf(last)}` : `block:${first}..${last}`;
  const events = rows[rows.length - 1];

  const repair = `Restore the store from a backup, or run "wakeline repair ${name}"`;
  const again = `import ${range} again${log ? ' with --on-overlap skip' : ''}`;
  let wayOn = `${repair} to drop its ${events} events. Then export the rest, or ${again}. "wakeline delete ${name}" works too.`;
  if (isDropped) wayOn = `Its ${events} events were dropped. To get them back, ${again}.`;
  if (!isLive)
    wayOn = isDropped
      ? 'It was dropped, and earlier imports can no longer be undone.'
      : `It serves only to undo an import. ${repair} to give that up.`;
  if (home?.isAttached) wayOn = AT_THE_ORIGIN;
  const message = `${segment.name} is damaged: ${how}. ${wayOn}`;
  return { dataset: name, primary: !isDropped, message, segment: { id, range, events } };
}
