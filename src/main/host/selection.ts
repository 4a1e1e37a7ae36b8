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
import type { Dialect, View, ViewRequest } from '../kinds/kind';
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

/** Answers from one version of the dataset, and adds what that version is missing. */
export function select<T extends object>(
  engine: Engine,
  request: SelectionRequest & { dataset: string },
  signal: AbortSignal | undefined,
  answer: (selection: Selection, counters: Counters) => T | Promise<T>,
): Promise<T & Gaps> {
  const dataset = engine.dataset(request.dataset);
  return engine.scheduler.foreground(() =>
    dataset.read(async (version) => {
      const selection = await bindSelection(engine, version, request, new Pace(signal));
      const answered = await answer(selection, dataset.counters);
      const gaps = await findGaps({ ...selection, predicate: selection.consulted });
      return { ...answered, gaps, partial: gaps.length > 0 };
    }),
  );
}
