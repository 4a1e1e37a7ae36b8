import type { Filter } from '../../shared/query/filter';
import { parseQuery } from '../../shared/query/parse';
import type { Gaps } from '../../shared/replies';
import type { Engine } from '../engine/engine';
import { bindCaseFilter, CASE_FIELDS } from '../engine/mining/case-tests';
import { requireEvents } from '../engine/mining/counted';
import type { Counters } from '../engine/mining/counters';
import type { Analysis } from '../engine/mining/perspective';
import { bind, type BindCases } from '../engine/query/bind';
import { findGaps } from '../engine/query/gaps';
import { Pace } from '../engine/query/pace';
import { anyOf, EVERYTHING, type Predicate } from '../engine/query/predicate';
import type { Version } from '../engine/query/version';
import { fetching } from '../engine/store/absent-bytes';
import { Meter, metered } from '../engine/store/meter';
import type { Dialect, View, ViewRequest } from '../kinds/kind';
import { progressOf } from './jobs';
import { dialectOf } from './kinds';

export type SelectionRequest = ViewRequest & { query: string; cases?: string };

/** A user's query, bound to the version that answers it. */
export interface Selection extends Analysis {
  perspective: View;
  dialect: Dialect;
  /** The events that the answer depends on: with tests of whole cases, more than those that it selects. */
  consulted: Predicate;
}

export function fieldNames({ vocabulary }: Dialect): string[] {
  return ['case', 'activity', ...vocabulary.fields.keys(), ...CASE_FIELDS];
}

export async function bindSelection(
  engine: Engine,
  version: Version,
  request: SelectionRequest,
  pace: Pace,
): Promise<Selection> {
  const dialect = dialectOf(version.record);
  const perspective = dialect.view(request);
  const { storage, settings } = engine;
  const analysis = { version, predicate: EVERYTHING, pace, perspective, storage, settings };
  const names = fieldNames(dialect);
  let filter = parseQuery(request.query, names);
  if (request.cases?.trim()) {
    filter = {
      op: 'and',
      operands: [{ op: 'case', test: 'with', steps: [parseQuery(request.cases, names)] }, filter],
    };
  }

  const contexts: Predicate[] = [];
  const bindRest: BindCases = async (rest, context) => {
    if (rest.op !== 'case' && rest.field === 'case') return perspective.caseField(rest);
    if (rest.op !== 'case' && rest.field === 'activity') return perspective.activityField(rest);
    requireEvents(version, 'tests of whole cases');
    contexts.push(context);
    const bindStep = (step: Filter): Promise<Predicate> =>
      bind(step, dialect.vocabulary, bindRest, () => context);
    return bindCaseFilter({ ...analysis, predicate: context }, rest, perspective.nameType, bindStep);
  };
  const predicate = await bind(filter, dialect.vocabulary, bindRest);
  return { ...analysis, predicate, dialect, consulted: anyOf([predicate, ...contexts]) };
}

type Answer<T> = (selection: Selection, counters: Counters) => T | Promise<T>;

/** Answers from one version of the dataset. `answer` may run more than once, if a segment has to be fetched. */
export function withSelection<T>(
  engine: Engine,
  request: SelectionRequest & { dataset: string },
  signal: AbortSignal | undefined,
  answer: Answer<T>,
): Promise<T> {
  const dataset = engine.dataset(request.dataset);
  return engine.scheduler.foreground(() =>
    dataset.read(async (version) => {
      const pace = new Pace(signal, signal && progressOf(signal));
      return answer(await bindSelection(engine, version, request, pace), dataset.counters);
    }, signal),
  );
}

/** The same, with what that version is missing and, if that is asked for, what the answer cost. */
export async function select<T extends object>(
  engine: Engine,
  request: SelectionRequest & { dataset: string; explain?: boolean },
  signal: AbortSignal | undefined,
  answer: Answer<T>,
): Promise<T & Gaps> {
  const withGaps = (): Promise<T & Gaps> =>
    withSelection(engine, request, signal, async (selection, counters) => {
      const answered = await answer(selection, counters);
      const gaps = await fetching(() => findGaps({ ...selection, predicate: selection.consulted }), signal);
      return { ...answered, gaps, partial: gaps.length > 0 };
    });
  if (!request.explain) return withGaps();

  const totalSegments = engine.dataset(request.dataset).version.segments.length;
  const meter = new Meter();
  const start = performance.now();
  const reply = await metered(meter, withGaps);
  const milliseconds = Math.round((performance.now() - start) * 100) / 100;
  const { segments, pages, bloomRows, bytes, requests } = meter;
  return {
    ...reply,
    explain: { segments: segments.size, totalSegments, pages, bloomRows, bytes, requests, milliseconds },
  };
}
