// Finds where a list in a sheet goes on.
import type { CellRange } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { fold } from '../../vision/text/fold.ts';
import { Blocked, quote } from '../blocked.ts';
import { addressOf, nameOfRange, parseAddress, rangeAround } from './cells.ts';
import type { ScreenText } from './text.ts';

/** How many cells are asked for at first, and at most. */
const BLOCK = { first: 60, most: 1_500 };

/** The last filled row that a task has found in each list, so that a long list is not read from its top for every new row. */
export type FoundRows = Map<string, number>;

/** The first row under the headings, from 0, that is empty in all their columns. */
export async function nextRowUnder(
  headings: CellRange,
  text: ScreenText,
  window: Window,
  found: FoundRows,
): Promise<number | Blocked> {
  const { left, right } = headings;
  const name = nameOfRange(headings);
  const unreadable = new Blocked(
    'unreadable',
    `The window in front has no sheet whose rows under ${name} can be read.`,
  );
  async function filledRows(top: number, bottom: number): Promise<Set<number> | undefined> {
    const reading = await text.part(window, { cells: { top, left, bottom, right } });
    if (!reading || reading.cut) return undefined;
    return new Set(
      reading.elements.flatMap(({ cell, text: shown, value }) => (cell && (shown || value) ? cell.row : [])),
    );
  }

  const key = `${window.id} ${name}`;
  let top = found.get(key) ?? headings.bottom;
  for (let cells = BLOCK.first; ; cells = Math.min(2 * cells, BLOCK.most)) {
    const bottom = top + Math.ceil(cells / (right - left + 1));
    const filled = await filledRows(top, bottom);
    if (!filled) return unreadable;
    // Each block begins with a row that should be filled. If it is not, this is another sheet than was expected.
    if (!filled.has(top))
      return found.delete(key)
        ? nextRowUnder(headings, text, window, found)
        : new Blocked('not-found', `The sheet has no headings in ${name}.`);
    while (filled.has(top + 1)) top++;
    if (top === bottom) continue;
    // A row that is hidden reads as empty among others, and is missing when it is asked for alone.
    const row = top + 1;
    const alone = await text.part(window, { cells: { top: row, bottom: row, left, right: left } });
    if (!alone?.elements.some(({ cell }) => cell?.row === row))
      return new Blocked('unreadable', `Row ${row + 1} is hidden or filtered out, so the list's end is not known.`);
    found.set(key, top);
    return row;
  }
}

/** The block for a list that lacks one of the `wanted` headings, which go by the letters of their columns. */
export async function otherHeading(
  wanted: Record<string, string> | undefined,
  { top }: CellRange,
  text: ScreenText,
  window: Window,
): Promise<Blocked | undefined> {
  const headings = Object.entries(wanted ?? {}).map(([column, says]) => ({ address: `${column}${top + 1}`, says }));
  if (headings.length === 0) return undefined;
  const reading = await text.part(window, {
    cells: rangeAround(headings.map(({ address }) => parseAddress(address)!)),
  });
  if (!reading) return new Blocked('unreadable', 'The window in front has no sheet whose headings can be read.');
  const shown = new Map(reading.elements.map((element) => [element.cell && addressOf(element.cell), element.text]));
  const other = headings.find(({ address, says }) => fold(shown.get(address) ?? '') !== fold(says));
  return (
    other &&
    new Blocked(
      'not-found',
      `${other.address} does not say ${quote(other.says)}, so this is another list. Show the right sheet.`,
    )
  );
}
