import { grouped } from '../../shared/amounts';
import type { Attribute, LogEvent } from '../../shared/log';
import type { DatasetSummary, Event } from '../../shared/replies';
import { attributeText } from '../values/AttributeValue';
import { argumentNames, isDecoded, isLogEvent } from './event-kinds';

/** The details panel has the rest. */
const MAX_ATTRIBUTES = 60;
const SPARE_COLUMNS = 1;
const HEX_CHARACTERS = 15;
const CHARACTER_WIDTH = 7.4;

/** In a narrow table the column ends at the edge, where its ellipsis can be seen. */
const argumentsWidth = (before: Column[]) =>
  `minmax(clamp(200px, 100cqw - (${before.map(([, width]) => width).join(' + ')}), 520px), 1fr)`;

export type Within = 'block' | 'transaction';

/** The event table's columns. The first heading is that of the order. */
export interface Columns {
  headings: string[];
  /** A `grid-template-columns`. */
  widths: string;
  within?: Within;
  ofOneContract?: boolean;
  attributes: Attribute[];
  /** The arguments that have a column each. With none, they all share one. */
  args: string[];
}

type Column = [heading: string, width: string];

/** Sized by the first events, so that columns stay put while more are loaded. */
export function columnsOf(
  dataset: DatasetSummary,
  sample: Event[],
  within: Within | undefined,
  ofOneContract: boolean,
): Columns {
  return dataset.kind === 'log'
    ? logColumns(dataset, sample.filter(isLogEvent))
    : chainColumns(sample, within, ofOneContract);
}

function layout(columns: Column[]): Pick<Columns, 'headings' | 'widths'> {
  return {
    headings: columns.map(([heading]) => heading),
    widths: columns.map(([, width]) => width).join(' '),
  };
}

/** Arguments get columns where the events are alike enough for few columns to hold them all. */
function argumentColumns(sample: Event[]): Column[] {
  const decoded = sample.filter(isDecoded);
  const names = [...new Set(decoded.flatMap(argumentNames))];
  const most = Math.max(0, ...decoded.map((event) => argumentNames(event).length));
  if (decoded.length < sample.length / 2 || names.length > most + SPARE_COLUMNS) return [];
  return names.map((name) => {
    const texts = decoded.map(({ args = {}, tokenAmounts }) => {
      const value = Object.hasOwn(args, name) ? args[name] : '';
      if (typeof value !== 'string') return JSON.stringify(value);
      if (value.startsWith('0x')) return 'x'.repeat(HEX_CHARACTERS);
      // An unlimited allowance should not size the column.
      return value.length > 70 ? '' : grouped(value) + (tokenAmounts?.includes(name) ? ' raw' : '');
    });
    return [name, `minmax(${widthFor([name, ...texts], 250)}, 1fr)`];
  });
}

function chainColumns(sample: Event[], within: Within | undefined, ofOneContract: boolean): Columns {
  const args = argumentColumns(sample);
  const columns: Column[] = [
    within ? ['Index', '72px'] : ['Time', '166px'],
    ['Event', widthFor(['x'.repeat(11), ...sample.map(({ label }) => label)], 160)],
  ];
  if (!ofOneContract) columns.push(['Contract', '134px']);
  columns.push(...(args.length > 0 ? args : [['Arguments', argumentsWidth(columns)] as Column]));
  if (within !== 'transaction') columns.push(['Transaction', '132px']);
  if (!within) columns.push(['Block', '108px']);
  return { ...layout(columns), within, ofOneContract, attributes: [], args: args.map(([name]) => name) };
}

function widthFor(texts: (string | undefined)[], most: number, padding = 20): string {
  const characters = Math.max(0, ...texts.map((text) => text?.length ?? 0));
  return `${Math.min(most, Math.ceil(characters * CHARACTER_WIDTH) + padding)}px`;
}

/** The fullest attributes come first. */
function logColumns(dataset: DatasetSummary, sample: LogEvent[]): Columns {
  const shown = dataset.attributes
    .map((attribute) => ({
      attribute,
      texts: sample.map((event) => attributeText(event, attribute)).filter((text) => text !== undefined),
    }))
    .toSorted((a, b) => b.texts.length - a.texts.length)
    .slice(0, MAX_ATTRIBUTES);
  const times = sample.map(({ time }) => time.replace(/(\.0+)?Z$/, ''));
  const { headings, widths } = layout([
    ['Time', widthFor(times, 260, 38)],
    ['Case', widthFor(['Case', ...sample.map((event) => event.case)], 180, 44)],
    ['Activity', widthFor(['Activity', ...sample.map(({ label }) => label)], 420)],
    ...shown.map(({ attribute: { name }, texts }): Column => [name, widthFor([name, ...texts], 260)]),
  ]);
  return { headings, widths: `${widths} 1fr`, args: [], attributes: shown.map(({ attribute }) => attribute) };
}
