// Rows and places for cells that a toolkit lists without them.
import { bottom, right, union, type Rect } from '../../../../src-shared/geometry.ts';
import type { CellRange } from '../../reader.ts';
import type { TreeNode } from './node.ts';
import { partRef } from './refs.ts';

export interface Position {
  row: number;
  column: number;
}

/** A container for the cells of one row. It is as wide as its table. */
export function rowOf<Address>(table: TreeNode<Address>, row: number, cells: TreeNode<Address>[]): TreeNode<Address> {
  const boxes = cells.flatMap(({ box }) => box ?? []);
  const all = boxes.length > 0 ? boxes.reduce(union) : undefined;
  return {
    ref: partRef(table.ref, `row${row}`),
    address: table.address,
    holds: 'row',
    name: '',
    box: table.box && all && { ...table.box, y: all.y, height: all.height },
    traits: {
      ...(cells.every(({ traits }) => traits.selected) && { selected: true }),
      ...(cells.every(({ traits }) => traits.offscreen) && { offscreen: true }),
    },
    children: cells,
    ordered: true,
  };
}

/** The rows of cells that know their positions, in order. */
export function rowsOf<Address>(table: TreeNode<Address>, cells: TreeNode<Address>[]): TreeNode<Address>[] {
  const inOrder = cells.toSorted((a, b) => a.cell!.row - b.cell!.row || a.cell!.column - b.cell!.column);
  return [...Map.groupBy(inOrder, ({ cell }) => cell!.row)].map(([row, inside]) => rowOf(table, row, inside));
}

/** The row that a part of a ref names. */
export function rowIn(part: string | undefined): number | undefined {
  const row = /^row(\d+)$/.exec(part ?? '')?.[1];
  return row ? Number(row) : undefined;
}

/** Where a cell would lie if all were as large as those that show. */
export function estimatedBox({ row, column }: Position, shown: CellRange, view: Rect): Rect {
  const height = Math.ceil(view.height / (shown.bottom - shown.top + 1));
  const width = Math.ceil(view.width / (shown.right - shown.left + 1));
  const x =
    column > shown.right ? right(view) + (column - shown.right - 1) * width : view.x + (column - shown.left) * width;
  const y = row > shown.bottom ? bottom(view) + (row - shown.bottom - 1) * height : view.y + (row - shown.top) * height;
  return { x, y, width, height };
}

/** The position of an address such as B7. */
export function positionAt(address: string): Position | undefined {
  const [, letters, digits] = /\b([A-Z]{1,3})(\d+)\b/.exec(address) ?? [];
  if (!letters) return undefined;
  const column = letters.split('').reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits) - 1, column: column - 1 };
}

export const isIn = ({ row, column }: Position, { top, left, bottom, right }: CellRange): boolean =>
  row >= top && row <= bottom && column >= left && column <= right;

export const span = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, offset) => first + offset);

/** Row by row. A range may have billions, so they are made one at a time. */
export function* positionsIn({ top, left, bottom, right }: CellRange): Generator<Position> {
  for (let row = top; row <= bottom && left <= right; row++) {
    for (let column = left; column <= right; column++) yield { row, column };
  }
}
