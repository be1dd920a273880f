// A table's cell, by a text in its row and the heading of its column.
import type { Element, Reading, Role } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { findSpans } from '../../vision/text/match.ts';
import { Blocked, quote } from '../blocked.ts';
import { namesSecret } from '../redaction/secret-names.ts';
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
export function cellUnder(
  heading: string,
  element: Element,
  name: string,
  reading: Reading,
  isActedOn = true,
): ReadElement | Blocked {
  const cells = cellsAround(element, reading.elements);
  const { row = 0 } = element.cell ?? {};
  const head = headAmong(cells, heading, row, name);
  if (head instanceof Blocked) return head;
  const inside = cells.filter(({ cell }) => cell!.row === row && cell!.column === head.cell!.column);
  const isCutOff = inside.length === 0 && (reading.unread?.length || (reading.cut && cells.at(-1)!.cell!.row <= row));
  if (isCutOff) return new Blocked('unreadable', `The row of ${quote(name)} could not be read whole.`);
  const empty: ReadElement = { ...head, ref: undefined, role: 'cell', text: '' };
  const [control, ...more] = inside.filter(({ role }) => HOLD_VALUES.includes(role));
  const links = control ? [] : inside.filter(({ role }) => role === 'link' || role === 'button');
  if (more.length > 0 || (isActedOn && links.length > 1))
    return new Blocked('ambiguous', `The row of ${quote(name)} has several controls under ${quote(heading)}.`);
  return control ?? inside[0] ?? empty;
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
  const head = headAmong(tops?.elements ?? [], heading, row, name);
  if (head instanceof Blocked) return head;
  const own = await text.part(window, { cells: rangeAround([{ row, column: head.cell!.column }]) });
  const cell = own?.elements.find((each) => each.cell?.row === row && each.cell.column === head.cell!.column);
  return cell ? { element: cell, reading: own! } : noCell(name, heading);
}

const noCell = (name: string, heading: string): Blocked =>
  new Blocked('not-found', `The row of ${quote(name)} has nothing under ${quote(heading)}.`);

/** What stands at the top of its column. In a table without headings that is a value, which may be a password. */
export function headingOver(element: Element, elements: Element[]): string | undefined {
  const top = topOver(element, elements);
  return top && !namesSecret(captionBefore(top, elements)) ? top.text : undefined;
}

/** Its column's heading, or the cell before it, says that it holds a password or the like. */
export const isSecretCell = (element: Element, elements: Element[]): boolean =>
  !!element.cell && [topOver(element, elements)?.text ?? '', captionBefore(element, elements)].some(namesSecret);

function topOver(element: Element, elements: Element[]): Element | undefined {
  const cells = cellsAround(element, elements);
  const top = cells.reduce((least, { cell }) => Math.min(least, cell!.row), Infinity);
  const { row = top, column } = element.cell ?? {};
  return cells.find(({ cell, text }) => row > top && cell!.row === top && cell!.column === column && text !== '');
}

function captionBefore(element: Element, elements: Element[]): string {
  const { row, column = 0 } = element.cell ?? {};
  return (
    cellsAround(element, elements).find(({ cell }) => cell!.row === row && cell!.column === column - 1)?.text ?? ''
  );
}

/** The one cell above `row` that says a heading. */
function headAmong(cells: Element[], heading: string, row: number, name: string): Element | Blocked {
  const heads = cells.filter(({ cell, text }) => cell && cell.row < row && findSpans(text, heading)[0]?.rank === 0);
  const [head] = heads;
  if (!head) return new Blocked('not-found', `${quote(name)} is in no table that has a column ${quote(heading)}.`);
  const isTwice = heads.some(({ cell }) => cell!.row === head.cell!.row && cell!.column !== head.cell!.column);
  return isTwice ? new Blocked('ambiguous', `The table has several columns ${quote(heading)}.`) : head;
}
