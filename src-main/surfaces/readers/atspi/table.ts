import { union, type Rect } from '../../../../src-shared/geometry.ts';
import { subtree, type TreeNode } from '../tree/node.ts';
import { partRef } from '../tree/refs.ts';
import type { Accessible, Address } from './accessible.ts';
import { isPlaced } from './alignment.ts';
import type { Position } from './grid.ts';

type Node = TreeNode<Address>;

/** A container for cells that the toolkit lists without one. It is as wide as its table. */
export function rowOf(table: Node, row: number, cells: Node[]): Node {
  const boxes = cells.flatMap(({ box }) => box ?? []);
  const placed = boxes.filter(isPlaced);
  const { y, height }: Partial<Rect> = placed.length > 0 ? placed.reduce(union) : (boxes[0] ?? {});
  return {
    ref: partRef(table.ref, `row${row}`),
    address: table.address,
    holds: 'row',
    name: '',
    box: table.box && y !== undefined && height !== undefined ? { ...table.box, y, height } : undefined,
    traits: {
      ...(cells.every(({ traits }) => traits.selected) && { selected: true }),
      ...(cells.every(({ traits }) => traits.offscreen) && { offscreen: true }),
    },
    children: cells,
  };
}

/**
 * A sheet's cell is named by its address, and is a new node each time that it is asked for. So it is given by its
 * content, and known by its position. Selecting it would take its whole row.
 */
export async function asSheetCell(
  cell: Node,
  source: Accessible,
  table: Node,
  { row, column }: Position,
): Promise<void> {
  cell.name = (await source.text())?.text ?? '';
  cell.ref = partRef(table.ref, `${row},${column}`);
  for (const node of subtree(cell)) delete node.traits.can;
}

/** The position in a sheet that a part of a ref names. */
export function positionIn(part: string | undefined): Position | undefined {
  const [, row, column] = /^(\d+),(\d+)$/.exec(part ?? '') ?? [];
  return row ? { row: Number(row), column: Number(column) } : undefined;
}
