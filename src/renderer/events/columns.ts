import type { Attribute, LogEvent } from '../../shared/log';
import type { DatasetSummary } from '../../shared/replies';
import { attributeText } from '../values/AttributeValue';

/** The details panel has the rest. */
const MAX_ATTRIBUTES = 60;
const CHARACTER_WIDTH = 7.4;

/** The event table's columns. The first heading is that of the order. */
export interface Columns {
  headings: string[];
  /** A `grid-template-columns`. A chain's last column is left to the style sheet, which may hide it. */
  widths: string;
  attributes: Attribute[];
}

export function chainColumns(inBlock: boolean): Columns {
  const [order, block] = inBlock ? ['Log', []] : ['Time', ['Block']];
  return {
    headings: [order, 'Event', 'Contract', 'Transaction', ...block, 'Topics', 'Data (raw)'],
    widths: inBlock
      ? '72px minmax(136px, 1fr) 114px 130px 340px'
      : '174px minmax(136px, 1fr) 114px 130px 108px 340px',
    attributes: [],
  };
}

/** Sized by the first events, so that columns stay put while more are loaded. The fullest come first. */
export function logColumns(dataset: DatasetSummary, sample: LogEvent[]): Columns {
  const longest = (textOf: (event: LogEvent) => string | undefined) =>
    Math.max(0, ...sample.map((event) => textOf(event)?.length ?? 0));
  const width = (characters: number, most: number, padding = 20) =>
    `${Math.min(most, Math.ceil(characters * CHARACTER_WIDTH) + padding)}px`;
  const sized = dataset.attributes
    .map((attribute) => ({
      attribute,
      length: longest((event) => attributeText(event, attribute)),
      filled: sample.filter((event) => attributeText(event, attribute) !== undefined).length,
    }))
    .toSorted((a, b) => b.filled - a.filled)
    .slice(0, MAX_ATTRIBUTES);

  return {
    headings: ['Time', 'Case', 'Activity', ...sized.map(({ attribute }) => attribute.name)],
    widths: [
      width(
        longest(({ time }) => time.replace(/(\.0+)?Z$/, '')),
        260,
        38,
      ),
      width(
        Math.max(
          4,
          longest((event) => event.case),
        ),
        180,
        44,
      ),
      width(
        Math.max(
          8,
          longest(({ label }) => label),
        ),
        420,
      ),
      ...sized.map(({ attribute, length }) => width(Math.max(attribute.name.length, length), 260)),
      '1fr',
    ].join(' '),
    attributes: sized.map(({ attribute }) => attribute),
  };
}
