// A few cells are an edit. A block that goes over many replaces a document.
import { readBlock, rowsOf } from '../fields/cell-block.ts';
import type { ScreenText } from '../screen/text.ts';
import { isOnSheet } from './apps.ts';
import type { Documents } from './documents.ts';
import type { Situation } from './situation.ts';

const MOST_EDITED = 20;

/** Whether a fill would replace many cells whose content is not the task's own, or may do so. */
export async function replacesCells(
  text: ScreenText,
  documents: Documents,
  { operation, window, target }: Situation,
): Promise<boolean> {
  if (operation.kind !== 'fill' || !isOnSheet(window, target)) return false;
  const rows = rowsOf(operation.text);
  const wanted = rows.flat();
  if (wanted.length <= MOST_EDITED) return false;
  const held = target?.cell && (await readBlock(text, window!, target.cell, rows));
  const lost = held?.map((cell) => cell?.value ?? cell?.text ?? '').filter((old, at) => old && old !== wanted[at]);
  return !lost || (lost.length > MOST_EDITED && !documents.hasEntered(window!, lost.join('\n')));
}
