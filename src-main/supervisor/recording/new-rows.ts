// Tells a row that was added to a sheet's list from cells that are meant by their addresses. Played at the same address,
// each new row would overwrite the one before.
import { redact } from '../../../src-shared/redact.ts';
import { nameOfRange } from '../screen/cells.ts';
import type { Draft } from './drafts.ts';
import { sheetOf, type FilledCell, type Log } from './log.ts';

/** A list's headings are among its first so many rows. */
export const HEADINGS_WITHIN = 4;

export const hasWords = ({ text }: FilledCell): boolean => /\p{L}/u.test(text);

const keyOf = ({ window, element }: Draft, row: number): string => `${window.id} ${sheetOf(element)} ${row}`;

export function withNewRows(drafts: Draft[], log: Log): Draft[] {
  const inCells = drafts.filter(
    ({ element, step }) => element?.cell && sheetOf(element) !== undefined && 'at' in step && step.at,
  );
  const enters = (draft: Draft): boolean => {
    const next = drafts[drafts.indexOf(draft) + 1]?.step;
    return draft.edit ? draft.edit.value !== '' : next?.action === 'key' && next.key === 'mod+v';
  };
  const rows = Map.groupBy(inCells, (draft) => keyOf(draft, draft.element!.cell!.row));
  const found = new Map<Draft, Draft['newRow']>();
  const doubted = new Set<Draft>();
  for (const inRow of rows.values()) {
    const entries = inRow.filter(enters);
    const [first] = entries;
    if (!first) continue;
    const { row } = first.element!.cell!;
    const columns = entries.map(({ element }) => element!.cell!.column);
    const [left, right] = [Math.min(...columns), Math.max(...columns)];
    const isInColumns = ({ column }: FilledCell): boolean => column >= left && column <= right;
    const cells = log.cellsBeside(first.window, first.element!);
    // In a form, the row has a caption. A list may have its rows numbered or dated in advance.
    const isTaken = (cell: FilledCell): boolean =>
      cell.row === row && cell.ended < first.turn! && (isInColumns(cell) || (cell.column < left && hasWords(cell)));
    if (first.element!.text !== '' || cells.some(isTaken)) continue;
    const headings = headingsAbove(row, cells, isInColumns, log.cutWindows.has(first.window.id));
    const top = headings[0]?.row;
    // Headings that the chore itself writes will not be there before it is played.
    if (top === undefined || rows.get(keyOf(first, top))?.some(enters)) continue;
    const list = {
      headings: nameOfRange({ top, bottom: top, left, right }),
      number: row + 1,
      isFirst: top === row - 1,
    };
    // An entry looks the same afterwards whether or not it has replaced another.
    const wasSeenEmpty =
      headings[0]!.ended < first.turn! ||
      log.sightingsOf(first.element!).some(({ element, ended }) => element.text === '' && ended < first.turn!);
    if (!wasSeenEmpty) doubted.add(first);
    const isAddedBelow = rows.get(keyOf(first, row + 1))?.some((draft) => enters(draft) && draft.turn! > first.turn!);
    if (!wasSeenEmpty && !isAddedBelow && cells.some((cell) => cell.row === row + 1 && isInColumns(cell))) continue;
    for (const draft of inRow) {
      const heading = headings.find(({ column }) => column === draft.element!.cell!.column)?.text;
      found.set(draft, { ...list, heading: heading && redact(heading) });
    }
    // The next row that is shown may come before the sheet has been read again.
    for (const { window, element, edit, turn } of entries)
      log.addCell(window, { ...element!, text: edit?.value ?? '…' }, turn!);
  }
  return drafts.map((draft) => {
    const remarks = doubted.has(draft) ? [...new Set([...draft.remarks, 'late' as const])] : draft.remarks;
    return { ...draft, remarks, newRow: found.get(draft) };
  });
}

/** The first of the widest rows of words among those that lead down to `row` without a gap. A title has fewer cells. */
export function headingsAbove(
  row: number,
  cells: FilledCell[],
  isInColumns: (cell: FilledCell) => boolean,
  isCut: boolean,
): FilledCell[] {
  const rows = Map.groupBy(cells, (cell) => cell.row);
  const above: FilledCell[][] = [];
  for (let at = row - 1; at >= 0; at--) {
    const inRow = rows.get(at);
    if (inRow?.some(isInColumns)) above.unshift(inRow);
    // Of a long sheet, only the top and what has been in view are read.
    else if (inRow || at === row - 1 || !isCut) break;
  }
  const first = above.slice(0, HEADINGS_WITHIN).filter((each) => each.filter(isInColumns).some(hasWords));
  const words = (each: FilledCell[]): number => each.filter(hasWords).length;
  return first.toSorted((a, b) => words(b) - words(a))[0] ?? [];
}
