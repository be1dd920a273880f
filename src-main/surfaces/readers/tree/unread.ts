import { intersect, type Rect } from '../../../../src-shared/geometry.ts';
import { visiblePart } from './containers.ts';
import type { TreeNode } from './node.ts';

/** The parts of a window in which these trees may show more than they tell. */
export function unreadAreas(roots: TreeNode<unknown>[], window: Rect): Rect[] {
  const visit = (node: TreeNode<unknown>, outer: Rect | undefined): Rect[] => {
    const clip = node.floats ? window : outer;
    const area = node.unread ? visiblePart({ ...node, box: node.box ?? clip }, clip) : undefined;
    if (area) return [area];
    const inner = node.clips && node.box ? clip && intersect(clip, node.box) : clip;
    return node.children.flatMap((child) => visit(child, inner));
  };
  return roots.flatMap((root) => visit(root, window));
}
