// Where a field or a cell has to be reached as the person reached it, since its name would lead elsewhere with other data.
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { says } from '../risk/wording.ts';
import { parseAddress } from '../screen/cells.ts';
import { isSameNode } from '../screen/tree.ts';
import { isLineBreak, type Draft, type Drafts } from './drafts.ts';
import { isSheetCell, valueOf, type Log } from './log.ts';

/** These go to where a sheet's data ends. */
const JUMPS = /^mod\+(down|right|end)$/;

/** A field for tags keeps the focus after each Return. Its caption then leads to the first tag, and no longer to it. */
export function takesAnother({ all }: Drafts, field: Element): boolean {
  const [earlier, key] = all.slice(-2);
  const isSame = !!earlier?.edit && isSameNode(earlier.edit.field, field);
  return isSame && !!key && isLineBreak(key) && field.text === '' && !field.multiline;
}

/**
 * The cursor is where a search, the Name Box or a jump has put it. An empty cell after a jump keeps its address, by which
 * a new row is known.
 */
export function isFoundCell({ all }: Drafts, { pid }: Window, cell: Element): boolean {
  const isSearch = ({ edit, window }: Draft): boolean =>
    !!edit &&
    !edit.isCell &&
    (!!parseAddress(edit.value) || [edit.field.text, window.title].some((label) => says('searches', label)));
  const isJump = ({ step }: Draft): boolean => step.action === 'key' && JUMPS.test(step.key);
  const places = ({ step, element }: Draft): boolean =>
    step.action === 'key' ? step.key === 'mod+home' : isSheetCell(element) && 'at' in step && !!step.at;
  const index = all.findLastIndex(
    (each) => each.window.pid === pid && (isSearch(each) || isJump(each) || places(each)),
  );
  const last = all[index];
  if (!last || !isJump(last)) return !!last && isSearch(last);
  return valueOf(cell) !== '' || all.slice(index).some(({ edit }) => edit?.isCell);
}

/** A command has put the caret into an empty part of a document, such as a footnote. A `fill` would replace all of it. */
export function isInNewPart({ last }: Drafts, log: Log, field: Element, turn: number): boolean {
  const isCommand = !!last && !last.edit && !last.only && !isLineBreak(last);
  const before = log.sightingsOf(field).filter(({ ended }) => ended < (last?.turn ?? turn));
  return isCommand && !!field.multiline && valueOf(before.at(-1)?.element ?? { ...field, value: '' }).trim() !== '';
}

/** A click in one field may open a panel that holds others, as a picker of times does. */
export const bringsUp = ({ step, element, turn = 0 }: Draft, control: Element, log: Log): boolean =>
  step.action === 'click' &&
  !Array.isArray(step.at) &&
  element?.role === 'field' &&
  !isSameNode(element, control) &&
  !isSheetCell(control) &&
  !log.sightingsOf(control).some(({ ended }) => ended < turn);
