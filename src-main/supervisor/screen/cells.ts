// The addresses of a sheet's cells.
import type { CellRange, Node } from '../../surfaces/reader.ts';
import { invalid, quote } from '../blocked.ts';

export type Position = NonNullable<Node['cell']>;

/** In one look. */
const MOST_CELLS = 10_000;
const ADDRESS = /^\$?([A-Z]{1,3}|[a-z]{1,3})\$?([1-9]\d{0,6})$/;

export const columnName = (column: number): string =>
  (column >= 26 ? columnName(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));

export const addressOf = ({ row, column }: Position): string => `${columnName(column)}${row + 1}`;

/** Undefined for what is no address. Letters of mixed case, as in "Tax2024", make a word. */
export function parseAddress(text: string): Position | undefined {
  const [, letters, digits] = ADDRESS.exec(text.trim()) ?? [];
  if (!letters) return undefined;
  const column = Array.from(letters.toUpperCase()).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits) - 1, column: column - 1 };
}

/** The smallest range that holds these cells. */
export const rangeAround = (cells: Position[]): CellRange =>
  cells.reduce(
    ({ top, left, bottom, right }, { row, column }) => ({
      top: Math.min(top, row),
      left: Math.min(left, column),
      bottom: Math.max(bottom, row),
      right: Math.max(right, column),
    }),
    { top: Infinity, left: Infinity, bottom: -1, right: -1 },
  );

export const nameOfRange = ({ top, left, bottom, right }: CellRange): string =>
  [...new Set([addressOf({ row: top, column: left }), addressOf({ row: bottom, column: right })])].join(':');

/** Takes one cell, or two opposite corners. Throws `invalid` for anything else. */
export function parseRange(text: string): CellRange {
  const corners = text.toUpperCase().split(':').map(parseAddress);
  if (corners.length > 2 || !corners.every((corner) => corner !== undefined))
    throw invalid(`cells: ${quote(text)} is no range. Give one cell or two corners, such as "B7" or "A1:E41".`);
  const range = rangeAround(corners);
  const count = (range.bottom - range.top + 1) * (range.right - range.left + 1);
  if (count > MOST_CELLS) throw invalid(`cells: one look reads at most ${MOST_CELLS} cells, and that is ${count}.`);
  return range;
}
