// A sheet has two billion cells and makes each anew when it is asked for it, so cells are known by their positions.
import { bottom, right, type Rect } from '../../../../src-shared/geometry.ts';
import type { CellRange } from '../../reader.ts';
import { SHEET_CELLS, type Budget } from '../limits.ts';
import type { TreeNode } from '../tree/node.ts';
import { bestOf, folded, likeness } from '../tree/part.ts';
import { partRef } from '../tree/refs.ts';
import { estimatedBox, isIn, positionAt, positionsIn, rowsOf, span, type Position } from '../tree/rows.ts';
import type { Accessible, Address } from './accessible.ts';
import { moved, NO_SHIFT } from './alignment.ts';
import { inBatches } from './batches.ts';
import { cellAt, sizeOf } from './grid.ts';
import { scrollBarsOf } from './scroll-bars.ts';

type Node = TreeNode<Address>;

/** Past the end that a scroll bar tells, reading goes on until so many rows or columns are empty. */
const BLANK_MARGIN = { rows: 3, columns: 1 };

/** Ends a formula of which only the start is known. A cell tells its own only up to the first colon or semicolon. */
export const CUT_OFF = '…';

/** The position that a part of a ref names. */
export function positionIn(part: string | undefined): Position | undefined {
  const [, row, column] = /^(\d+),(\d+)$/.exec(part ?? '') ?? [];
  return row ? { row: Number(row), column: Number(column) } : undefined;
}

/** A cell's name is its address. Its index is of no use, since that overflows below row 131,072. */
export async function positionInSheet(cell: Accessible | undefined): Promise<Position | undefined> {
  return cell && positionAt(await cell.name());
}

export async function shownCells(sheet: Accessible): Promise<CellRange | undefined> {
  const view = await sheet.box();
  const corners = view ? [view, { x: right(view) - 1, y: bottom(view) - 1 }] : [];
  const [first, last] = await Promise.all(corners.map(async (point) => positionInSheet(await sheet.childAt(point))));
  if (!first || !last) return undefined;
  const columns = [first.column, last.column];
  return { top: first.row, bottom: last.row, left: Math.min(...columns), right: Math.max(...columns) };
}

/** Where the cursor is. The Name Box is among `fields`, and mostly says so, also when that is out of view. */
export async function cursorIn(sheet: Accessible, fields: string[]): Promise<Position | undefined> {
  const among = async (positions: Iterable<Position>) => {
    let found: Position | undefined;
    const ask = async (position: Position) => {
      if ((await (await cellAt(sheet, position))?.states())?.('focused')) found = position;
    };
    await inBatches(positions, ask, () => found !== undefined);
    return found;
  };
  const named = await among(fields.flatMap((text) => text.split(':').flatMap((part) => positionAt(part) ?? [])));
  const shown = named ? undefined : await shownCells(sheet);
  return shown ? among(positionsIn(shown).take(SHEET_CELLS.part)) : named;
}

/** A sheet with frozen rows or columns is drawn in two or four of these. */
export interface Pane {
  source: Accessible;
  table: Node;
}

type OpenPane = Pane & { shown?: CellRange };

/** The cells of one sheet that a walk has read. */
export class Sheet {
  /** Those of the largest pane, which is the one that scrolls. */
  readonly source: Accessible;
  readonly table: Node;
  /** Where the cursor is, if that cell is among those read. */
  cursor?: Position;
  readonly #panes: OpenPane[];
  readonly #budget: Budget;
  readonly #asked = new Set<string>();
  readonly #cells = new Map<string, Node>();

