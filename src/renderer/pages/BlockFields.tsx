import type { ReactNode } from 'react';
import type { EvmBlock } from '../../shared/evm';
import type { StarknetBlock } from '../../shared/starknet';
import { formatCount, formatShare } from '../format';
import { datasetUrl } from '../routes';
import { Field } from '../ui/Field';
import { Address } from '../values/Address';
import { Bytes } from '../values/Bytes';
import { Hex } from '../values/Hex';
import { Quantity } from '../values/Quantity';
import { Timestamp } from '../values/Timestamp';

interface Props {
  dataset: string;
  block: EvmBlock | StarknetBlock;
  events: number;
}

const hex = (name: string, value: string | null) => (
  <Field name={name}>
    <Hex value={value} what={name.toLowerCase()} />
  </Field>
);

export function BlockFields({ dataset, block, events }: Props): ReactNode {
  const isEvm = 'miner' in block;
  return (
    <section className="card padded" aria-label="Block header">
      <div className="field-columns">
        <dl className="fields">
          {hex('Block hash', block.hash)}
          {hex('Parent hash', block.parentHash)}
          <Field name={isEvm ? 'Fee recipient' : 'Sequencer'}>
            <Address value={isEvm ? block.miner : block.sequencer} />
          </Field>
          {!isEvm && hex('State root', block.stateRoot)}
        </dl>
        <dl className="fields">
          <Field name="Time">
            <Timestamp time={block.time} />
          </Field>
          {isEvm ? <GasUsed {...block} /> : <Field name="Version">{block.version}</Field>}
          <Field name="Stored events">
            <a href={datasetUrl(dataset, 'events', `block:${block.number}`)}>{formatCount(events)}</a>
          </Field>
        </dl>
      </div>
      {isEvm && <MoreFields {...block} />}
    </section>
  );
}

function GasUsed({ gasUsed, gasLimit }: EvmBlock): ReactNode {
  return (
    <Field name="Gas used">
      <Quantity value={gasUsed} />
      {gasUsed !== null && gasLimit !== null && (
        <span className="muted">&nbsp;({formatShare(gasUsed, Number(gasLimit))})</span>
      )}
    </Field>
  );
}

function MoreFields(block: EvmBlock): ReactNode {
  return (
    <details>
      <summary className="muted">More header fields</summary>
      <div className="field-columns">
        <dl className="fields">
          {hex('State root', block.stateRoot)}
          {hex('Transactions root', block.transactionsRoot)}
          {hex('Receipts root', block.receiptsRoot)}
          <Field name="Extra data">
            <Bytes value={block.extraData} what="extra data" />
          </Field>
        </dl>
        <dl className="fields">
          <Field name="Base fee">
            <Quantity value={block.baseFeePerGas} unit="gwei" />
          </Field>
          <Field name="Gas limit">
            <Quantity value={block.gasLimit} />
          </Field>
          <Field name="Size">
            <Quantity value={block.size} unit="bytes" />
          </Field>
          <Field name="Difficulty">
            <Quantity value={block.difficulty} />
          </Field>
        </dl>
      </div>
    </details>
  );
}
