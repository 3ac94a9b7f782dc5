// Recursive partitions of a photo.
import type { Rect } from '../../../../../shared/contract/query.ts';
import { nested, WHOLE } from '../../../../../shared/regions.ts';

export interface TreeNode {
  level: number;
  rect: Rect;
  /** How many nodes of the tree this stands for: in a nona-tree, several paths lead to one rectangle. */
  paths: number;
  leaf: boolean;
}

/** Level by level, the root first. */
export type Partition = readonly TreeNode[];

/** Where the children start along each side of their parent. Each is half as wide and half as high. */
type Split = readonly number[];
export const QUAD: Split = [0, 0.5];
export const NONA: Split = [0, 0.25, 0.5];

/** The tree that splits its root by the first of `splits`, those children by the second, and so on. */
export function partition(...splits: Split[]): Partition {
  const nodes: TreeNode[] = [{ level: 0, rect: WHOLE, paths: 1, leaf: splits.length === 0 }];
  splits.forEach((split, level) => {
    const children = new Map<string, TreeNode>();
    for (const { rect: parent, paths } of nodes.filter((node) => node.level === level)) {
      for (const down of split) {
        for (const across of split) {
          const rect = nested(parent, [across, down, 0.5, 0.5]);
          const earlier = children.get(String(rect))?.paths ?? 0;
          children.set(String(rect), {
            level: level + 1,
            rect,
            paths: paths + earlier,
            leaf: level === splits.length - 1,
          });
        }
      }
    }
    nodes.push(...children.values());
  });
  return nodes;
}
