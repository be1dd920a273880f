import { bottom, intersect, right, type Rect } from '../../../../src-shared/geometry.ts';
import type { Container, Node } from '../../reader.ts';
import type { TreeNode } from './node.ts';
import { containersOf } from './part.ts';

/** Borders and rounding make content stick out by this much where nothing scrolls. */
const OVERHANG = 2;

/** The part of a node that shows inside `clip`. The toolkit may know of clipping that its boxes do not tell. */
export function visiblePart({ box, traits }: TreeNode<unknown>, clip: Rect | undefined): Rect | undefined {
  return box && clip && !traits.offscreen ? intersect(box, clip) : undefined;
}

/**
 * Makes `node` the parent of what it holds, if it is worth a container: it has a meaning of its own, scrolls, or holds
 * two or more things.
 */
export function enclose(node: TreeNode<unknown>, inside: Node[], clip: Rect | undefined): void {
  const { ref, box } = node;
  if (!box || inside.length === 0) return;
  const things = new Set(inside.map((each) => outermost(each)));
  const scrolls = node.scrolls ?? (node.clips && inside.some((each) => sticksOut(each, box)));
  if (!node.holds && !scrolls && !node.hasOthers && things.size < 2) return;
  const visible = visiblePart(node, clip);
  const can = node.traits.can?.filter((kind) => kind === 'scrollTo');
  const container: Container = {
    ref,
    role: node.holds ?? 'group',
    text: node.role ? '' : node.name.trim(),
    box,
    ...(visible && { visible }),
    ...(can?.length && { can }),
    ...(node.traits.selected && { selected: true }),
    ...(node.modal && { modal: true }),
    ...(scrolls && { scrolls: true }),
    ...(node.isSheet && { isSheet: true }),
  };
  const [only] = things;
  // A plain group that holds all that this container holds says nothing more.
  const isRedundant = things.size === 1 && !node.hasOthers && isPlainGroup(only!) && !only!.cell;
  for (const thing of isRedundant ? new Set(inside.map((each) => outermost(each, only))) : things)
    thing.parent = container;
}

/** Gives a cell's position to all that lies in it, but not to what lies in a table of its own there. */
export function placeInCell(inside: Node[], cell: Node['cell']): void {
  for (const element of inside) {
    const containers = containersOf(element);
    const table = containers.findLastIndex(({ role }) => role === 'table');
    for (const node of table < 0 ? [element, ...containers] : containers.slice(table)) node.cell ??= cell;
  }
}

const isPlainGroup = (node: Node | Container): boolean => 'role' in node && node.role === 'group' && !node.scrolls;

const outermost = (node: Node, below?: Node): Node =>
  node.parent && node.parent !== below ? outermost(node.parent, below) : node;

/** What an inner scroller hides does not make the outer one scroll. */
function sticksOut(node: Node, view: Rect): boolean {
  let { box } = node;
  for (let above = node.parent; above; above = above.parent) if (above.scrolls) box = above.box;
  return Math.max(view.x - box.x, view.y - box.y, right(box) - right(view), bottom(box) - bottom(view)) > OVERHANG;
}
