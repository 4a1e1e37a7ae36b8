import { WakelineError } from '../../shared/errors';
import { suggestion } from '../../shared/query/tokens';
import type { Gaps, Replies } from '../../shared/replies';
import type { Request } from '../../shared/requests';
import type { ValueRange } from '../engine/index/lexicon';
import { requireEvents } from '../engine/mining/counted';
import { readArrivals } from '../engine/query/arrivals';
import { readPageOfEvents } from '../engine/query/page';
import { EVERYTHING, type Predicate } from '../engine/query/predicate';
import { listValues } from '../engine/query/values';
import { mapFetching } from '../engine/store/absent-bytes';
import { routingColumn } from '../engine/store/schema';
import type { StoredRow } from '../engine/store/stored-row';
import { toEvents } from './queries';
import type { Selection } from './selection';

const SAMPLED_CASES = 50;
const SAMPLED_EVENTS = 2000;

export async function values(selection: Selection, request: Request<'values'>): Promise<Replies['values']> {
  const { version, dialect, pace } = selection;
  const { field, prefix, after, limit } = request;
  const listing = dialect.listed.get(field);
  if (!listing) {
    const known = [...dialect.listed.keys()];
    throw new WakelineError(
      'BAD_REQUEST',
      `The values of "${field}" cannot be listed. ${suggestion(field, known)}`,
    );
  }
  requireEvents(version, 'list of values');
  if (!version.record.log && field === 'type') return labels(selection, request);
  if (after && !/^([\da-f]{2})+$/.test(after))
    throw new WakelineError('BAD_CURSOR', `"${after}" is not the "next" of a page of values.`);

  const from = Buffer.from(after ?? '', 'hex');
  const ranges = listing
    .ranges(prefix)
    .map((range): ValueRange => (range.from.compare(from) < 0 ? { ...range, from } : range))
    .filter((range) => !range.before || range.from.compare(range.before) < 0);
  const found = await listValues(version, listing.ref, ranges, limit + 1, pace);
  const shown = new Set(found.slice(0, limit).map((value) => listing.show(value)));
  return { values: [...shown].filter((text) => text !== ''), next: found[limit]?.toString('hex') ?? null };
}

/** A chain's types go by their labels, whose order is not that of what is stored. */
async function labels(
  { version, perspective, pace }: Selection,
  { prefix, after, limit }: Request<'values'>,
): Promise<Replies['values']> {
  const stored = await listValues(version, version.schema.type, [{ from: Buffer.alloc(0) }], Infinity, pace);
  const start = prefix.toLowerCase();
  const names = stored.flatMap((value) => {
    const { type, label } = perspective.nameType(value.toString('hex'));
    if (label.toLowerCase().startsWith(start)) return label;
    return type.startsWith(start) ? type : [];
  });
  const found = [...new Set(names)].filter((name) => name >= (after ?? '')).sort();
  return { values: found.slice(0, limit), next: found[limit] ?? null };
}

export async function caseLevelFields(selection: Selection): Promise<Replies['caseLevelFields']> {
  const { version, dialect } = selection;
  const ref = routingColumn(version.schema);
  if (!ref) return { fields: [] };
  const first = async (predicate: Predicate, limit: number): Promise<StoredRow[]> =>
    (await readPageOfEvents({ ...selection, predicate }, { limit, oldestFirst: true })).events;
  const ids = await mapFetching(
    await first(EVERYTHING, SAMPLED_EVENTS),
    (row) => row.bytes(ref.column) ?? Buffer.alloc(0),
  );
  const sampled = [...new Map(ids.map((id) => [id.toString('hex'), id])).values()].slice(0, SAMPLED_CASES);
  const events = await toEvents(
    selection,
    await first({ op: 'oneOf', ref, values: sampled }, SAMPLED_EVENTS),
  );

  const isCaseLevel = ({ name }: { name: string }): boolean => {
    const byCase = new Map<string, unknown>();
    for (const event of events) {
      if (!('attributes' in event) || !Object.hasOwn(event.attributes, name)) continue;
      const value = event.attributes[name];
      if ((byCase.get(event.case) ?? value) !== value) return false;
      byCase.set(event.case, value);
    }
    return byCase.size > 0;
  };
  return { fields: dialect.attributes.filter(isCaseLevel).map(({ field }) => field) };
}

export async function arrivals(
  selection: Selection,
  { dataset, offset, limit }: Request<'arrivals'>,
): Promise<Omit<Replies['arrivals'], keyof Gaps>> {
  if (!selection.version.record.log)
    throw new WakelineError('BAD_REQUEST', `"${dataset}" is a chain, whose order is that of its blocks.`);
  requireEvents(selection.version, 'list of events');
  const page = await readArrivals(selection, offset, limit);
  return { ...page, events: await toEvents(selection, page.events) };
}
