// What a stretch of typing has left in which fields. The keys themselves are not known, so only the fields can tell.
import { intersect } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { isOnSheet, isTerminal } from '../risk/apps.ts';
import { closest, isSameNode } from '../screen/tree.ts';
import { isReadable } from '../verify/read-back.ts';
import { completed, keysFor } from './hangul.ts';
import { gainOf, insertionOf, type Insertion } from './insertion.ts';
import { isSheetCell, valueOf, type Log, type Pointed, type Sighting } from './log.ts';

/** The turns of a stretch of typing. */
export interface Stretch {
  window: Window;
  first: number;
  last: number;
  /** The move that ended it, the one after that, and the next typing. Infinity where there is none. */
  ending: number;
  following: number;
  nextTyping: number;
  /** The first move after it that does more than enter a value. Until then, a field keeps what was typed. */
  keptUntil: number;
  /** The chord of each of its moves, and nothing for a character. */
  keys: (string | undefined)[];
  /** The click that came just before it. */
  click?: { turn: number; at: Pointed };
}

export interface Edit {
  field: Element;
  /** What it held before, where that was seen. */
  old?: string;
  value: string;
  /** Its last keys may be missing from `value`. */
  isUnsure: boolean;
  /** It is a sheet's cell. Where its address is not known, `field` is its editor. */
  isCell: boolean;
  /** The cell's editor was seen to lie over it. */
  isCertain?: boolean;
  /** What the keys have done at the caret, in a field of many lines. */
  insertion?: Insertion;
  /** It is among lines that were there before the chore, and only its `insertion` is played. */
  isWithin?: boolean;
}

/** An input method may hold this many characters back until the focus leaves. */
const HELD_BACK = 2;
const ENDS_COMPOSED = /[\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Han}]$/u;

/** In the order of typing. Empty if no field was seen to take the keys. */
export function editsOf(stretch: Stretch, log: Log): Edit[] {
  const focused = seenEditsOf(stretch, log);
  const edits = focused.length > 0 ? focused : quietEditsOf(stretch, log);
  const cell = log.typedCells.get(stretch.first);
  const value = cell ? valueOf(cell) : '';
  const [seen] = edits;
  if (!cell || value === '' || (seen && !seen.isCell) || (seen?.isCertain && !seen.isUnsure)) return edits;
  // Only the start of some formulas can be read from their cell.
  const isCutOff = value.startsWith('=') && value.endsWith('…');
  const isSame = seen && (!isSheetCell(seen.field) || isSameNode(seen.field, cell));
  const field = isSame && isSheetCell(seen.field) ? seen.field : { ...cell, text: '', value: undefined };
  // The sheet may have completed or formatted it, or this may be another cell than the one that took the keys.
  const isOther = !seen && stretch.keys.every((key) => key === undefined) && keysFor(value) !== stretch.keys.length;
  return [isSame && isCutOff ? { ...seen, field } : { field, value, isUnsure: isCutOff || isOther, isCell: true }];
}

/** Typing went to one of the `tabs` fields after `left`, and left it before it was seen to have the focus. */
export function unseenEditAfter(left: Element, tabs: number, { first }: Stretch, log: Log): Edit | undefined {
  let field: Element | undefined = left;
  for (let count = 0; count < tabs && (field = log.nextFields.get(field!.ref!)); count++) {
    const seen = log.sightingsOf(field);
    const old = valueOf(seen.findLast(({ ended }) => ended < first)?.element ?? field);
    const now = seen.find(({ element, ended }) => ended >= first && valueOf(element) !== old);
    if (now) return { field, old, value: valueOf(now.element), isUnsure: false, isCell: false };
  }
  return undefined;
}

/** GTK 4 tells of no focus in a search field, and some programs of none in a dialog. So only a change in its text shows that it took the keys. */
function quietEditsOf({ window, first, last, nextTyping }: Stretch, log: Log): Edit[] {
  return (log.quietFields.get(window.id) ?? []).flatMap((field) => {
    const seen = log.sightingsOf(field);
    const before = seen.findLast(({ ended }) => ended < first);
    const after = seen.findLast(({ ended }) => ended >= first && ended < nextTyping);
    const hadFocus = log.foci.some(({ element, began, ended }) => !!element && began >= first && ended <= last);
    if (!after || hadFocus || !isField(window, after.element) || after.element.password) return [];
    const [old, value] = [before && valueOf(before.element), valueOf(after.element)];
    const isTyped = old === undefined ? value.length === last - first + 1 : value !== old && value !== '';
    return isTyped ? [{ field: after.element, old, value, isUnsure: after.began < last, isCell: false }] : [];
  });
}

