import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { shortHex } from '../format';
import { addressUrl } from '../routes';
import { CopyButton } from './CopyButton';
import { useDataset } from './DatasetScope';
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
}

export function Address({ value, field, short, linked }: Props): ReactNode {
  const dataset = useDataset();
  if (value === null) return <Unknown />;
  const href = addressUrl(dataset.name, value);
  const name = <code>{short ? shortHex(value) : value}</code>;
  if (short && !linked && field) {
    return (
      <span className="address">
        <FilterValue field={field} value={value} tabIndex={-1}>
          {name}
        </FilterValue>
        <a className="side-icon" href={href} tabIndex={-1} title="Open this address">
          <ArrowUpRight />
        </a>
      </span>
    );
  }
  return (
    <span className={short ? 'address' : 'hex'}>
      <a href={href} title={value}>
        {name}
      </a>
      {!short && field && <FilterIcon field={field} value={value} />}
      {!short && <CopyButton text={value} what="address" />}
    </span>
  );
}
