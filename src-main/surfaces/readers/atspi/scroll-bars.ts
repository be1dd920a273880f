import type { Accessible } from './accessible.ts';
import { ROLE } from './constants.ts';
import { glimpse } from './glimpse.ts';

export interface ScrollBar {
  node: Accessible;
  most: number;
}

/** The scroll bars of the pane that holds a table, or the document of a sheet. Of a split sheet's, the longer count. */
export async function scrollBarsOf(table: Accessible): Promise<{ down?: ScrollBar; across?: ScrollBar }> {
  const parent = await table.parent();
  const pane = (await parent?.role()) === ROLE.documentSpreadsheet ? await parent!.parent() : parent;
  const children = await Promise.all(((await pane?.children()) ?? []).map(glimpse));
  const shown = children.filter(({ kind, is }) => kind === ROLE.scrollBar && is('showing'));
  const measuring = shown.map(async ({ node, is }) => {
    const [box, most = 0] = await Promise.all([node.box(), node.property<number>('Value', 'MaximumValue')]);
    return { node, most, isVertical: is('vertical'), length: box ? Math.max(box.width, box.height) : 0 };
  });
  const bars = (await Promise.all(measuring)).sort((a, b) => b.length - a.length);
  return { down: bars.find(({ isVertical }) => isVertical), across: bars.find(({ isVertical }) => !isVertical) };
}
