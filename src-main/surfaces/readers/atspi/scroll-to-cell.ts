// Outside a browser nothing scrolls itself into view, so the scroll bars are moved.
import { span, type Position } from '../tree/rows.ts';
import type { Accessible } from './accessible.ts';
import { inBatches } from './batches.ts';
import { ROLE, TABLES } from './constants.ts';
import { positionOf, sizeOf } from './grid.ts';
import { scrollBarsOf } from './scroll-bars.ts';
import { shownCells } from './sheet.ts';

/** The actions of LibreOffice's scroll bars, which have no names. */
const TURN = { pageBack: 2, pageOn: 3 };
/** Rows differ in height, so pages do in length, and the distance is measured again after each run of them. */
const MOST_RUNS = 8;
const MOST_PAGES = 200;

/** A sheet does not follow the value of its bars, so it is turned by pages. */
export async function scrollSheetTo(sheet: Accessible, { row, column }: Position): Promise<boolean> {
  const { down, across } = await scrollBarsOf(sheet);
  if (!down || !across) return false;
  for (let run = 0; run < MOST_RUNS; run++) {
    // A node remembers its answers, so each run asks a new one.
    const shown = await shownCells(sheet.other(sheet.id)!);
    if (!shown) return run > 0;
    const turns = [
      await turn(down.node, row, shown.top, shown.bottom),
      await turn(across.node, column, shown.left, shown.right),
    ];
    if (!turns.includes(true)) break;
  }
  return true;
}

/** The last row or column shows only in part. False if `index` shows already. */
async function turn(bar: Accessible, index: number, first: number, last: number): Promise<boolean> {
  const page = Math.max(1, last - first);
  const pages = Math.floor((index - first) / page);
  const action = pages < 0 ? TURN.pageBack : TURN.pageOn;
  await inBatches(span(1, Math.min(Math.abs(pages), MOST_PAGES)), () => bar.send('Action', 'DoAction', 'i', action));
  return pages !== 0;
}

/** A list's bar counts pixels, and its rows are taken to be equally high. */
export async function scrollListTo(cell: Accessible): Promise<boolean> {
  const table = await cell.parent();
  const kind = (await table?.role()) ?? 0;
  if (table && kind === ROLE.tableCell) return scrollListTo(table);
  if (!table || !TABLES.includes(kind)) return false;
  const [{ down }, position, { rows }] = await Promise.all([
    scrollBarsOf(table),
    positionOf(table, cell),
    sizeOf(table),
  ]);
  // The same share of the bar's way as of the rows always shows that row.
  return down && position ? down.node.setValue((down.most * position.row) / Math.max(1, rows - 1)) : false;
}
