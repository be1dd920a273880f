import type { Point } from '../../../../src-shared/geometry.ts';
import type { Part } from '../../reader.ts';
import { Budget, PART_LIMITS, SHEET_CELLS } from '../limits.ts';
import type { TreeNode } from '../tree/node.ts';
import { parseRef } from '../tree/refs.ts';
import { rowIn, type Position } from '../tree/rows.ts';
import type { Address } from './accessible.ts';
import { NO_SHIFT } from './alignment.ts';
import { cursorIn, positionInSheet, Sheet, type Pane } from './sheet.ts';

/** What a walk wants of a sheet. With none of the first three, that is its used area. */
export interface SheetQuestion {
  point?: Point;
  position?: Position;
  part?: Part;
  /** The sheet has the keys, and passes them to the cell under its cursor. */
  hasKeys: boolean;
  /** The values of the window's fields, among which the Name Box is. */
  fields: string[];
}

/** Gives the largest pane the rows of them all. A count of cells bounds this, so that a busy computer cuts no small sheet. */
export async function readSheet(
  panes: Pane[],
  { point, position, part, hasKeys, fields }: SheetQuestion,
): Promise<{ cursor?: TreeNode<Address>; isCut: boolean }> {
  const budget = new Budget(PART_LIMITS);
  const sheet = await Sheet.open(panes, budget);
  const { x, y } = sheet.table.address.shift ?? NO_SHIFT;
  const only = point ? await positionInSheet(await sheet.source.childAt({ x: point.x - x, y: point.y - y })) : position;
  const row = part && 'ref' in part ? rowIn(parseRef(part.ref).part) : undefined;
  if (only) await sheet.readCell(only);
  else if (part && 'cells' in part) await sheet.readRange(part.cells, part.withFormulas);
  else if (part && 'text' in part) await sheet.find(part.text);
  else if (row !== undefined) await sheet.readRow(row);
  else if (!point) await sheet.readUsedArea(part ? SHEET_CELLS.part : SHEET_CELLS.beyondView);

  const isPlain = !point && !position && !part;
  const place = hasKeys ? (sheet.cursor ?? (isPlain ? await cursorIn(sheet.source, fields) : undefined)) : undefined;
  const cursor = place && (await sheet.readCell(place));
  sheet.finish();
  return { cursor, isCut: budget.cut };
}
