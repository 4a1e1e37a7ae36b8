import { Component, type ReactNode } from 'react';
import { Failure } from './State';

interface Props {
  /** A change of it gives the children another try. */
  resetKey: string;
  children: ReactNode;
}

interface State {
  error?: Error;
  resetKey?: string;
}

/** Keeps a view's failure from blanking the whole window. */
export class ErrorBoundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: Error): State {
    return { error };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: State): State | null {
    return resetKey === state.resetKey ? null : { error: undefined, resetKey };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
