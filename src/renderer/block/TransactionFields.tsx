import type { ReactNode } from 'react';
import type { EvmTransaction } from '../../shared/evm';
import { formatUnits } from '../format';
import { Field } from '../ui/Field';
import { Address } from '../values/Address';
import { Bytes } from '../values/Bytes';
import { Hex } from '../values/Hex';
import { Quantity } from '../values/Quantity';
import { TransactionStatus } from '../values/TransactionStatus';

export function TransactionFields({ transaction }: { transaction: EvmTransaction }): ReactNode {
  const { gas, gasUsed, contractAddress } = transaction;
  return (
    <div className="field-columns padded">
      <dl className="fields">
        <Field name="Transaction hash">
          <Hex value={transaction.hash} what="transaction hash" />
        </Field>
        <Field name="From">
          <Address value={transaction.from} field="tx.from" />
        </Field>
        {contractAddress ? (
          <Field name="Created contract">
            <Address value={contractAddress} field="address" />
          </Field>
        ) : (
          <Field name="To">
            <Address value={transaction.to} field="tx.to" />
          </Field>
        )}
        <Field name="Value">
          <Quantity value={transaction.value} unit="ether" />
        </Field>
        <Field name="Input">
          <Bytes value={transaction.input} what="input" />
        </Field>
      </dl>
      <dl className="fields">
        <Field name="Status">
          <TransactionStatus status={transaction.status} />
        </Field>
        <Field name="Gas used">
          <Quantity value={gasUsed} />
          {gas !== null && <span className="muted">&nbsp;of {formatUnits(gas, 0)}</span>}
        </Field>
        <Field name="Gas price">
          <Quantity value={transaction.effectiveGasPrice ?? transaction.gasPrice} unit="gwei" />
        </Field>
        <Field name="Nonce">
          <Quantity value={transaction.nonce} />
        </Field>
        <Field name="Type">{transaction.type}</Field>
      </dl>
    </div>
  );
}
