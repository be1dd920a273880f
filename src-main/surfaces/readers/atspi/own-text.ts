import { union, type Rect } from '../../../../src-shared/geometry.ts';
import type { TreeNode } from '../tree/node.ts';
import { partRef } from '../tree/refs.ts';
import type { Accessible, Address } from './accessible.ts';
import { CHILD_MARK } from './constants.ts';

type Node = TreeNode<Address>;

/**
 * Firefox has no nodes for text. A node's own text holds it, with a mark in the place of each child. This gives a node
 * for each run between the marks, at the index of the child that follows it.
 */
export async function runsOfText(source: Accessible, owner: Node): Promise<(Node | undefined)[]> {
  const content = await source.text();
  if (content?.isCut) owner.unread = true;
  let next = 0;
  const runs = (content?.text.split(CHILD_MARK) ?? []).map(async (name, index, all): Promise<Node | undefined> => {
    const [start, end] = [next, next + Array.from(name).length];
    next = end + 1;
    if (name.trim() === '') return undefined;
    const box =
      (await boxOfText(source, start, end, index < all.length - 1)) ?? (all.length === 1 ? owner.box : undefined);
    if (!box) owner.unread = true;
    const { address, traits } = owner;
    const own = { ...(traits.offscreen && { offscreen: traits.offscreen }), can: ['scrollTo' as const] };
    return {
      ref: partRef(owner.ref, `text${index}`),
      address,
      role: 'text',
      name,
      box,
      traits: own,
      children: [],
      inline: true,
    };
  });
  return Promise.all(runs);
}

/** Firefox counts a child into the box of the text that ends just before it, so the last character is asked for apart. */
export async function boxOfText(
  source: Accessible,
  start: number,
  end: number,
  endsAtChild: boolean,
): Promise<Rect | undefined> {
  if (!endsAtChild) return source.textBox(start, end);
  const parts = await Promise.all([
    end - start > 1 ? source.textBox(start, end - 1) : undefined,
    source.characterBox(end - 1),
  ]);
  const boxes = parts.filter((box) => box !== undefined);
  return boxes.length > 0 ? boxes.reduce(union) : undefined;
}
