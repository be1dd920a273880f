import { intersect, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import { Budget, SEARCH_LIMITS } from '../limits.ts';
import { subtree, type TreeNode } from '../tree/node.ts';
import { bestOf, folded, likeness } from '../tree/part.ts';
import { positionsIn, rowOf, span, type Position } from '../tree/rows.ts';
import type { Accessible, Address } from './accessible.ts';
import { isPlaced, moved, NO_SHIFT } from './alignment.ts';
import { inBatches } from './batches.ts';
import { glimpse, type Glimpse } from './glimpse.ts';
import { cellAt, gridOf, middleOf, positionOf, sizeOf } from './grid.ts';

type Node = TreeNode<Address>;

const MOST_COLUMNS = 100;

/** What a walk wants of a table. Positions are the toolkit's own. */
export interface TableQuestion {
  budget: Budget;
  /** The part of the table that shows. */
  view?: Rect;
  /** Only what lies here is wanted. */
  point?: Point;
  /** Only this cell is wanted, which lies at `position` if that is known. */
  cell?: Accessible;
  position?: Position;
  /** These rows are wanted, and not those that show: all, one, or those that hold a text. */
  rows?: 'all' | { row: number } | { text: string };
  /** Its scroll bar can be set. */
  canScroll: boolean;
  visit(this: void, seen: Glimpse): Promise<Node | undefined>;
}

/** Gives a native table its children: the column headers, and then a container for each row of cells. */
export async function readTable(source: Accessible, table: Node, question: TableQuestion): Promise<void> {
  const { budget, point } = question;
  const size = await sizeOf(source);
  const columns = span(0, Math.min(size.columns, MOST_COLUMNS) - 1);
  const headers = await Promise.all(columns.map((column) => headerOf(source, column)));
  const firstRow = headers.some(Boolean) ? 1 : 0;
  const rows = new Map<number, Node[]>();

  const visitHeaders = (isWanted: (header: Glimpse) => boolean = () => true) =>
    Promise.all(
      headers.map(async (header, column) => {
        const node = header && isWanted(header) && (await question.visit(header));
        return node ? [Object.assign(node, { cell: { row: 0, column } })] : [];
      }),
    );
  const visit = async (cell: Accessible | undefined, { row, column }: Position) => {
    const seen = cell && (await glimpse(cell));
    // Qt calls a cell invisible when it is only scrolled away.
    const node = seen && (seen.is('visible') || (await cell.box())) && (await question.visit(seen));
    if (!node) return;
    node.cell = { row: row + firstRow, column };
    if (question.canScroll) for (const { traits } of subtree(node)) traits.can = [...(traits.can ?? []), 'scrollTo'];
    rows.set(row, [...(rows.get(row) ?? []), node]);
  };

  const only = question.cell ?? (point && (await source.childAt(point)));
  const position = only && (question.position ?? (await positionOf(source, only)));
  // A hit test passes over the headers, so they are read unless a cell was found.
  if (!position) table.children = (await visitHeaders(({ node }) => !question.cell || node.id === only!.id)).flat();
  table.unread = size.columns > MOST_COLUMNS;
  if (position) {
    await visit(only, position);
  } else if (only) {
    const node = await question.visit(await glimpse(only));
    if (node) table.children.push(node);
  } else if (!point) {
    const grid = question.rows
      ? { rows: await rowsWanted(source, size.rows, columns, question), columns, isWhole: true, coversView: true }
      : await gridOf(source, question.view);
    const positions = grid.rows.values().flatMap((row) => grid.columns.map((column) => ({ row, column })));
    const read = async (each: Position) => visit(await cellAt(source, each), each);
    const isWhole = await inBatches(positions, read, () => budget.isSpent());
    budget.cut ||= !grid.isWhole;
    table.unread ||= !grid.coversView || (!question.rows && (!isWhole || budget.isSpent()));
  }

  await placeScrolledAway(source, table, rows, question.view);
  for (const [row, cells] of [...rows].sort(([a], [b]) => a - b)) {
    cells.sort((a, b) => a.cell!.column - b.cell!.column);
    table.children.push(rowOf(table, row, cells));
  }
  table.ordered = true;
}

async function headerOf(table: Accessible, column: number): Promise<Glimpse | undefined> {
  const header = await table.askForNode('Table', 'GetColumnHeader', 'i', column);
  if (!header) return undefined;
  const [seen, box] = await Promise.all([glimpse(header), header.box()]);
  return seen.is('showing') && box && isPlaced(box) ? seen : undefined;
}

async function rowsWanted(table: Accessible, count: number, columns: number[], { rows, budget }: TableQuestion) {
  if (typeof rows !== 'object') return span(0, Math.min(count, SEARCH_LIMITS.treeNodes) - 1);
  if ('row' in rows) return [rows.row];
  const [wanted, ranks, searching] = [folded(rows.text), new Map<number, number>(), new Budget(SEARCH_LIMITS)];
  const compare = async (position: Position) => {
    const cell = await cellAt(table, position);
    for (const name of cell ? await namesIn(cell) : []) {
      const rank = likeness(folded(name), wanted);
      if (rank > (ranks.get(position.row) ?? 0)) ranks.set(position.row, rank);
      if (rank > 0) searching.hurry();
    }
  };
  // The first columns name most rows, so a search that is cut has been through those.
  const positions = columns.values().flatMap((left) => positionsIn({ top: 0, bottom: count - 1, left, right: left }));
  await inBatches(positions, compare, () => searching.isSpent());
  const { best, isCut } = bestOf([...ranks], ([, rank]) => rank);
  budget.cut ||= searching.cut || isCut;
  return best.map(([row]) => row);
}

/** A cell with an icon is a nameless box of cells. */
async function namesIn(cell: Accessible): Promise<string[]> {
  const name = await cell.name();
  return name ? [name] : Promise.all((await cell.children()).map((child) => child.name()));
}

/** GTK gives no position for a cell that is scrolled away, so it is worked out from a row that shows. */
async function placeScrolledAway(source: Accessible, table: Node, rows: Map<number, Node[]>, view: Rect | undefined) {
  const cells = [...rows].flatMap(([row, inside]) => inside.map((node) => ({ row, node })));
  const placed = cells.filter(({ node }) => node.box && isPlaced(node.box));
  if (!table.box || cells.every(({ node }) => !node.box || isPlaced(node.box))) return;
  const middle = placed.length > 0 ? undefined : await middleOf(source, view);
  const own = await middle?.cell.box();
  const anchor = own
    ? { row: middle!.position.row, box: moved(own, table.address.shift ?? NO_SHIFT) }
    : { row: placed[0]?.row ?? -1, box: placed[0]?.node.box ?? table.box };
  for (const { row, node } of cells) {
    if (!node.box || isPlaced(node.box)) continue;
    const above = [...table.children, ...placed.map((each) => each.node)].find(
      ({ cell }) => cell?.column === node.cell!.column,
    );
    const y = anchor.box.y + (row - anchor.row) * anchor.box.height;
    const box = { ...node.box, x: above?.box?.x ?? table.box.x, y };
    // Rows lie a little further apart than they are high.
    if (intersect(box, table.box)) box.y = row < anchor.row ? table.box.y - box.height : table.box.y + table.box.height;
    for (const each of subtree(node)) {
      if (each.box) each.box = box;
      each.address = { ...each.address, away: box };
      each.traits.offscreen = true;
    }
  }
}
