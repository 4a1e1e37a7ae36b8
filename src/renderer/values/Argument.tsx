import { Fragment, type ReactNode } from 'react';
import { amountValue, grouped, inUnits } from '../../shared/amounts';
import type { ArgValue, EvmEvent } from '../../shared/evm';
import { Amount } from '../annotations/Amount';
import { shortHex } from '../format';
import { Address } from './Address';
import { useAddressLabels, useDataset } from './DatasetScope';
import { FilterValue } from './FilterValue';
import { Hex } from './Hex';

const MAX_ELEMENTS = { short: 3, full: 200 };
const MAX_HEX_SHOWN = 1026;
/** A table shows six digits of a fraction, after its leading zeros. */
const LONG_FRACTION = /^(\d+\.0*[1-9]\d{5})\d/;
const UNLIMITED_DIGITS = 78;

/** A decoded argument of an event. Each value in it can be clicked into the filter. */
export function Argument({
  event,
  name,
  short,
}: {
  event: EvmEvent;
  name: string;
  short?: boolean;
}): ReactNode {
  const token = useAddressLabels().get(event.address ?? '');
  const value = event.args![name];
  const field = `arg.${name}`;
  if (typeof value !== 'string' || !event.tokenAmounts?.includes(name))
    return (
      <Value value={value} field={field} isText={event.argTypes?.[name].startsWith('string')} short={short} />
    );
  const brief =
    short && value.length < UNLIMITED_DIGITS && LONG_FRACTION.exec(inUnits(value, token?.decimals ?? 0))?.[1];
  return (
    <FilterValue field={field} value={amountValue(value, token)} tabIndex={short ? -1 : undefined}>
      {brief ? (
        <>
          {grouped(brief)}… <span className="muted">{token?.symbol}</span>
        </>
      ) : (
        <Amount value={value} token={token} />
      )}
    </FilterValue>
  );
}

interface Props {
  value: ArgValue;
  field: string;
  /** It is no number or address, whatever it looks like. */
  isText?: boolean;
  short?: boolean;
}

function Value({ value, ...how }: Props): ReactNode {
  const { field, isText, short } = how;
  const isField = useDataset().fields.includes(field);
  if (typeof value === 'object') return <Members value={value} {...how} />;

  const text = String(value);
  const isHex = !isText && /^0x[\da-f]*$/.test(text);
  if (isHex && text.length === 42)
    return <Address value={text} field={isField ? field : undefined} short={short} />;
  const hex = short || text.length > MAX_HEX_SHOWN ? shortHex(text) : text;
  const face = isHex ? <code>{hex}</code> : !isText && /^-?\d+$/.test(text) ? grouped(text) : text;
  const shown = isField ? (
    <FilterValue field={field} value={text} tabIndex={short ? -1 : undefined}>
      {face || '""'}
    </FilterValue>
  ) : (
    face
  );
  return isHex && !short ? (
    <Hex value={text} what="value">
      {shown}
    </Hex>
  ) : (
    shown
  );
}

function Members({ value, field, ...how }: Props): ReactNode {
  const isList = Array.isArray(value);
  const members = Object.entries(value as Record<string, ArgValue>);
  const limit = how.short ? MAX_ELEMENTS.short : MAX_ELEMENTS.full;
  return (
    <span>
      {isList ? '[' : '{'}
      {members.slice(0, limit).map(([name, member], index) => (
        <Fragment key={name}>
          {index > 0 && ', '}
          {!isList && <span className="muted">{name} </span>}
          <Value value={member} field={isList ? field : `${field}.${name}`} {...how} />
        </Fragment>
      ))}
      {members.length > limit && <span className="muted">, {members.length - limit} more</span>}
      {isList ? ']' : '}'}
    </span>
  );
}
