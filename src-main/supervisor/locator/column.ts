// A table's cell, by a text in its row and the heading of its column.
import type { Element, Role } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { findSpans } from '../../vision/text/match.ts';
import { Blocked, quote } from '../blocked.ts';
import { rangeAround } from '../screen/cells.ts';
import type { ScreenText, WindowText } from '../screen/text.ts';
import { closest, isInside, type ReadElement } from '../screen/tree.ts';

export const HOLD_VALUES: Role[] = ['field', 'select', 'slider', 'checkbox', 'radio'];

/** How far a sheet is searched for a heading. */
const HEADINGS = { rows: 20, columns: 52 };

function cellsAround(element: Element, elements: Element[]): Element[] {
  const table = closest(element, 'table');
  return elements.filter((each) => table && each.cell && isInside(each, table));
}

/** The cell in the row of `element`, which was found by `name`. An empty one, which a reader leaves out, has no `ref`. */
export function cellUnder(heading: string, element: Element, name: string, reading: WindowText): ReadElement | Blocked {
  const cells = cellsAround(element, reading.elements);
  const { row = 0 } = element.cell ?? {};
  const head = cells.find(({ cell, text }) => cell!.row < row && findSpans(text, heading)[0]?.rank === 0);
  if (!head) return new Blocked('not-found', `${quote(name)} is in no table that has a column ${quote(heading)}.`);
  const inside = cells.filter(({ cell }) => cell!.row === row && cell!.column === head.cell!.column);
  const isCutOff = inside.length === 0 && (reading.unread?.length || (reading.cut && cells.at(-1)!.cell!.row <= row));
  if (isCutOff) return new Blocked('unreadable', `The row of ${quote(name)} could not be read whole.`);
  const empty: ReadElement = { ...head, ref: undefined, role: 'cell', text: '' };
  return inside.find(({ role }) => HOLD_VALUES.includes(role)) ?? inside[0] ?? empty;
}

/** The same for a step that acts on the cell. A sheet is asked for its headings, which may lie far above. */
export async function cellToActOn(
  text: ScreenText,
  window: Window,
  heading: string,
  { element, name, reading }: { element: Element; name: string; reading: WindowText },
): Promise<{ element: Element; reading: WindowText } | Blocked> {
  if (!element.cell || !closest(element, 'table')?.isSheet) {
    const cell = cellUnder(heading, element, name, reading);
    if (cell instanceof Blocked) return cell;
    return cell.ref === undefined ? noCell(name, heading) : { element: cell, reading };
  }
  const { row } = element.cell;
  const above = { top: 0, left: 0, bottom: Math.min(row, HEADINGS.rows) - 1, right: HEADINGS.columns - 1 };
  const tops = row > 0 ? await text.part(window, { cells: above }) : undefined;
  const head = tops?.elements.find((each) => each.cell && findSpans(each.text, heading)[0]?.rank === 0);
  const own = head && (await text.part(window, { cells: rangeAround([{ row, column: head.cell!.column }]) }));
  const cell = own?.elements.find((each) => each.cell?.row === row && each.cell.column === head!.cell!.column);
  return cell ? { element: cell, reading: own! } : noCell(name, heading);
}

const noCell = (name: string, heading: string): Blocked =>
  new Blocked('not-found', `The row of ${quote(name)} has nothing under ${quote(heading)}.`);

/** What stands at the top of its column. */
export function headingOver(element: Element, elements: Element[]): string | undefined {
  const cells = cellsAround(element, elements);
  const top = Math.min(...cells.map(({ cell }) => cell!.row));
  const { row = top, column } = element.cell ?? {};
  return cells.find(({ cell, text }) => row > top && cell!.row === top && cell!.column === column && text !== '')?.text;
}
