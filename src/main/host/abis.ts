import type { AbiSummary } from '../../shared/annotations';
import { WakelineError } from '../../shared/errors';
import { suggestion } from '../../shared/query/tokens';
import type { Notice, Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { Engine } from '../engine/engine';
import type { DatasetRecord } from '../engine/query/record';
import { catalogOf, type AbiCatalog } from '../kinds/evm/abi/catalog';
import { ABIS, abisOf, signatureOf, type StoredAbi } from '../kinds/evm/abi/definition';
import { Layout } from '../kinds/evm/abi/layout';
import { parseAbis, type ParsedAbi } from '../sources/abi/parse-abi';
import { pathsAreAbis, readAbis } from '../sources/abi/read-abis';
import { spellAddress } from './address-labels';
import { selectedTypes } from './event-types';
import { select } from './selection';

const MOST_EVENTS = 20_000;
const MOST_TEXT = 4_000_000;

function evmRecord(engine: Engine, dataset: string): DatasetRecord {
  const { record } = engine.dataset(dataset).version;
  if (record.kind === 'evm') return record;
  throw new WakelineError('BAD_REQUEST', `ABIs decode EVM events, and "${dataset}" has none.`);
}

export function eventTypes(
  engine: Engine,
  dataset: string,
  signal: AbortSignal,
): Promise<Replies['eventTypes']> {
  evmRecord(engine, dataset);
  const listed = select(engine, { dataset, query: '' }, signal, async (...given) => ({
    types: await selectedTypes(...given),
  }));
  return listed.then(({ types }) => ({ types }));
}

function summarise({ name, addresses, events }: StoredAbi): AbiSummary {
  return { name, addresses, events: events.map(signatureOf) };
}

export function listAbis(engine: Engine, dataset: string): Replies['abis'] {
  return { abis: abisOf(evmRecord(engine, dataset)).map(summarise) };
}

export async function areAbis({ paths }: Request<'areAbis'>): Promise<Replies['areAbis']> {
  return { areAbis: await pathsAreAbis(paths) };
}

function noticeOf(messages: string[]): Notice[] {
  return messages.length > 0 ? [{ message: messages[0], count: messages.length }] : [];
}

/** Unless the user names them, the same file for other contracts is another ABI, and so is a namesake beside it. */
function toStored(parsed: ParsedAbi[], given: string | undefined, addresses: string[]): StoredAbi[] {
  if (given !== undefined && parsed.length > 1)
    throw new WakelineError('BAD_REQUEST', `A name is for one ABI, and here are ${parsed.length}.`);
  const byName = new Map<string, StoredAbi>();
  const seen = new Set<string>();
  for (const { name: own, events } of parsed) {
    const contract = own ?? [...new Set(events.map(({ name }) => name))].join(', ');
    const stem = given ?? contract.slice(0, 80) + (addresses.length > 0 ? ` at ${addresses[0]}` : '');
    const content = `${stem} ${events.map(signatureOf).join()}`;
    if (seen.has(content)) continue;
    seen.add(content);
    let name = stem;
    for (let copy = 2; byName.has(name); copy++) name = `${stem} (${copy})`;
    byName.set(name, { name, addresses, events });
  }
  return [...byName.values()];
}

const namesIn = ({ args }: Layout): string => args.map(({ name }) => name).join(', ');

/** The added events that show under other names than their own. */
function overruled(added: StoredAbi[], catalog: AbiCatalog): string[] {
  return added.flatMap((abi) =>
    abi.events.flatMap((event) => {
      const own = new Layout(event, abi);
      const winner = catalog.standInFor(own);
      if (!winner || namesIn(winner) === namesIn(own)) return [];
      return `${event.name} has the arguments ${namesIn(winner)} from ${winner.abi ? 'an ABI that comes first' : 'the token standard'}, and not ${namesIn(own)} from ${abi.name}. To use those, add ${abi.name} alone, for its contracts only.`;
    }),
  );
}

/** Queries that use the old names stop matching these events, which the user should hear. */
function renamings(before: AbiCatalog, after: AbiCatalog): string[] {
  return [...before.layouts.values()].flatMap((olds) =>
    olds.flatMap((old) => {
      const winner = after.standInFor(old);
      if (!winner || namesIn(winner) === namesIn(old)) return [];
      const hint =
        winner.addresses.size > 0 ? '' : ' To keep the old names elsewhere, add it for its contracts only.';
      return `${old.event.name} has the arguments ${namesIn(winner)} from ${winner.abi?.name ?? 'the built-in ABI'}, in place of ${namesIn(old)}.${hint}`;
    }),
  );
}

export async function addAbis(
  engine: Engine,
  { dataset, paths, text, name, addresses }: Request<'addAbis'>,
  signal: AbortSignal,
): Promise<Replies['addAbis']> {
  const record = evmRecord(engine, dataset);
  if (!paths === (text === undefined))
    throw new WakelineError('BAD_REQUEST', 'Give either "paths" or "text".');
  if (text && text.length > MOST_TEXT)
    throw new WakelineError('TOO_LARGE', `A pasted ABI has at most ${MOST_TEXT} characters.`);
  const contracts = [...new Set(addresses.map((address) => spellAddress(record, address)))];
  const parsed = paths ? await readAbis(paths, signal) : parseAbis(text ?? '');
  const anonymous = parsed.flatMap((abi) =>
    abi.anonymous.map((event) => `${event} is anonymous, so no topic tells its events. They show raw.`),
  );
  const added = toStored(
    parsed.filter(({ events }) => events.length > 0),
    name,
    contracts,
  );
  if (added.length === 0) {
    const hint =
      anonymous[0] ?? 'Give ABI files, a Foundry "out" or Hardhat "artifacts" folder, or signatures.';
    throw new WakelineError('BAD_FILE', `Found no event to decode. ${hint}`);
  }

  const notices = noticeOf(anonymous);
  const taken = new Set(added.map((abi) => abi.name));
  const change = (current: unknown): StoredAbi[] => {
    const before = abisOf({ annotations: { [ABIS]: current } });
    const after = [...added, ...before.filter((abi) => !taken.has(abi.name))];
    if (after.reduce((sum, { events }) => sum + events.length, 0) > MOST_EVENTS)
      throw new WakelineError('TOO_LARGE', `The ABIs of a dataset have at most ${MOST_EVENTS} events.`);
    const replaced = before.filter((abi) => taken.has(abi.name));
    notices.push(
      ...noticeOf(replaced.map((abi) => `${abi.name} replaces the ABI of that name.`)),
      ...noticeOf(renamings(catalogOf(before), catalogOf(after))),
      ...noticeOf(overruled(added, catalogOf(after))),
    );
    return after;
  };
  await engine.annotate(dataset, ABIS, change, { changesAnswers: true });
  return { added: added.map(summarise), notices };
}

export async function removeAbis(
  engine: Engine,
  { dataset, names }: Request<'removeAbis'>,
): Promise<Replies['removeAbis']> {
  evmRecord(engine, dataset);
  const unwanted = new Set(names);
  const change = (current: unknown): StoredAbi[] => {
    const abis = abisOf({ annotations: { [ABIS]: current } });
    const known = abis.map(({ name }) => name);
    const missing = [...unwanted].find((name) => !known.includes(name));
    if (missing === undefined) return abis.filter(({ name }) => !unwanted.has(name));
    const hint = known.length > 0 ? ` ${suggestion(missing, known)}` : '';
    throw new WakelineError('NOT_FOUND', `"${dataset}" has no ABI "${missing}".${hint}`);
  };
  await engine.annotate(dataset, ABIS, change, { changesAnswers: true });
  return { removed: [...unwanted] };
}
