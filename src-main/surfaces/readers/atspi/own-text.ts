import { union, type Rect } from '../../../../src-shared/geometry.ts';
import { READ_LIMITS, type Budget } from '../limits.ts';
import type { TreeNode } from '../tree/node.ts';
import { partRef } from '../tree/refs.ts';
import type { Accessible, Address } from './accessible.ts';
import { CHILD_MARK } from './constants.ts';

type Node = TreeNode<Address>;

const MOST_PARAGRAPH = 200;

/**
 * Firefox has no nodes for text. A node's own text holds it, with a mark in the place of each child. This gives a node
 * for each run between the marks, at the index of the child that follows it.
 */
export async function runsOfText(source: Accessible, owner: Node, budget: Budget): Promise<(Node | undefined)[]> {
  const text = (await source.allText()) ?? '';
  if (text.length > READ_LIMITS.valueChars) owner.unread = budget.cut = true;
  // Out of view, the box of a paragraph is near enough to scroll to its words.
  const needsBoxes = !owner.traits.offscreen || !owner.box || owner.box.height > MOST_PARAGRAPH;
  let next = 0;
  const runs = text
    .slice(0, READ_LIMITS.valueChars)
    .split(CHILD_MARK)
    .map(async (name, index, all): Promise<Node | undefined> => {
      const [start, end] = [next, next + Array.from(name).length];
      next = end + 1;
      if (name === '') return undefined;
      const isBlank = name.trim() === '';
      const exact = needsBoxes && !isBlank ? await boxOfText(source, start, end, index < all.length - 1) : undefined;
      const box = exact ?? (all.length === 1 || !needsBoxes ? owner.box : undefined);
      if (!box && !isBlank) owner.unread = true;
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
