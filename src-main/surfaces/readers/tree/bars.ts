// Tells a window's bars from its content, where their roles do not.
import { bottom } from '../../../../src-shared/geometry.ts';
import type { Role } from '../../reader.ts';
import { subtree, type TreeNode } from './node.ts';

type Node = TreeNode<unknown>;

const BAR_ROLES: Role[] = ['button', 'menu', 'image'];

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
}

/** Thunderbird calls the recipients and subject of a mail a toolbar. No true one has a field below another. */
export function hasStackedFields(bar: Node): boolean {
  const boxes = [...subtree(bar)].flatMap(({ role, box }) => (role === 'field' && box ? [box] : []));
  return boxes.some((upper) => boxes.some((lower) => lower.y >= bottom(upper)));
}
