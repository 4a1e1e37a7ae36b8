import type { ReactNode } from 'react';
import { shortHex } from '../format';
import { addressUrl } from '../routes';
import { CopyButton } from './CopyButton';
import { useAddressLabels, useDataset } from './DatasetScope';
import { FilterIcon } from './FilterIcon';
import { FilterValue } from './FilterValue';
import { Unknown } from './Unknown';

interface Props {
  value: string | null;
  /** The query field that a click filters on. Without one it is only a link. */
  field?: string;
  /** For a table: a click filters, and an icon leads to the address's page. */
  short?: boolean;
  /** Short, yet a link. */
  linked?: boolean;
  /** Of a short one. By default -1, since a table's details panel offers its values to the keyboard. */
  tabIndex?: number;
}

export function Address({ value, field, short, linked, tabIndex = -1 }: Props): ReactNode {
  const dataset = useDataset();
  const label = useAddressLabels().get(value ?? '')?.name;
  if (value === null) return <Unknown />;
  const href = addressUrl(dataset.name, value);
  const name =
    short && label ? (
      <span className="address-label">{label}</span>
    ) : (
      <code>{short ? shortHex(value) : value}</code>
    );
  if (short && !linked && field) {
    return (
      <span className="address">
        <FilterValue field={field} value={value} tabIndex={tabIndex}>
          {name}
        </FilterValue>
        <a
          className="side-icon open-icon"
          href={href}
          tabIndex={tabIndex}
          title="Open this address"
          aria-label="Open this address"
        />
      </span>
    );
  }
  return (
    <>
      {!short && label && <span className="address-label named">{label}</span>}
      <span className={short ? 'address' : 'hex'}>
        <a href={href} title={value}>
          {name}
        </a>
        {!short && field && <FilterIcon field={field} value={value} />}
        {!short && <CopyButton text={value} what="address" />}
      </span>
    </>
  );
}
