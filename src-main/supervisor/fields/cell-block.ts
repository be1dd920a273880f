// The cells of a sheet that a text with tabs and line breaks stands for.
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { ScreenText } from '../screen/text.ts';

export const rowsOf = (text: string): string[][] =>
  text
    .replace(/\n$/, '')
    .split('\n')
    .map((row) => row.split('\t'));

/** What the sheet has in each place of the rows, one after another. Undefined where that cannot be read. */
export async function readBlock(
  text: ScreenText,
  window: Window,
  { row: top, column: left }: NonNullable<Element['cell']>,
  rows: string[][],
): Promise<(Element | undefined)[] | undefined> {
  const right = left + Math.max(...rows.map(({ length }) => length)) - 1;
  const cells = { top, left, bottom: top + rows.length - 1, right };
  const reading = await text.part(window, { cells, withFormulas: rows.flat().some((value) => value.startsWith('=')) });
  if (!reading || reading.cut) return undefined;
  const shown = new Map(reading.elements.map((each) => [`${each.cell?.row} ${each.cell?.column}`, each]));
  return rows.flatMap((values, row) => values.map((_, column) => shown.get(`${top + row} ${left + column}`)));
}
