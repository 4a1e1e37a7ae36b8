import type { ReactNode } from 'react';
import { grouped, inUnits } from '../../shared/amounts';
import type { AddressLabel } from '../../shared/annotations';

const UNLIMITED = String(2n ** 256n - 1n);

interface Props {
  /** Raw, in decimal. */
  value: string;
  /** The label of the token's contract. */
  token: AddressLabel | undefined;
}

/** A token amount: in the token's units if its decimals are known, and otherwise marked raw. */
export function Amount({ value, token }: Props): ReactNode {
  const { symbol, decimals } = token ?? {};
  const title =
    decimals === undefined
      ? `${value} raw. Give the token’s label a symbol and decimals to see its units.`
      : `${value} raw`;
  return (
    <span className="nowrap" title={title}>
      {value === UNLIMITED ? '2²⁵⁶ − 1' : grouped(inUnits(value, decimals ?? 0))}
      <span className="muted"> {value === UNLIMITED ? 'raw' : (symbol ?? 'raw')}</span>
    </span>
  );
}
