import { intersect, type Rect } from '../../../../src-shared/geometry.ts';
import type { Reading } from '../../reader.ts';
import { visiblePart } from './containers.ts';
import type { TreeNode } from './node.ts';

type Node = TreeNode<unknown>;

/** The parts of a window in which these trees may show more than they tell. */
export const unreadAreas = (roots: Node[], window: Rect): Rect[] => areasOf(roots, window, ({ unread }) => unread);

/** What a reading of these trees leaves out. A view that draws itself and scrolls holds more than even its pixels tell. */
export function gapsIn(roots: Node[], window: Rect, isCut: boolean): Pick<Reading, 'cut' | 'unread' | 'partial'> {
  const unread = unreadAreas(roots, window);
  const partial = areasOf(
    roots,
    window,
    (node, parent) => node.unread && node.children.length === 0 && parent?.scrolls,
  );
  return {
    ...((isCut || partial.length > 0) && { cut: true }),
    ...(unread.length > 0 && { unread }),
    ...(partial.length > 0 && { partial }),
  };
}

/** What shows of the outermost nodes that are wanted. */
function areasOf(roots: Node[], window: Rect, isWanted: (node: Node, parent?: Node) => boolean | undefined): Rect[] {
  const visit = (node: Node, outer: Rect | undefined, parent?: Node): Rect[] => {
    const clip = node.floats ? window : outer;
    const area = isWanted(node, parent) ? visiblePart({ ...node, box: node.box ?? clip }, clip) : undefined;
    if (area) return [area];
    const inner = node.clips && node.box ? clip && intersect(clip, node.box) : clip;
    return node.children.flatMap((child) => visit(child, inner, node));
  };
  return roots.flatMap((root) => visit(root, window));
}
