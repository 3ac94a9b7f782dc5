import { parentOf } from './subpaths.ts';

/** As a file manager sorts: `2` before `10`, whatever the case. */
export function compareNames(a: { name: string }, b: { name: string }): number {
  collator ??= new Intl.Collator(undefined, { numeric: true });
  return collator.compare(a.name, b.name);
}
let collator: Intl.Collator | undefined;

/** Hangs each node under the one at its parent path, keeping their order, and returns those left at the top. */
export function nest<Node extends { children: Node[] }>(nodesByPath: Map<string, Node>): Node[] {
  const top: Node[] = [];
  for (const [path, node] of nodesByPath) (nodesByPath.get(parentOf(path))?.children ?? top).push(node);
  return top;
}
