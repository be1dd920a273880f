// A table of Numbers or Excel gives any cell by its column and row, as AppKit's cell-based tables do.
import type { Ref } from '../../desktop/macos/native/library.ts';
import type { CellRange } from '../../reader.ts';
import { SHEET_CELLS } from '../limits.ts';
import { positionsIn } from '../tree/rows.ts';
import { textOf, type Setting } from './describe.ts';
import type { Inspector } from './inspector.ts';

/** macOS has no role for a spreadsheet. */
export const SPREADSHEETS = /^(Numbers|Microsoft Excel)$/;

const HOLD_NO_SHEET = ['AXToolbar', 'AXOutline', 'AXWebArea'];

/** A sheet of Numbers may have several tables. The one with the cursor is meant, or else the first. */
export async function findSheet(window: Ref, { inspector, budget }: Setting): Promise<Ref | undefined> {
  const [waiting, tables] = [[window], [] as Ref[]];
  for (const element of waiting) {
    if (!budget.take()) break;
    const role = textOf(await inspector.query.get(element, 'AXRole'));
    if (role === 'AXTable') tables.push(element);
    else if (!HOLD_NO_SHEET.includes(role)) waiting.push(...(await inspector.list(element, 'AXChildren')));
  }
  for (const table of tables) if (await cursorIn(table, inspector)) return table;
  return tables[0];
}

export async function cursorIn(table: Ref, inspector: Inspector): Promise<Ref | undefined> {
  return (await inspector.list(table, 'AXSelectedCells', 1))[0];
}

/** A merged cell answers for each place that it covers, and is given once. */
export async function cellsIn(table: Ref, range: CellRange, { inspector, budget }: Setting): Promise<Ref[]> {
  const [rows, columns] = [await inspector.count(table, 'AXRows'), await inspector.count(table, 'AXColumns')];
  const last = (asked: number, count: number) => (count > 0 ? Math.min(asked, count - 1) : asked);
  const cells = new Map<string, Ref>();
  let asked = 0;
  for (const position of positionsIn({
    ...range,
    bottom: last(range.bottom, rows),
    right: last(range.right, columns),
  })) {
    if (++asked > SHEET_CELLS.part || budget.isSpent()) {
      budget.cut = true;
      break;
    }
    const cell = await inspector.cell(table, position);
    if (cell) cells.set(inspector.addressOf(cell).id, cell);
  }
  return [...cells.values()];
}
