import { concatNumbers } from '../../engine/store/batch-kernels';
import { textsOf, type AttributeColumn, type LogRows } from '../../kinds/log/log-rows';
import { TextColumnBuilder } from './text-column';

/** The rows of all parts, in their order. */
export function joinRows(parts: LogRows[]): LogRows {
  if (parts.length === 1) return parts[0];
  const seconds = concatNumbers(parts.map((part) => part.seconds));
  const join = (columnOf: (part: LogRows) => AttributeColumn | undefined): AttributeColumn => {
    const builder = new TextColumnBuilder();
    let first = 0;
    for (const part of parts) {
      const column = columnOf(part);
      const texts = column ? textsOf(column.values) : [];
      column?.codes.forEach((code, row) => code > 0 && builder.set(first + row, texts[code - 1]));
      first += part.length;
    }
    return {
      ...builder.finish(seconds.length),
      isText: parts.some((part) => columnOf(part)?.isText),
      doubtsPoint: parts.some((part) => columnOf(part)?.doubtsPoint),
    };
  };
  const names = new Set(parts.flatMap(({ attributes }) => [...attributes.keys()]));
  const startsOf = ({ starts, length }: LogRows): Float64Array =>
    starts ?? new Float64Array(length).fill(NaN);
  return {
    length: seconds.length,
    seconds,
    nanos: Uint32Array.from(parts.flatMap(({ nanos }) => [...nanos])),
    starts: parts.some(({ starts }) => starts) ? concatNumbers(parts.map(startsOf)) : undefined,
    cases: join((part) => part.cases),
    activities: join((part) => part.activities),
    attributes: new Map([...names].map((name) => [name, join(({ attributes }) => attributes.get(name))])),
  };
}
