import { FlaskConical, Import, Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { StoreButtons } from '../datasets/StoreButtons';
import { useOpenImport } from '../import/ImportProvider';
import { FollowButton } from '../sources/FollowButton';
import { SourcesPanel } from '../sources/SourcesPanel';
import { DemoButton } from './DemoButton';
import './welcome.css';

export function WelcomePage(): ReactNode {
  const openImport = useOpenImport();
  return (
    <div className="welcome">
      <h1>Welcome to Wakeline</h1>
      <p className="muted">
        Map a process from its event log, or look into a chain’s events. Your data stays on this computer.
      </p>
      <div className="offers">
        <section className="card">
          <Import />
          <h2>Import a log or chain data</h2>
          <p className="muted">
            Event logs as CSV, Excel, XES, JSON, Parquet or Arrow. Blocks, receipts or logs from an EVM chain
            or Starknet. You can also drop files on this window.
          </p>
          <button className="button primary" onClick={openImport}>
            Import files
          </button>
        </section>
        <section className="card">
          <Radio />
          <h2>Follow a live source</h2>
          <p className="muted">
            A local anvil or Hardhat chain, any EVM or Starknet node, a Kafka topic or a growing file. Views
            update as events arrive.
          </p>
          <FollowButton>Choose a source</FollowButton>
        </section>
        <section className="card">
          <FlaskConical />
          <h2>Look around first</h2>
          <p className="muted">
            Generate several weeks of made-up activity to explore. It is labelled as generated, and you can
            delete it at any time.
          </p>
          <DemoButton />
        </section>
      </div>
      <div className="row store-buttons">
        <StoreButtons />
      </div>
      <SourcesPanel />
    </div>
  );
}
