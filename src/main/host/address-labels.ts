import { MAX_LABELS, type AddressLabel } from '../../shared/annotations';
import { WakelineError } from '../../shared/errors';
import type { Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { Engine } from '../engine/engine';
import type { DatasetRecord } from '../engine/query/record';
import { addressBookOf, LABELS } from '../kinds/address-book';
import { FELT, feltText } from '../kinds/starknet/felt';

const byName = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

/** As the dataset's events spell it. */
export function spellAddress({ name, kind }: DatasetRecord, address: string): string {
  if (kind === 'log') throw new WakelineError('BAD_REQUEST', `"${name}" is a log, which has no addresses.`);
  if (kind === 'starknet') {
    const felt = FELT.read(address);
    if (felt) return feltText(felt);
    throw new WakelineError('BAD_REQUEST', `"${address}" is not ${FELT.expected}.`);
  }
  if (address.length === 42) return address.toLowerCase();
  throw new WakelineError('BAD_REQUEST', `"${address}" is not an address of 40 hex digits.`);
}

export function listLabels(engine: Engine, dataset: string): Replies['labels'] {
  return { labels: addressBookOf(engine.dataset(dataset).version.record).labels };
}

function changeLabels(
  engine: Engine,
  dataset: string,
  change: (labels: Map<string, AddressLabel>) => void,
): Promise<void> {
  const changed = (current: unknown): AddressLabel[] => {
    const labels = new Map(((current ?? []) as AddressLabel[]).map((label) => [label.address, label]));
    change(labels);
    if (labels.size > MAX_LABELS)
      throw new WakelineError('TOO_LARGE', `A dataset has at most ${MAX_LABELS} labels.`);
    return [...labels.values()].sort((a, b) => byName(a.name, b.name));
  };
  return engine.annotate(dataset, LABELS, changed, { changesAnswers: true });
}

export async function setLabels(
  engine: Engine,
  request: Request<'setLabels'>,
): Promise<Replies['setLabels']> {
  const { record } = engine.dataset(request.dataset).version;
  const labels = request.labels.map((label) => ({ ...label, address: spellAddress(record, label.address) }));
  await changeLabels(engine, request.dataset, (stored) => {
    for (const label of labels) stored.set(label.address, label);
  });
  return { labels };
}

export async function removeLabels(
  engine: Engine,
  { dataset, addresses }: Request<'removeLabels'>,
): Promise<Replies['removeLabels']> {
  const { record } = engine.dataset(dataset).version;
  const removed = [...new Set(addresses.map((address) => spellAddress(record, address)))];
  await changeLabels(engine, dataset, (stored) => {
    for (const address of removed)
      if (!stored.delete(address)) throw new WakelineError('NOT_FOUND', `${address} has no label.`);
  });
  return { removed };
}
