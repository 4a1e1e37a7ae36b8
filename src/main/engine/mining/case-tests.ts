import { readDuration } from '../../../shared/durations';
import type { Filter, Term } from '../../../shared/query/filter';
import { badQuery } from '../../../shared/query/tokens';
import type { CaseFilter } from '../query/bind';
import { inSeconds, intervalOf, readCount, timeReader, type ReadValue } from '../query/intervals';
import { Marks, Places } from '../query/marks';
import { allOf, type Predicate } from '../query/predicate';
import { secondsOfCase, startOfCase, type CaseBlock } from './case-block';
import { eachCaseBlock } from './case-order';
import type { NameType } from './charts';
import type { Analysis } from './perspective';
import { toMicros } from './spread';

/** Given a block, a test of the case whose events lie from `from` up to `to`. */
type Test = (block: CaseBlock) => (from: number, to: number) => boolean;

export const CASE_FIELDS = [
  'case.duration',
  'case.events',
  'case.start',
  'case.end',
  'case.within',
  'case.during',
];

const readCaseDuration: ReadValue = (text, field) => {
  const seconds = readDuration(text);
  if (seconds === undefined)
    throw badQuery(`"${field}" takes a duration such as 90s, 15m, 1.5h, 2d or 1w, not "${text}".`);
  const nanos = BigInt(Math.round(seconds * 1e6)) * 1000n;
  return [nanos, nanos + 1000n];
};

/** Selects the events of the cases that pass. `analysis` selects the events that make up those cases. */
export async function bindCaseFilter(
  analysis: Analysis,
  filter: CaseFilter,
  nameType: NameType,
  bindStep: (step: Filter) => Promise<Predicate>,
): Promise<Predicate> {
  let test: Test;
  if (filter.op !== 'case') test = fieldTest(filter, analysis.version.record.zone);
  else if (filter.test === 'variant') test = variantTest(filter.steps, nameType);
  else {
    const steps: Marks[] = [];
    for (const step of filter.steps)
      steps.push(await Marks.of({ ...analysis, predicate: allOf(analysis.predicate, await bindStep(step)) }));
    test = (block) => stepTest(filter.test, block.places(), steps);
  }

  const marks = new Marks(Places.of(analysis.version.segments));
  await eachCaseBlock(analysis, (block) => {
    const { offsets } = block;
    const places = block.places();
    const passes = test(block);
    for (let each = 1; each < offsets.length; each++) {
      if (!passes(offsets[each - 1], offsets[each])) continue;
      for (let event = offsets[each - 1]; event < offsets[each]; event++) marks.add(places[event]);
    }
  });
  return marks.toPredicate();
}

function stepTest(name: string, places: Uint32Array, [first, second]: Marks[]): ReturnType<Test> {
  const find = (marks: Marks, from: number, to: number): number => {
    while (from < to && !marks.at(places[from])) from++;
    return from;
  };
  if (name === 'starts') return (from) => first.at(places[from]) === 1;
  if (name === 'ends') return (_, to) => first.at(places[to - 1]) === 1;
  if (name === 'with') return (from, to) => find(first, from, to) < to;
  if (name === 'eventually') return (from, to) => find(second, find(first, from, to) + 1, to) < to;
  return (from, to) => {
    for (let at = from + 1; at < to; at++) if (first.at(places[at - 1]) && second.at(places[at])) return true;
    return false;
  };
}

function variantTest(steps: Filter[], nameType: NameType): Test {
  const wanted = steps.map((step) => {
    if (step.op !== 'words')
      throw badQuery('A variant lists activities in quotes: variant("First" -> "Second").');
    return step.text;
  });
  return (block) => {
    const names: ReturnType<NameType>[] = [];
    return (from, to) =>
      to - from === wanted.length &&
      wanted.every((text, at) => {
        const code = block.types[from + at];
        const { type, label } = (names[code] ??= nameType(block.typeOf(code)));
        return text === type || text === label;
      });
  };
}

function fieldTest(term: Term, zone: string): Test {
  if (term.op === 'has') throw badQuery(`Every case has a "${term.field}": give it a value or a range.`);
  if (term.field === 'case.events') {
    const [min = 0, before = Infinity] = intervalOf(term, readCount);
    return () => (from, to) => to - from >= min && to - from < before;
  }
  const [min, before] = inSeconds(
    intervalOf(term, term.field === 'case.duration' ? readCaseDuration : timeReader(zone)),
  );
  const holds = (value: number): boolean => value >= min && value < before;
  return (block) => {
    const times = block.times();
    return (from, to) => {
      const [start, end] = [startOfCase(block, times, from), times[to - 1]];
      switch (term.field) {
        case 'case.duration':
          // Half a microsecond more, so that rounding cannot put a duration below the bound that it equals.
          return holds(toMicros(secondsOfCase(block, times, from, to)) + 5e-7);
        case 'case.start':
          return holds(start);
        case 'case.end':
          return holds(end);
        case 'case.within':
          return holds(start) && holds(end);
        default:
          return start < before && end >= min;
      }
    };
  };
}
