import { FlaskConical, Import } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenImport } from '../import/ImportProvider';
import { DemoButton } from './DemoButton';
import './welcome.css';

export function WelcomePage(): ReactNode {
  const openImport = useOpenImport();
  return (
    <div className="welcome">
      <h1>Welcome to Wakeline</h1>
      <p className="muted">
        Look up any hash, filter events and see how they flow. Your data stays on this computer.
      </p>
      <div className="offers">
        <section className="card">
          <Import />
          <h2>Import chain data</h2>
          <p className="muted">
            Blocks, receipts or logs from an EVM chain, as JSON, CSV or Parquet, plain or gzipped. You can
            also drop files on this window.
          </p>
          <button className="button primary" onClick={openImport}>
            Import files
          </button>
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
    </div>
  );
}
