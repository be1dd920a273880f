// Makes the step that puts a value into a field.
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Remark } from '../../../src-shared/recording.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { isSameNode } from '../screen/tree.ts';
import { dateOf } from './dates.ts';
import { isLineBreak, type Draft, type Drafts } from './drafts.ts';
import { targetOf } from './field-names.ts';
import { isSheetCell, valueOf, type Log } from './log.ts';
import { bringsUp, isFoundCell, isInNewPart, takesAnother } from './reaching.ts';
import type { Edit } from './typing.ts';

export function nameOfField(log: Log, field: Element): TextTarget | undefined {
  const name = log.names.get(field.ref ?? '');
  return name ? name.target : targetOf([field], field);
}

/** `until` is the turn at which the field's value is taken. */
export function addEdit(drafts: Drafts, log: Log, window: Window, given: Edit, until: number, isSecret: boolean): void {
  const { parts = [] } = log.names.get(given.field.ref ?? '') ?? {};
  const edit = parts.length > 0 ? asDate(given, parts, log, until) : given;
  const { field, value, isCell } = edit;
  const isReached = isCell ? !isSheetCell(field) || isFoundCell(drafts, window, field) : takesAnother(drafts, field);
  const at = isReached ? undefined : nameOfField(log, given.field);
  const isIn = ({ element }: Draft): boolean =>
    !!element && [field, ...parts].some((each) => isSameNode(each, element));

  const leadsThere = (draft: Draft): boolean => {
    if (draft.edit) return isIn(draft) && !(isCell && !at) && !draft.edit.isWithin;
    if (isLineBreak(draft)) return isCell ? !!at : isIn(draft) && gainedLine(drafts, edit);
    if (draft.only === 'scrolls') return true;
    if (!isIn(draft) && bringsUp(draft, field, log)) return false;
    // With no name to find it by, a field must be reached in the way that the person reached it.
    const staysIn = draft.step.action === 'key' ? !draft.step.key.endsWith('tab') : draft.hadFocus;
    return draft.only === 'moves' && (!!at || (!isCell && isIn(draft) && !!staysIn));
  };
  const whole = { ...edit, old: oldValueOf(edit, drafts.lastWhile(window, leadsThere), log) };
  const doubts: Remark[] = edit.isUnsure ? ['unsure'] : [];
  const isAmongOld = holdsOldLines(whole) && !addedTo(whole);
  const isNewPart = whole.old === '' && isInNewPart(drafts, log, field, until);
  const insertion = isNewPart ? { erasing: [], text: value } : isAmongOld && edit.insertion;
  if (insertion) {
    // The steps that have put the caret there stay.
    const step = { action: 'fill', at, text: value } as const;
    return drafts.add(
      { window, element: field, edit: { ...edit, insertion, isWithin: true }, turn: until, isSecret, step },
      ...doubts,
    );
  }
  const dropped = drafts.dropWhile(window, leadsThere);
  const earlier = dropped.filter((draft) => draft.edit);
  const placed = drafts.all.findLast((each) => isIn(each) && (each.edit ?? each.only === 'moves'));
  const wasAtEnd =
    (!!placed?.edit && !placed.edit.isWithin) || (placed?.step.action === 'key' && placed.step.key === 'mod+end');
  const goesOn = wasAtEnd && !!addedTo(whole) && dropped.every((each) => each.edit ?? isLineBreak(each));
  if (goesOn) placed.isContinued = true;
  const draft = {
    goesOn: earlier[0] ? earlier[0].goesOn : goesOn,
    window,
    element: field,
    edit: whole,
    turn: until,
    isSecret: isSecret || earlier.some((each) => each.isSecret),
  };
  if (value.length > LIMITS.textLength && !addedTo(whole))
    return drafts.add({ ...draft, step: { action: 'type', text: CONCEALED }, edit: undefined }, 'unread');
  drafts.add(
    { ...draft, step: { action: 'fill', at, text: value } },
    ...doubts,
    ...(isAmongOld ? ['whole' as const] : []),
  );
}

/** What the field held before the first of the steps that this edit takes the place of. That may be a Return. */
function oldValueOf({ field, old, isCell }: Edit, dropped: Draft[], log: Log): string | undefined {
  const first = dropped.find((draft) => draft.edit ?? (!isCell && isLineBreak(draft)));
  if (!first || first.edit) return first ? first.edit!.old : old;
  const before = log.sightingsOf(field).findLast(({ ended }) => ended < first.turn!);
  return before ? valueOf(before.element) : old?.replace(/\n$/, '');
}

/** The value has a line that was there already, or the start or end of one, and so is more than what was typed. */
function holdsOldLines({ field, old = '', value, isCell, insertion }: Edit): boolean {
  if (isCell || !field.multiline || old.trim() === '') return false;
  const keeps = (part: string): boolean => part.trim() !== '' && value.includes(part);
  return insertion ? value.trim() !== insertion.text.trim() : old.split('\n').some(keeps);
}

/** The part of its value that the person has entered. */
export const enteredBy = (edit: Edit): string => (edit.isWithin ? edit.insertion!.text : (addedTo(edit) ?? edit.value));

/** The same edit with another text in that place. Undefined where that is all of the value. */
export function withEntered(edit: Edit, text: string): Edit | undefined {
  if (edit.isWithin) return { ...edit, insertion: { ...edit.insertion!, text } };
  return addedTo(edit) ? { ...edit, value: edit.old + text } : undefined;
}

/** What was added to the end of a text that was there already. The rest of a document is no part of the chore. */
export function addedTo({ field, old, value, isCell }: Edit): string | undefined {
  const isAdded =
    !isCell && field.multiline && old && old.trim() !== '' && value.length > old.length && value.startsWith(old);
  return isAdded ? value.slice(old.length) : undefined;
}

/** In a chat a Return sends the text, and the field is empty after it. */
function gainedLine(drafts: Drafts, { field, value }: Edit): boolean {
  const earlier = drafts.all.findLast(({ edit }) => edit && isSameNode(edit.field, field))?.edit?.value;
  if (!field.multiline || !value.includes('\n')) return false;
  return (
    earlier === undefined || earlier.split('\n').every((line) => value.replaceAll('\n', '').includes(line.slice(0, 2)))
  );
}

function asDate(edit: Edit, parts: Element[], log: Log, until: number): Edit {
  const now = parts.map((part) => log.sightingsOf(part).findLast(({ began }) => began <= until)?.element ?? part);
  const value = dateOf(now);
  return { field: parts[0]!, value: value ?? '', isUnsure: value === undefined, isCell: edit.isCell };
}
