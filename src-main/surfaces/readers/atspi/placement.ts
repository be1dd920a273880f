// Mends the places of nodes that a toolkit gives wrongly or not at all.
import { bottom, union, type Rect } from '../../../../src-shared/geometry.ts';
import { subtree, type TreeNode } from '../tree/node.ts';
import { partRef } from '../tree/refs.ts';
import type { Address } from './accessible.ts';
import { isPlaced } from './alignment.ts';

type Node = TreeNode<Address>;

/** The items of an open menu hang from its title, or from a nameless node between. They get a popup of their own. */
export function floatItems(menu: Node): void {
  const boxes = menu.children.flatMap(({ box }) => box ?? []);
  if (boxes.length === 0) return;
  const { address, children } = menu;
  const ref = partRef(menu.ref, 'items');
  const popup: Node = { ref, address, name: '', traits: {}, box: boxes.reduce(union), children, floats: true };
  if (menu.name === '' && menu.role === 'menu') menu.role = undefined;
  menu.children = [popup];
}

/**
 * GTK gives no position for what is scrolled away, and may still call it showing. All that is known is on which side of
 * the scroller it lies.
 */
export function placeOutside(parent: Node, scroller: Rect): void {
  const firstShown = parent.children.findIndex(({ box }) => box && isPlaced(box));
  for (const [index, child] of parent.children.entries()) {
    if (!child.box || isPlaced(child.box)) continue;
    const y = index < firstShown ? scroller.y - child.box.height : bottom(scroller);
    for (const node of subtree(child)) {
      if (node.box) node.box = { ...node.box, x: scroller.x, y };
      node.traits.offscreen = true;
    }
    parent.ordered = true;
  }
}
