import { union, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import type { Budget } from '../limits.ts';
import { subtree, type TreeNode } from '../tree/node.ts';
import { partRef } from '../tree/refs.ts';
import type { Accessible, Address } from './accessible.ts';
import { isPlaced } from './alignment.ts';
import { glimpse, type Glimpse } from './glimpse.ts';
import { cellAt, gridOf, positionOf, sizeOf, span, type Position } from './grid.ts';
import { placeOutside } from './placement.ts';

type Node = TreeNode<Address>;

const MOST_HEADERS = 100;

/** What a walk wants of a table. Positions are the toolkit's own. */
export interface TableQuestion {
  budget: Budget;
  isSheet: boolean;
  /** The part of the table that shows. */
  view?: Rect;
  /** Only what lies here is wanted. */
  point?: Point;
  /** Only this cell is wanted, which lies at `position` if that is known. */
  cell?: Accessible;
  position?: Position;
  visit(this: void, seen: Glimpse): Promise<Node | undefined>;
}

/** Gives a native table its children: the column headers, and then a container for each row of cells. */
export async function readTable(source: Accessible, table: Node, question: TableQuestion): Promise<void> {
  const { budget, isSheet, point } = question;
  const visit = async (cell: Accessible | undefined, position?: Position) => {
    const seen = cell && (await glimpse(cell));
    const node = seen?.is(position ? 'visible' : 'showing') ? await question.visit(seen) : undefined;
    if (node && isSheet && position) await asSheetCell(node, cell!, table, position);
    return node;
  };

  const only = question.cell ?? (point && (await source.childAt(point)));
  const position = only && (question.position ?? (await positionOf(source, only)));
  // A hit test passes over the headers, so they are read unless a cell was found.
  if (!question.cell && !position && !isSheet) {
    const { columns } = await sizeOf(source);
    const headers = span(0, Math.min(columns, MOST_HEADERS) - 1).map(async (column) =>
      visit(await source.askForNode('Table', 'GetColumnHeader', 'i', column)),
    );
    table.children = (await Promise.all(headers)).filter((header) => header !== undefined);
    table.unread = columns > MOST_HEADERS;
  }

  if (only) {
    const cell = await visit(only, position);
    if (cell) table.children.push(position ? rowOf(table, position.row, [cell]) : cell);
  } else if (!point) {
    const { rows, columns, isWhole, coversView } = await gridOf(source, question.view);
    budget.cut ||= !isWhole;
    table.unread ||= !coversView;
    for (const row of rows) {
      const visiting = columns.map(async (column) => {
        const cell = await cellAt(source, { row, column });
        return cell && isSheet && (await isBlank(cell)) ? undefined : visit(cell, { row, column });
      });
      const cells = (await Promise.all(visiting)).filter((cell) => cell !== undefined);
      if (cells.length > 0) table.children.push(rowOf(table, row, cells));
      if (budget.isSpent()) {
        table.unread = true;
        break;
      }
    }
  }
  if (table.box) placeOutside(table, table.box);
}

/** Most cells of a sheet are empty, and not worth more questions. */
async function isBlank(cell: Accessible): Promise<boolean> {
  const [content, is] = await Promise.all([cell.text(), cell.states()]);
  return !content?.text && !is('focused');
}

/** A container for cells that the toolkit lists without one. It is as wide as its table. */
function rowOf(table: Node, row: number, cells: Node[]): Node {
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
async function asSheetCell(cell: Node, source: Accessible, table: Node, { row, column }: Position): Promise<void> {
  cell.name = (await source.text())?.text ?? '';
  cell.ref = partRef(table.ref, `${row},${column}`);
  for (const node of subtree(cell)) delete node.traits.can;
}

/** The position in a sheet that a part of a ref names. */
export function positionIn(part: string | undefined): Position | undefined {
  const [, row, column] = /^(\d+),(\d+)$/.exec(part ?? '') ?? [];
  return row ? { row: Number(row), column: Number(column) } : undefined;
}