function seenEditsOf(stretch: Stretch, log: Log): Edit[] {
  const { window, first, last, ending, click } = stretch;
  const foci = log.foci.filter((focus) => focus.window.id === window.id);
  // A click takes the focus from whatever had it.
  const seen = foci.findLast(({ ended }) => ended < first && ended >= (click?.turn ?? 0))?.element;
  const clicked = click?.at.element;
  const before = isField(window, clicked) ? clicked : seen;
  const during = foci.filter(({ ended }) => ended >= first && ended < ending).flatMap(({ element }) => element ?? []);
  // Where the focus was read after the last key, what has it next has taken none, though a button may have changed it.
  const isSettled = foci.some(
    ({ element, began, ended }) => began >= last && ended < ending && isField(window, element),
  );
  const next = isSettled ? undefined : foci.find(({ ended }) => ended >= ending)?.element;

  const editor = during.find((each) => isCellEditor(window, each));
  if (editor || isSheetCell(during.at(-1) ?? before)) {
    // While a formula is typed, the cells that it names pass for focused.
    const opened = foci.findIndex(({ element }) => !!editor && element === editor);
    const cells = foci.filter(
      ({ element, ended }, at) => isSheetCell(element) && (editor ? at < opened : ended < ending),
    );
    return cellEdit(cells.at(-1)?.element, editor, stretch, log);
  }
  const fields = new Map(
    [before, ...during, next].filter((each) => isField(window, each)).map((each) => [each!.ref, each!]),
  );
  const holder = during.at(-1);
  return [...fields.values()].flatMap((field) => {
    const hadKeys = field.ref === holder?.ref;
    if (field.password) {
      const isMeant = hadKeys || (!holder && field.ref === before?.ref);
      return isMeant ? [{ field, value: '', isUnsure: false, isCell: false }] : [];
    }
    // What the next field gains later is the next stretch's.
    const own = [before, ...during].some((each) => each?.ref === field.ref) ? stretch : { ...stretch, keptUntil: 0 };
    const edit = editOf(field, log.sightingsOf(field), own, log);
    const isChanged = edit && edit.old !== undefined && edit.value !== edit.old;
    // Typing what a field held already is typing too, but boxes that pass the focus on leave it in one that took nothing.
    const isOnly = !field.multiline && during.every(({ ref }) => ref === field.ref);
    const isRetyped = edit && hadKeys && edit.value !== '' && (edit.old === undefined || isOnly);
    return isChanged || isRetyped ? [edit] : [];
  });
}

export const isField = (window: Window, element: Element | undefined): boolean =>
  element?.role === 'field' &&
  !isTerminal({ window, target: element }) &&
  (!!element.password || (isReadable(element) && (!element.readOnly || !!element.can?.includes('setValue'))));

/** The box in which a sheet's cell is typed lies in the document, unlike the bars around that. */
export const isCellEditor = (window: Window, element: Element | undefined): boolean =>
  element?.role === 'field' && isOnSheet(window, undefined) && closest(element, 'document') !== undefined;

function cellEdit(last: Element | undefined, editor: Element | undefined, stretch: Stretch, log: Log): Edit[] {
  // The cursor may have moved on unseen, just before the first key.
  const overlap = last && editor && intersect(last.box, editor.box);
  const cell =
    !editor || (overlap && overlap.width > last.box.width / 3 && overlap.height > last.box.height / 3)
      ? last
      : undefined;
  const typed = log.foci.flatMap(({ element, began, ended }) =>
    element && isCellEditor(stretch.window, element) && ended >= stretch.first && ended < stretch.ending
      ? [{ element, began, ended }]
      : [],
  );
  const seen = cell ? log.sightingsOf(cell) : [];
  // Only the start of some formulas can be read from their cell.
  const after = seen.filter(({ element, ended }) => ended >= stretch.ending && !element.value?.endsWith('…'));
  const old = seen.filter(({ ended }) => ended < stretch.first);
  // Until its cursor has moved on, a sheet tells the old text of a cell.
  const isNew = ({ element }: Sighting): boolean => !old.at(-1) || valueOf(element) !== valueOf(old.at(-1)!.element);
  const field = cell ?? editor;
  const edit = field && editOf(field, [...typed, ...after.filter(isNew)], { ...stretch, nextTyping: Infinity }, log);
  return edit ? [{ ...edit, isCell: true, isCertain: !!cell && !!editor }] : [];
}

function editOf(field: Element, sightings: Sighting[], stretch: Stretch, log: Log): Edit | undefined {
  const { first, last, ending, following, nextTyping, keptUntil } = stretch;
  const valueAt = (sighting: Sighting | undefined): string | undefined => sighting && valueOf(sighting.element);
  const old = valueAt(sightings.findLast(({ ended }) => ended < first));
  const during = sightings.filter(({ ended }) => ended >= first && ended < ending);
  const typed = valueAt(during.at(-1));
  // The last key was seen to change the value, and the value was read once more after that key.
  const isFresh =
    during.some(({ began }) => began >= last) &&
    typed !== (valueAt(during.findLast(({ ended }) => ended < last)) ?? old);
  const until = (turn: number): Sighting[] => sightings.filter(({ ended }) => ended >= ending && ended < turn);
  // A slow app may answer only once the next field is being typed in.
  const later = until(nextTyping).length > 0 || isFresh ? until(nextTyping) : until(keptUntil);
  const soon = later.filter(({ began }) => began < following);
  const after = (soon.length > 0 ? soon : later.slice(0, 1))
    .map((each) => valueAt(each)!)
    .filter((value) => value !== '');

  const added = typed === undefined ? [] : after.flatMap((value) => gainOf(typed, value) ?? []);
  const rest = added.findLast(({ text }) => !isFresh || (text.length <= HELD_BACK && ENDS_COMPOSED.test(text)));
  const read = rest ? rest.value : isFresh ? typed : (after[0] ?? typed);
  if (read === undefined) return undefined;
  // A field that has gone with a syllable still being composed may never have shown it.
  const mayBeShort = !isFresh && read === typed && !field.multiline && ENDS_COMPOSED.test(read);
  const value = (mayBeShort && completed(read, stretch.keys.length, ending, log)) || read;
  const seen = during.map((each) => valueAt(each)!);
  const insertion = field.multiline && old ? insertionOf(old, seen, value, stretch.keys) : undefined;
  const isUnsure =
    value === read &&
    (mayBeShort || (after.length === 0 && (!isFresh || ENDS_COMPOSED.test(insertion?.text ?? value))));
  return { field, old, value, isUnsure, isCell: false, insertion };
}