  private constructor(panes: OpenPane[], budget: Budget) {
    const area = ({ table: { box } }: Pane) => (box ? box.width * box.height : 0);
    this.#panes = panes.toSorted((a, b) => area(b) - area(a));
    this.#budget = budget;
    this.source = this.#panes[0]!.source;
    this.table = Object.assign(this.#panes[0]!.table, { isSheet: true, ordered: true });
  }

  static async open(panes: Pane[], budget: Budget): Promise<Sheet> {
    const opening = panes.map(async ({ source, table }) => {
      const [shown, corner] = await Promise.all([shownCells(source), cellAt(source, { row: 0, column: 0 })]);
      // While a formula is typed, every cell passes for empty. Then none can take the focus.
      if (!shown || !(await corner?.states())?.('focusable')) budget.cut = table.unread = true;
      return { source, table, shown };
    });
    return new Sheet(await Promise.all(opening), budget);
  }

  async readRange(range: CellRange, withFormulas = false): Promise<void> {
    const { rows, columns } = await sizeOf(this.source);
    const asked = { ...range, bottom: Math.min(range.bottom, rows - 1), right: Math.min(range.right, columns - 1) };
    const isOneCell = asked.top === asked.bottom && asked.left === asked.right;
    await (isOneCell
      ? this.readCell({ row: asked.top, column: asked.left })
      : this.#read(positionsIn(asked), SHEET_CELLS.part));
    if (withFormulas && !isOneCell) await inBatches(this.#cells.values(), (node) => this.#addFormula(node));
  }

  async readRow(row: number): Promise<void> {
    await this.readRange({ ...(await this.#usedArea()), top: row, bottom: row });
  }

  /** What shows, and up to `most` cells more, of which those in the columns that are in use come first. */
  async readUsedArea(most: number): Promise<void> {
    for (const { shown, table } of this.#panes) {
      if (shown && !(await this.#read(positionsIn(shown), SHEET_CELLS.part))) table.unread = true;
    }
    const limit = this.#asked.size + most;
    const read = (range: CellRange) => this.#read(positionsIn(range), limit - this.#asked.size);
    let area = await this.#usedArea();
    if (!(await read({ ...area, right: this.#lastFilled('column') }))) return;
    while (await read(area)) {
      const bottom = Math.max(area.bottom, this.#lastFilled('row') + BLANK_MARGIN.rows);
      const right = Math.max(area.right, this.#lastFilled('column') + BLANK_MARGIN.columns);
      if (bottom === area.bottom && right === area.right) return;
      area = { ...area, bottom, right };
    }
  }

  /** Reads the rows that hold a text. It goes column by column, since the first ones name most rows. */
  async find(text: string): Promise<void> {
    const [area, wanted] = [await this.#usedArea(), folded(text)];
    const ranks = new Map<number, number>();
    const positions = span(0, area.right)
      .values()
      .flatMap((column) => positionsIn({ ...area, left: column, right: column }));
    let asked = 0;
    const compare = async (position: Position) => {
      asked++;
      const rank = likeness(folded((await (await cellAt(this.source, position))?.allText()) ?? ''), wanted);
      if (rank > (ranks.get(position.row) ?? 0)) ranks.set(position.row, rank);
    };
    const isWhole = await inBatches(positions, compare, () => asked >= SHEET_CELLS.part || this.#budget.isSpent());
    const { best, isCut } = bestOf([...ranks], ([, rank]) => rank);
    const rows = best.values().flatMap(([row]) => positionsIn({ ...area, top: row, bottom: row }));
    await inBatches(rows, (position) => this.#add(position));
    this.#budget.cut ||= !isWhole || isCut;
  }

  /** Reads one cell with its formula, also if it is empty. */
  async readCell(position: Position): Promise<Node | undefined> {
    const node = await this.#add(position, true);
    if (node) await this.#addFormula(node);
    return node;
  }

  /** Gives the table its rows. */
  finish(): void {
    this.table.children = rowsOf(this.table, [...this.#cells.values()]);
  }

  /** A sheet tells its used area only through its scroll bars, which end one view past that area or past the view. */
  async #usedArea(): Promise<CellRange> {
    const { down, across } = await scrollBarsOf(this.source);
    const { top = 0, left = 0, bottom = 0, right = 0 } = this.#panes[0]!.shown ?? {};
    if (!down || !across) this.#budget.cut = true;
    return {
      top: 0,
      left: 0,
      bottom: Math.max(bottom, (down?.most ?? 0) - (bottom - top)),
      right: Math.max(right, (across?.most ?? 0) - (right - left + 1)),
    };
  }

  #lastFilled(axis: keyof Position): number {
    return this.#cells.values().reduce((last, { cell }) => Math.max(last, cell![axis]), -1);
  }

  async #addFormula({ cell, traits }: Node): Promise<void> {
    const formula = (await (await cellAt(this.source, cell!))?.attributes())?.Formula;
    if (formula) traits.value = `=${formula.replace(/\\(.?)/gs, (_, escaped: string) => escaped || CUT_OFF)}`;
  }

  /** False if it had to leave some out. */
  async #read(positions: IteratorObject<Position>, most: number): Promise<boolean> {
    const limit = this.#asked.size + most;
    const isWhole = await inBatches(
      positions.filter((position) => !this.#asked.has(keyOf(position))),
      (position) => this.#add(position),
      () => this.#asked.size >= limit || this.#budget.isSpent(),
    );
    this.#budget.cut ||= !isWhole;
    return isWhole;
  }

  async #add(position: Position, evenEmpty = false): Promise<Node | undefined> {
    this.#asked.add(keyOf(position));
    const showing = this.#panes.find(({ shown }) => shown && isIn(position, shown));
    const { source, table, shown } = showing ?? this.#panes[0]!;
    const cell = await cellAt(source, position);
    const name = (await cell?.allText()) ?? '';
    if (!cell || (name === '' && !evenEmpty)) return undefined;
    const [is, own] = await Promise.all([cell.states(), showing ? cell.box() : undefined]);
    // A row that is hidden or filtered out is no part of what the sheet shows.
    if (!is('visible')) return undefined;
    if (is('focused')) this.cursor = position;
    const { shift = NO_SHIFT } = table.address;
    const box: Rect | undefined = own
      ? moved(own, shift)
      : shown && table.box && estimatedBox(position, shown, table.box);
    const node: Node = {
      ref: partRef(table.ref, keyOf(position)),
      address: { ...cell.address, shift, ...(!own && { away: box }) },
      role: 'cell',
      name,
      box,
      cell: position,
      isWanted: evenEmpty,
      traits: { can: ['scrollTo'], ...(!own && { offscreen: true }), ...(is('selected') && { selected: true }) },
      children: [],
    };
    this.#cells.set(keyOf(position), node);
    return node;
  }
}

const keyOf = ({ row, column }: Position): string => `${row},${column}`;
