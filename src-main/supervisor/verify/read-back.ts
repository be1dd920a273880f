import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { Blocked, quote } from '../blocked.ts';
import type { ScreenText } from '../screen/text.ts';
import { isSameNode } from '../screen/tree.ts';
import { CONDITION_MS } from './conditions.ts';

/** `reshaped`: all its letters are there, but the field has added or changed something, such as dashes in a phone number. */
export type ReadBack = 'exact' | 'reshaped' | 'unknown';

/** A field has this long, since it last changed, to show the text. */
const LAG_MS = 1_000;
/** A busy page works through the keys before it tells its tree. */
const LAG_PER_CHARACTER_MS = 20;
const EVERY_MS = 25;

/** `first` is what had the focus before the typing. Throws `no-effect` where the field is seen not to hold the text. */
export async function readBack(
  reader: ScreenText,
  checkPerson: () => Promise<void>,
  window: Window,
  first: Element | undefined,
  text: string,
): Promise<ReadBack> {
  const { progress } = reader.screen;
  // A busy app may not say at once what has the focus.
  const target = (await reader.focused(window)) ?? first;
  if (!target || !isReadable(target)) return 'unknown';
  // A tree tells of a new focus a moment late, so what was read before the typing may have been another field.
  const isKnown = first !== undefined && isSameField(first, target);
  const old = (isKnown && first.value) || '';
  const gained = (value: string, shape: (text: string) => string): boolean =>
    !target.readOnly &&
    value !== old &&
    shape(value).includes(shape(text)) &&
    (count(shape(value), shape(text)) > count(shape(old), shape(text)) ||
      value === text ||
      // Typed into the middle of an earlier copy, the text breaks that one up.
      shape(value).length === shape(old).length + shape(text).length);

  let value = target.value ?? '';
  let isSilent = false;
  let mayBeStalled = false;
  const patience = target.readOnly ? 0 : LAG_MS + LAG_PER_CHARACTER_MS * text.length;
  for (let changedAt = progress.now(); !gained(value, (given) => given.normalize());) {
    const waited = progress.now() - changedAt;
    if (waited >= patience) {
      if (isSilent && !mayBeStalled) return 'unknown';
      // A page that has stalled looks just like one that ignores the keys, so that verdict takes longer.
      mayBeStalled = isKnown && !target.readOnly && value === old && value !== text;
      if (!mayBeStalled || waited >= CONDITION_MS) return judgeMismatch(target);
    }
    await progress.sleep(EVERY_MS);
    await checkPerson();
    const field = await reader.focused(window);
    isSilent = !field;
    if (!field) continue;
    if (!isSameField(target, field)) return 'unknown';
    if ((field.value ?? '') !== value) [value, changedAt] = [field.value ?? '', progress.now()];
  }
  return 'exact';

  function judgeMismatch({ readOnly }: Element): ReadBack {
    // The form has moved on by itself, as the boxes of a one-time code do.
    if (!isKnown && !readOnly && first && isReadable(first) && text.endsWith(value)) return 'unknown';
    // Fields add dashes to a phone number, indent a line, or curl a quote; and a text can be typed over itself.
    const isReshaped = lettersOf(text) !== '' && gained(value, lettersOf);
    // An address bar drops what it held, and completes what was typed.
    const isCompleted = value.startsWith(text) && !value.startsWith(old);
    if (isReshaped || (!readOnly && (value === text || isCompleted))) {
      if (value !== text)
        progress.notes.add(`The field changed the text as it took it, and ends in ${quote(value.slice(-100))}.`);
      return 'reshaped';
    }
    const state = readOnly ? 'is read-only' : value === old ? 'did not change' : `ends in ${quote(value.slice(-100))}`;
    throw new Blocked('no-effect', `Awaited the typed text in the field, which ${state}.`);
  }
}

/** An editor that draws its own text takes keys in a hidden field, whose value says nothing. */
export const isReadable = ({ role, password, visible, box }: Element): boolean =>
  role === 'field' && !password && !!visible && box.width > 4 && box.height > 4;

/** A page may build a field anew at each key, in the same place. */
const isSameField = (a: Element, b: Element): boolean =>
  isSameNode(a, b) ||
  (Math.abs(a.box.x - b.box.x) < a.box.width / 2 &&
    (a.multiline ? b.multiline === true : Math.abs(a.box.y - b.box.y) < a.box.height));

const count = (text: string, part: string): number => text.split(part).length - 1;

const lettersOf = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, '');
