// Opening a list or a calendar and picking from it is one step, which holds what was picked.
import type { Remark } from '../../../src-shared/recording.ts';
import type { Element } from '../../surfaces/reader.ts';
import { itemOfLine } from '../screen/tree.ts';
import type { Draft } from './drafts.ts';
import { addEdit, nameOfField } from './entering.ts';
import { chordOf } from './keys.ts';
import { valueOf, type Move, type MoveOf } from './log.ts';
import { bringsUp } from './reaching.ts';
import type { Reading } from './reading.ts';
import { isField } from './typing.ts';

const OFFERED = ['option', 'menuitem'];
const DAY = /^\d{1,2}$/;

/** True if a list was opened at this move and picked from, by the pointer or by keys. */
export function chooses(reading: Reading, move: Move): boolean {
  const [log, { window }] = [reading.log, move];
  const isListKey = (each: Move): boolean =>
    each.kind === 'character' ||
    (each.kind === 'key' && /^((alt\+)?(up|down)|space|home|end)$/.test(chordOf(each, reading.mod)));
  const opener = move.kind === 'click' && move.button === 'left' ? move.at.element : undefined;
  const list = opener ?? (isListKey(move) ? log.focusAt(move)?.element : undefined);
  const at = list?.role === 'select' && nameOfField(log, list);
  if (!window || !list || !at) return false;

  const start = reading.next++;
  const isOpenAt = (each: Move): boolean => {
    const focus = log.foci.findLast(({ ended }) => ended < each.turn);
    if (log.sightingsOf(list).findLast(({ ended }) => ended < each.turn)?.element.expanded) return true;
    return !!focus && (focus.hasMenu || !!focus.element?.expanded || OFFERED.includes(focus.element?.role ?? ''));
  };
  const isInSearch = (each: Move): boolean =>
    each.kind === 'click' ? each.at.element?.role === 'field' && !!each.at.element.search : reading.isTyping(each);
  reading.take(window, (each) => each.kind === 'wheel' || isListKey(each) || (isInSearch(each) && isOpenAt(each)));
  const closing = log.moves[reading.next];
  const picked = closing?.kind === 'click' && closing.window.id === window.id ? closing.at : undefined;
  const isLine = !!picked?.element && !!itemOfLine(picked.element) && isOpenAt(closing!);
  const isPick = !!picked && (picked.inPopup || isLine || OFFERED.includes(picked.element?.role ?? ''));
  if (isPick || (closing?.kind === 'key' && ['return', 'escape'].includes(closing.key) && isOpenAt(closing)))
    reading.next++;

  const old = choiceOf(log.sightingsOf(list).findLast(({ ended }) => ended < move.turn)?.element ?? list);
  const values = log.sightingsAfter(log.moves[reading.next - 1]!, list).map(({ element }) => choiceOf(element));
  const soon = log.sightingsOf(list).findLast(({ began }) => began <= reading.turnAt(reading.next))?.element ?? list;
  // A slow app shows the choice only after the person has gone on.
  const now = choiceOf(soon) === old && isPick ? (values.find((value) => value !== old) ?? old) : choiceOf(soon);
  const named = (isPick && picked.element?.text) || '';
  const changed = now === old ? '' : now;
  const option = picked?.isDoubtful ? changed || named : named || changed;
  if (option === '') {
    reading.next = start;
    return false;
  }
  reading.drafts.dropWhile(window, (draft) => !!draft.only && !bringsUp(draft, list, log));
  const remarks: Remark[] = picked?.isDoubtful && changed === '' ? ['late'] : [];
  const isNamedByChoice =
    list.text === list.value || log.sightingsOf(list).some(({ element }) => element.text === option);
  const caption = isNamedByChoice ? log.names.get(list.ref ?? '')?.caption : undefined;
  reading.drafts.add({ window, element: list, step: { action: 'select', at: caption ?? at, option } }, ...remarks);
  return true;
}

/** A list that a page draws is often named by its choice, and has no value. */
const choiceOf = ({ value, text }: Element): string => value ?? text;

/**
 * True if this click on a day has put a date into the field that was clicked before. A calendar opens on another month each
 * time, so the date is filled in, and a Tab closes the calendar.
 */
export function picksDate(reading: Reading, { window, turn, at }: MoveOf<'click'>): boolean {
  const { log, drafts } = reading;
  const day = at.element?.text ?? '';
  const mayTurnPage = (draft: Draft): boolean =>
    draft.window.id === window.id && draft.element?.role !== 'field' && ['click', 'select'].includes(draft.step.action);
  const opener = DAY.test(day) ? drafts.all.findLast((draft) => !mayTurnPage(draft)) : undefined;
  const field = opener?.step.action === 'click' && opener.window.id === window.id ? opener.element : undefined;
  if (!field || !isField(window, field) || field.readOnly || field.multiline || !nameOfField(log, field)) return false;

  const seen = log.sightingsOf(field);
  const old = valueOf(seen.findLast(({ ended }) => ended < turn)?.element ?? field);
  const until = reading.turnAt(reading.next);
  const values = seen
    .filter(({ began, ended }) => ended >= turn && began <= until)
    .map(({ element }) => valueOf(element));
  const value = values.find((each) => each !== old) ?? '';
  const numbers = value.match(/\d+/g)?.map(Number) ?? [];
  if (numbers.length < 2 || !numbers.includes(Number(day))) return false;
  drafts.dropWhile(window, mayTurnPage);
  addEdit(drafts, log, window, { field, old, value, isUnsure: false, isCell: false }, until, false);
  drafts.add({ window, step: { action: 'key', key: 'tab' } });
  return true;
}
