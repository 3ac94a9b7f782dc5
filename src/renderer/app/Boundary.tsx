import { Component, type ReactNode } from 'react';
import { Failure } from '../ui/EmptyState.tsx';

/** Keeps a fault in one part from blanking the whole window. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return <Failure title="This could not be shown" error={error} retry={() => location.reload()} />;
  }
}
