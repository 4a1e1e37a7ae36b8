import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import './ui.css';

export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return (
    <div className="state loading" role="status">
      <span className="spinner" />
      {children}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="state">
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry: () => unknown }): ReactNode {
  return (
    <div className="state" role="alert">
      <CircleAlert className="danger" />
      <p>{error.message}</p>
      <button className="button" onClick={() => void retry()}>
        Try again
      </button>
    </div>
  );
}
