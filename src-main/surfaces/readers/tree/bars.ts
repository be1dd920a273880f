// Tells a window's bars from its content, where their roles do not.
import { bottom, union } from '../../../../src-shared/geometry.ts';
import type { Role } from '../../reader.ts';
import { subtree, type TreeNode } from './node.ts';
import { partRef } from './refs.ts';

type Node = TreeNode<unknown>;

const BAR_ROLES: Role[] = ['button', 'menu', 'image'];

const TITLE_BUTTONS = 3;

const isDocument = ({ holds, isOutlined }: Node): boolean => holds === 'document' || isOutlined === true;

/** Makes a toolbar of each box beside a document that holds only buttons, such as a side bar or a browser's tabs. */
export function markBars(node: Node, { withTabs }: { withTabs: boolean }): void {
  if (isDocument(node) || !subtree(node).some(isDocument)) return;
  const roles = withTabs ? [...BAR_ROLES, 'tab'] : BAR_ROLES;
  const belongs = ({ role, holds, floats, unread, traits, children }: Node): boolean =>
    holds === 'toolbar' ||
    (!holds && !floats && !unread && !traits.isDefault && (role ? roles.includes(role) : children.every(belongs)));
  for (const child of node.children) {
    if (!child.role && belongs(child)) child.holds = 'toolbar';
    else if (!child.floats && child.holds !== 'dialog') markBars(child, { withTabs });
  }
  // A title bar's buttons may lie in no box of their own.
  const loose = node.children.filter((child) => child.role === 'button' && child.box && belongs(child));
  if (loose.length < TITLE_BUTTONS) return;
  const box = loose.map((button) => button.box!).reduce(union);
  const bar: Node = {
    ref: partRef(node.ref, 'bar'),
    address: node.address,
    holds: 'toolbar',
    name: '',
    box,
    traits: {},
    children: loose,
  };
  node.children = [bar, ...node.children.filter((child) => !loose.includes(child))];
}

/** Thunderbird calls the recipients and subject of a mail a toolbar. No true one has a field below another. */
export function hasStackedFields(bar: Node): boolean {
  const boxes = [...subtree(bar)].flatMap(({ role, box }) => (role === 'field' && box ? [box] : []));
  return boxes.some((upper) => boxes.some((lower) => lower.y >= bottom(upper)));
}
