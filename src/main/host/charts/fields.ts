// The query fields whose values can be counted.
import type { ValueCount } from '../../../shared/charts';
import { WakelineError } from '../../../shared/errors';
import { suggestion } from '../../../shared/query/tokens';
import { numbersOf } from '../../engine/mining/case-block';
import { columnDimension, mapDimension, type Dimension } from '../../engine/query/dimension';
import { borrow } from '../../engine/store/arena';
import { BytesBuilder } from '../../engine/store/batch-builder';
import { columnOf, KEY, type ColumnRef } from '../../engine/store/schema';
import type { View } from '../../kinds/kind';
import type { Selection } from '../selection';

export interface Countable {
  dimension: Dimension;
  name: (value: Buffer) => Omit<ValueCount, 'count'>;
  /** Its values are activities, of which every event has one, and which counters may know. */
  view?: View;
}

const plain = (dimension: Dimension, show: (value: Buffer) => string): Countable => ({
  dimension,
  name: (value) => ({ value: show(value), label: show(value) }),
});

function activitiesOf(view: View): Countable {
  const name: Countable['name'] = (value) => {
    const { type, label } = view.nameType(value.toString('hex'));
    return { value: type, label };
  };
  return { dimension: view.activities, name, view };
}

function numberDimension(ref: ColumnRef): Dimension {
  return (segment, rows) => {
    const numbers = numbersOf(segment, rows, ref);
    const codes = borrow(Uint32Array, rows.length).fill(0);
    const codeOf = new Map<number, number>();
    numbers?.forEach((number, at) => {
      if (Number.isNaN(number)) return;
      if (!codeOf.has(number)) codeOf.set(number, codeOf.size + 1);
      codes[at] = codeOf.get(number)!;
    });
    const builder = new BytesBuilder();
    for (const [number, code] of codeOf) builder.set(code - 1, Buffer.from(String(number)));
    return { codes, values: builder.finish(codeOf.size) };
  };
}

/** Lazy, so that listing the fields prepares none of them. */
function find({ dialect, perspective, version }: Selection, field: string): (() => Countable) | undefined {
  if (field === 'time' || (field.startsWith('arg.') && !dialect.caseFields.includes(field))) return undefined;
  if (field === 'activity') return () => activitiesOf(perspective);
  if (field === 'type') return () => activitiesOf(dialect.view({}));
  if (field === 'case') {
    const { cases } = perspective;
    return typeof cases === 'number' ? undefined : () => plain(cases, (value) => perspective.nameCase(value));
  }
  const listing = dialect.listed.get(field);
  if (listing) {
    const stored = columnDimension(listing.ref);
    // 1.0 and 1, or TRUE and true, are one value to a query.
    const hasSpellings = dialect.attributes.some((each) => each.field === field && each.type !== 'text');
    const respelt = (value: Buffer): Buffer | null =>
      listing.show(value) ? Buffer.from(listing.show(value)) : null;
    return () =>
      hasSpellings
        ? plain(mapDimension(stored, respelt), String)
        : plain(stored, (value) => listing.show(value));
  }
  // The first is a chain's transaction, which is a table and no dimension.
  if (dialect.caseFields.indexOf(field) > 0 && !version.record.log) {
    return () => {
      const view = dialect.view({ case: field });
      return plain(view.cases as Dimension, (value) => view.nameCase(value));
    };
  }
  // Asked whether it is there, a field that is one column names it.
  const test = dialect.vocabulary.fields.get(field)?.({ op: 'has', field });
  if (test?.op !== 'present' || version.record.log) return undefined;
  const { ref } = test;
  const isNumber =
    ref.column === KEY || columnOf(version.schema.tables[ref.table], ref.column).type === 'number';
  return () =>
    isNumber
      ? plain(numberDimension(ref), String)
      : plain(columnDimension(ref), (value) => `0x${value.toString('hex')}`);
}

export function countableFields(selection: Selection): string[] {
  const { dialect, perspective, version } = selection;
  if (version.record.log?.counted) return ['type'];
  const names = [
    ...(perspective.activityKey ? ['activity'] : []),
    'case',
    ...dialect.vocabulary.fields.keys(),
  ];
  return names.filter((field) => find(selection, field));
}

export function countable(selection: Selection, field: string): Countable {
  const found = find(selection, field);
  if (found) return found();
  const known = countableFields(selection);
  throw new WakelineError(
    'BAD_REQUEST',
    `The values of "${field}" cannot be counted. ${suggestion(field, known)}`,
  );
}
