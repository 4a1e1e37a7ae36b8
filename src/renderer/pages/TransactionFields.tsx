import type { ReactNode } from 'react';
import type { EvmTransaction } from '../../shared/evm';
import type { StarknetTransaction } from '../../shared/starknet';
import { formatUnits } from '../format';
import { Field } from '../ui/Field';
import { Address } from '../values/Address';
import { Bytes } from '../values/Bytes';
import { Fee } from '../values/Fee';
import { Hex } from '../values/Hex';
import { Quantity } from '../values/Quantity';
import { TransactionStatus } from '../values/TransactionStatus';

interface Props {
  transaction: EvmTransaction | StarknetTransaction;
  /** Fields that say where and when it happened. */
  children: ReactNode;
}

export function TransactionFields({ transaction, children }: Props): ReactNode {
  const isEvm = 'gas' in transaction;
  return (
    <div className="field-columns">
      <dl className="fields">
        <Field name="Transaction hash">
          <Hex value={transaction.hash} what="transaction hash" />
        </Field>
        {children}
        <Field name="From">
          <Address value={transaction.from} field="tx.from" />
        </Field>
        {isEvm ? (
          <Call {...transaction} />
        ) : (
          transaction.revertReason && <Field name="Revert reason">{transaction.revertReason}</Field>
        )}
      </dl>
      <dl className="fields">
        <Field name="Status">
          <TransactionStatus status={transaction.status} />
        </Field>
        {isEvm ? (
          <Costs {...transaction} />
        ) : (
          <Field name="Fee">
            <Fee {...transaction} />
          </Field>
        )}
        <Field name="Type">{transaction.type}</Field>
      </dl>
    </div>
  );
}

function Call({ contractAddress, to, input }: EvmTransaction): ReactNode {
  return (
    <>
      {contractAddress ? (
        <Field name="Created contract">
          <Address value={contractAddress} field="address" />
        </Field>
      ) : (
        <Field name="To">
          <Address value={to} field="tx.to" />
        </Field>
      )}
      <Field name="Input">
        <Bytes value={input} what="input" />
      </Field>
    </>
  );
}

function Costs({ value, gas, gasUsed, effectiveGasPrice, gasPrice, nonce }: EvmTransaction): ReactNode {
  return (
    <>
      <Field name="Value">
        <Quantity value={value} unit="ether" />
      </Field>
      <Field name="Gas used">
        <Quantity value={gasUsed} />
        {gas !== null && <span className="muted">&nbsp;of {formatUnits(gas, 0)}</span>}
      </Field>
      <Field name="Gas price">
        <Quantity value={effectiveGasPrice ?? gasPrice} unit="gwei" />
      </Field>
      <Field name="Nonce">
        <Quantity value={nonce} />
      </Field>
    </>
  );
}
