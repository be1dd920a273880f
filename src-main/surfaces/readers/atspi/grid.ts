// A native table has no row nodes and makes its cells on demand, so it is read by row and column.
import { isDeepStrictEqual } from 'node:util';
import { bottom, centre, intersect, right, type Rect } from '../../../../src-shared/geometry.ts';
import { span, type Position } from '../tree/rows.ts';
import type { Accessible } from './accessible.ts';

/** Of a table with more cells than this, only those that show are read. */
const MOST_CELLS = 600;
/** How many rows or columns to either side of the middle may show or be hidden. */
const MOST_STEPS = 100;

export interface Grid {
  rows: number[];
  columns: number[];
  /** These are all that the table has. */
  isWhole: boolean;
  /** These are at least all that show. */
  coversView: boolean;
}

export function cellAt(table: Accessible, { row, column }: Position): Promise<Accessible | undefined> {
  return table.askForNode('Table', 'GetAccessibleAt', 'ii', row, column);
}

/** Undefined for a header. */
export async function positionOf(table: Accessible, cell: Accessible): Promise<Position | undefined> {
  const index = (await cell.indexInParent()) ?? -1;
  if (index < 0) return undefined;
  const [row = -1, column = -1] = await Promise.all(
    ['GetRowAtIndex', 'GetColumnAtIndex'].map((member) => table.ask<number>('Table', member, 'i', index)),
  );
  const found = Math.min(row, column) >= 0 && (await cellAt(table, { row, column }));
  const isSame = found && (found.id === cell.id || isDeepStrictEqual(await found.box(), await cell.box()));
  return isSame ? { row, column } : undefined;
}

export async function sizeOf(table: Accessible): Promise<{ rows: number; columns: number }> {
  const [rows = 0, columns = 0] = await Promise.all(
    ['NRows', 'NColumns'].map((name) => table.property<number>('Table', name)),
  );
  return { rows, columns };
}

/** A cell near the middle of the view. A list's columns may end before that, and a wide table's rows may too. */
export async function middleOf(
  table: Accessible,
  view: Rect | undefined,
): Promise<{ cell: Accessible; position: Position } | undefined> {
  const probes = view ? [centre(view), { x: view.x + 8, y: centre(view).y }] : [];
  const cell = (await Promise.all(probes.map((point) => table.childAt(point)))).find(Boolean);
  const position = cell && (await positionOf(table, cell));
  return position && { cell, position };
}

/** The rows and columns that are worth reading. `view` is the table's shown part, by its own positions. */
export async function gridOf(table: Accessible, view: Rect | undefined): Promise<Grid> {
  const size = await sizeOf(table);
  if (size.rows * size.columns <= MOST_CELLS) {
    const columns = span(0, Math.min(size.columns, MOST_CELLS) - 1);
    return { rows: span(0, Math.min(size.rows, MOST_CELLS) - 1), columns, isWhole: true, coversView: true };
  }
  const middle = (await middleOf(table, view))?.position;
  if (!view || !middle) return { rows: [], columns: [], isWhole: false, coversView: false };

  /** The last row or column that shows in one direction. A hidden one has no box, and is passed over. */
  const edge = async (axis: keyof Position, step: number, count: number) => {
    let last = middle[axis];
    for (let index = last + step; index >= 0 && index < count; index += step) {
      if (Math.abs(index - middle[axis]) > MOST_STEPS) return { last, isReached: false };
      const box = await (await cellAt(table, { ...middle, [axis]: index }))?.box();
      if (box && !intersect(box, view)) break;
      if (box) last = index;
      if (box && isAtEdge(box, view, axis, step)) break;
    }
    return { last, isReached: true };
  };
  const edges = await Promise.all([
    edge('row', -1, size.rows),
    edge('row', 1, size.rows),
    edge('column', -1, size.columns),
    edge('column', 1, size.columns),
  ]);
  const [up, down, back, forth] = edges;
  return {
    rows: span(up.last, down.last),
    columns: span(back.last, forth.last),
    isWhole: false,
    coversView: edges.every(({ isReached }) => isReached),
  };
}

/** A table may give no box for a cell out of view, just as for a hidden one, so the view's edge must end the search. */
function isAtEdge(box: Rect, view: Rect, axis: keyof Position, step: number): boolean {
  if (axis === 'row') return step < 0 ? box.y <= view.y : bottom(box) >= bottom(view) - 1;
  return step < 0 ? box.x <= view.x : right(box) >= right(view) - 1;
}
