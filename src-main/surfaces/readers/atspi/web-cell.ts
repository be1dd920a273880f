import type { Position } from '../tree/rows.ts';
import { CELLS, ROLE } from './constants.ts';
import type { Glimpse } from './glimpse.ts';

/** Where a node of a browser lies in its table, if it is a cell. */
export async function webCellOf(
  { node, kind }: Glimpse,
  attributes: Record<string, string> = {},
): Promise<Position | undefined> {
  // Thunderbird's list of messages has a row for each card, and only for those near the view.
  if (kind === ROLE.listItem && attributes.tag === 'tr')
    return { row: Number(attributes.posinset ?? 1) - 1, column: 0 };
  const told = CELLS.includes(kind) ? await node.ask<number[]>('TableCell', 'GetRowColumnSpan') : undefined;
  const [row = -1, column = -1] = told?.slice(-4) ?? [];
  if (Math.min(row, column) >= 0) return { row, column };
  if (!CELLS.includes(kind) && attributes.tag !== 'td') return undefined;
  // Chromium takes a table without headers or borders for mere layout, and counts nothing in it.
  const parent = await node.parent();
  if (!parent || (await parent.role()) === ROLE.listItem) return undefined;
  const [above = -1, before = -1] = await Promise.all([parent.indexInParent(), node.indexInParent()]);
  return Math.min(above, before) >= 0 ? { row: above, column: before } : undefined;
}
