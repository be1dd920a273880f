import type { Accessible } from './accessible.ts';
import { ROLE } from './constants.ts';
import { glimpse } from './glimpse.ts';

export interface ScrollBar {
  node: Accessible;
  most: number;
}

/** The scroll bars of the pane that holds a table, or the document of a sheet. A split sheet has two of each. */
export async function scrollBarsOf(table: Accessible): Promise<{ down?: ScrollBar; across?: ScrollBar }> {
  const parent = await table.parent();
  const pane = (await parent?.role()) === ROLE.documentSpreadsheet ? await parent!.parent() : parent;
  const children = await Promise.all(((await pane?.children()) ?? []).map(glimpse));
  const bars = await Promise.all(
    children
      .filter(({ kind, is }) => kind === ROLE.scrollBar && is('showing'))
      .map(async ({ node, is }) => ({ node, is, most: (await node.property<number>('Value', 'MaximumValue')) ?? 0 })),
  );
  bars.sort((a, b) => b.most - a.most);
  return { down: bars.find(({ is }) => is('vertical')), across: bars.find(({ is }) => !is('vertical')) };
}
