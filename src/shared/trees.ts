/** Every node of these trees, each before its children. */
export function flatten<Node extends { children: Node[] }>(nodes: Node[]): Node[] {
  return nodes.flatMap((node) => [node, ...flatten(node.children)]);
}
