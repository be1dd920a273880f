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

/** Of the panes of a sheet with frozen rows or columns, the largest is the one that scrolls. */
export function largest<T>(panes: T[], boxOf: (pane: T) => Rect | undefined): T | undefined {
  const area = (pane: T) => (boxOf(pane)?.width ?? 0) * (boxOf(pane)?.height ?? 0);
  return panes.toSorted((a, b) => area(b) - area(a))[0];
}

/** The cells of one sheet that a walk has read. */
export class Sheet {
  readonly source: Accessible;
  readonly table: Node;
  /** Absent if the sheet does not say. */
  readonly shown?: CellRange;
  readonly #budget: Budget;
  readonly #asked = new Set<string>();
  readonly #cells = new Map<string, Node>();

  #cursor?: Position;

  private constructor(source: Accessible, table: Node, shown: CellRange | undefined, budget: Budget) {
    this.source = source;
    this.table = Object.assign(table, { isSheet: true, ordered: true });
    this.shown = shown;
    this.#budget = budget;
  }

  static async open(source: Accessible, table: Node, budget: Budget): Promise<Sheet> {
    const [shown, corner] = await Promise.all([shownCells(source), cellAt(source, { row: 0, column: 0 })]);
    // While a formula is typed, every cell passes for empty. Then none can take the focus.
    if (!(await corner?.states())?.('focusable')) budget.cut = table.unread = true;
    return new Sheet(source, table, shown, budget);
  }

  async readShown(): Promise<void> {
    const isWhole = this.shown && (await this.#read(positionsIn(this.shown), SHEET_CELLS.part));
    if (!isWhole) this.#budget.cut = this.table.unread = true;
  }

  async readRange(range: CellRange): Promise<void> {
    const { rows, columns } = await sizeOf(this.source);
    const asked = { ...range, bottom: Math.min(range.bottom, rows - 1), right: Math.min(range.right, columns - 1) };
    await this.#read(positionsIn(asked), SHEET_CELLS.part);
  }

  async readRow(row: number): Promise<void> {
    await this.readRange({ ...(await this.#usedArea()), top: row, bottom: row });
  }

  /** The used area out of view, but for what frozen or split `panes` show. The columns that are in use come first. */
  async readRest(most: number, panes: Sheet[]): Promise<void> {
    const limit = this.#asked.size + most;
    const read = (range: CellRange) => {
      const isNew = (position: Position) => !panes.some(({ shown }) => shown && isIn(position, shown));
      return this.#read(positionsIn(range).filter(isNew), limit - this.#asked.size);
    };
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
    const [node, cell] = await Promise.all([this.#add(position, true), cellAt(this.source, position)]);
    const formula = (await cell?.attributes())?.Formula;
    if (node && formula)
      node.traits.value = `=${formula.replace(/\\(.?)/gs, (_, escaped: string) => escaped || CUT_OFF)}`;
    return node;
  }

  cursorAmongRead(): Position | undefined {
    return this.#cursor;
  }

  /** Gives the table its rows. */
  finish(): void {
    this.table.children = rowsOf(this.table, [...this.#cells.values()]);
  }

  /** A sheet tells its used area only through its scroll bars, which end one view past that area or past the view. */
  async #usedArea(): Promise<CellRange> {
    const { down, across } = await scrollBarsOf(this.source);
    const { top = 0, left = 0, bottom = 0, right = 0 } = this.shown ?? {};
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
    const cell = await cellAt(this.source, position);
    const name = (await cell?.allText()) ?? '';
    if (!cell || (name === '' && !evenEmpty)) return undefined;
    const { table, shown } = this;
    const [is, own] = await Promise.all([cell.states(), !shown || isIn(position, shown) ? cell.box() : undefined]);
    // A row that is hidden or filtered out is no part of what the sheet shows.
    if (!is('visible')) return undefined;
    if (is('focused')) this.#cursor = position;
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
