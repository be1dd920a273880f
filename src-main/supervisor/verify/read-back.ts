import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { Blocked, quote } from '../blocked.ts';
import { datePartsAround } from '../fields/date-parts.ts';
import { says } from '../risk/wording.ts';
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
/** In letters: the end of a text, which a line that has wrapped still shows. */
const TAIL = 12;
/** In points. */
const LETTER_WIDTH = 24;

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
  const parts = await datePartsAround(reader, window, first);
  if (parts.length > 0) return readDateBack(reader, window, parts, text);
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
      // A console that clears its field at each key leaves the last one there. So does a field that drops a sign.
      const keepsLastKey = value === text.at(-1) && lettersOf(text).length > 1 && !changesAmount(text, value);
      if (
        (value === '' || keepsLastKey) &&
        old === '' &&
        !mayBeStalled &&
        (await isPassedOn(reader, window, target, text))
      )
        return 'unknown';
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
    const isReshaped =
      lettersOf(text) !== '' && gained(value, lettersOf) && !(old === '' && changesAmount(text, value));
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

/** Whether a field that stays empty hands its keys to an editor or a terminal, which draws them itself. */
async function isPassedOn(reader: ScreenText, window: Window, field: Element, text: string): Promise<boolean> {
  if (field.readOnly) return false;
  if (says('terminals', field.text)) return true;
  const end = lettersOf(text.trim().split('\n').at(-1)!).slice(-TAIL);
  const reading = await reader.best(window, false);
  const { elements = [] } = (reading && (await reader.filled(window, reading))) ?? {};
  return end !== '' && elements.some((each) => each.visible && lettersOf(each.text + (each.value ?? '')).includes(end));
}

/** A date field deals the keys out to its parts, in the order of the person's language. */
async function readDateBack(reader: ScreenText, window: Window, parts: Element[], text: string): Promise<ReadBack> {
  const digitsOf = (each: string): string => each.replaceAll(/\D/g, '');
  let shown = '';
  const hasDigits = await reader.screen.progress.poll(LAG_MS, async () => {
    const now = await Promise.all(parts.map(({ ref }) => reader.refresh(window, ref!)));
    shown = now.map((part) => part?.value ?? '').join(' ');
    return digitsOf(shown).includes(digitsOf(text));
  });
  if (hasDigits) return digitsOf(text) === '' ? 'unknown' : 'exact';
  throw new Blocked('no-effect', `The field took the keys in its own way, and holds ${quote(shown)}. Use fill.`);
}

/** An editor that draws its own text takes keys in a hidden text area, of the size of a letter at most. */
export const isHiddenInput = ({ role, multiline, visible, box }: Element): boolean =>
  role === 'field' && !!multiline && (!visible || visible.width < LETTER_WIDTH || box.height <= 4);

/** Whether a field's value tells what has been entered. */
export const isReadable = (field: Element): boolean => {
  const { role, password, visible, box } = field;
  return role === 'field' && !password && !!visible && box.width > 4 && box.height > 4 && !isHiddenInput(field);
};

/** A page may build a field anew at each key, in the same place. */
export const isSameField = (a: Element, b: Element): boolean =>
  isSameNode(a, b) ||
  (Math.abs(a.box.x - b.box.x) < a.box.width / 2 &&
    (a.multiline ? b.multiline === true : Math.abs(a.box.y - b.box.y) < a.box.height));

/** Whether a field has made another number of this one, by dropping its sign or moving its decimal point. */
export function changesAmount(text: string, value: string): boolean {
  const shown = value.replace('−', '-').replaceAll(/[^\d.,-]/g, '');
  // Either mark may be the decimal one, and the other then parts the thousands.
  const amounts = [shown.replaceAll(',', ''), shown.replaceAll('.', '').replace(',', '.')];
  const isAmount = /^-?\d+(\.\d+)?$/.test(text) && /^-?\d{1,3}(([.,]\d{3})*|\d*)([.,]\d+)?$/.test(shown);
  const hasCents = /[.,]\d\d?$/.test(shown);
  const meant = hasCents ? [amounts[/\.\d+$/.test(shown) ? 0 : 1]] : amounts;
  return isAmount && !meant.some((amount) => Number(amount) === Number(text));
}

const count = (text: string, part: string): number => text.split(part).length - 1;

export const lettersOf = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, '');
