import type { GraphNode } from '../../shared/replies';
import { distinctLabels } from '../values/distinct-labels';

export function nodeLabels(nodes: readonly GraphNode[]): (type: string) => string {
  return distinctLabels(nodes.map(({ type, label }) => [type, label]));
}
