// A cell inside a sheet's list goes by the name in its row. At the same address, a list that has been sorted or added to
// has another entry.
import type { ShownTarget } from '../../../src-shared/recording.ts';
import { LONGEST_LABEL } from '../locator/write-target.ts';
import { namesSecret } from '../redaction/secret-names.ts';
import type { Draft } from './drafts.ts';
import { isSheetCell, sheetOf, type Log } from './log.ts';
import { hasWords, headingsAbove } from './new-rows.ts';

export function withListedCells(drafts: Draft[], log: Log): Draft[] {
  const edited = drafts.flatMap(({ edit, element }) => (edit && element?.cell) ?? []);
  return drafts.map((draft) => {
    const { step, element, window, newRow, edit, turn = 0 } = draft;
    const isPointed = (step.action === 'click' || step.action === 'fill') && step.at && 'text' in step.at;
    // A formula names its own row's cells.
    if (!isPointed || newRow || !element?.cell || !isSheetCell(element) || edit?.value.startsWith('=')) return draft;
    const { row, column } = element.cell;
    const isKept = (at: number, of: number): boolean => !edited.some((cell) => cell.row === at && cell.column === of);
    const cells = log.cellsBeside(window, element).filter(({ ended }) => ended < turn);
    const [key] = cells.filter((cell) => cell.row === row && hasWords(cell)).toSorted((a, b) => a.column - b.column);
    if (!key || !isKept(row, key.column) || key.text.length > LONGEST_LABEL) return draft;

    const headings = headingsAbove(row, cells, (cell) => cell.column === key.column, log.cutWindows.has(window.id));
    const heading = headings.find((cell) => cell.column === column && hasWords(cell) && isKept(cell.row, column));
    const picksFrom = headings.find((cell) => cell.column === key.column)?.text;
    // A sheet of captions and values has no headings, and its first value may be a password.
    if ([picksFrom, headings[0]?.text].some((text) => namesSecret(text ?? ''))) return draft;
    const isOnly = cells.every((cell) => cell === key || cell.text !== key.text);
    // A click in the first row may mean the top of the list, whichever entry that is.
    if (!heading || !isOnly || headings.length < 2 || (!edit && heading.row === row - 1)) return draft;
    const at: ShownTarget = {
      text: key.text,
      column: heading.text,
      in: sheetOf(element) || undefined,
      picks: 'text',
      picksFrom,
    };
    return { ...draft, step: { ...step, at } };
  });
}
