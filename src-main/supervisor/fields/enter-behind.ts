// Gives a control a value in the background, where there is no click to give it the focus and no clipboard to paste from.
import type { Element } from '../../surfaces/reader.ts';
import { isInPage } from '../background/readers-behind.ts';
import { needsForeground } from '../blocked.ts';
import type { BackgroundDriver } from '../input/background-driver.ts';
import { isOnSheet, isPlainApp } from '../risk/apps.ts';
import { isSameNode } from '../screen/tree.ts';
import type { ReadBack } from '../verify/read-back.ts';
import { datePartsAround } from './date-parts.ts';
import { enterCells } from './enter-cells.ts';
import { enterDate } from './enter-date.ts';
import { enterNumber, isNumber, standsAt, takesNumber } from './enter-number.ts';
import { awaitValue, howItHolds } from './enter-text.ts';
import { describeValue, notHeld, type Filling } from './filling.ts';

/** In characters. A longer text is selected and replaced, and a shorter one erased key by key. */
const MOST_ERASED = 300;
/** A page falls minutes behind over a much longer text. */
const MOST_TYPED = 2_000;

export async function enterBehind(filling: Filling, driver: BackgroundDriver): Promise<ReadBack> {
  const { window, field, text, fields } = filling;
  if (field?.ref === undefined) throw needsForeground('No field can be read there.');
  const parts = await datePartsAround(fields.text, window, field);
  if (parts.length === 0 && takesNumber(field, text)) return setNumber(filling, field);
  if (field.can?.includes('setText') && (await driver.act(window, { kind: 'setText', ref: field.ref, text }))) {
    driver.standIn(window, field);
    return readValue(filling, field);
  }

  const origin = isOnSheet(window, field) ? field.cell : undefined;
  if (!origin && field.role !== 'field') throw needsForeground('That cell cannot be reached without the pointer.');
  // Only a key could carry these, and there a Return may send or a Tab leave the field.
  if (!origin && (text.includes('\t') || (text.includes('\n') && (isInPage(field) || !isPlainApp(window)))))
    throw needsForeground(
      'This field takes only keys in the background, and no key carries a line break or a tab safely. Use type.',
    );
  if (text.length > MOST_TYPED)
    throw needsForeground(`This field takes only keys in the background, and at most ${MOST_TYPED} characters.`);
  await focus(filling, field, driver);
  if (origin) return enterCells({ ...filling, wasClicked: false });
  if (parts.length > 0) return enterDate(filling, parts);
  await erase(filling, field);
  if (text !== '') await filling.keyboard.type(text, window);
  return readValue(filling, field);
}

/** No click and no keys can follow here, so a value that the control does not take directly is a block. */
async function setNumber(filling: Filling, field: Element): Promise<ReadBack> {
  if (!field.can?.includes('setValue')) throw needsForeground('Only the pointer moves that slider.');
  const seen = await enterNumber({ ...filling, field: { ...field, focused: undefined } });
  const now = seen === 'unknown' ? await filling.fields.text.refresh(filling.window, field.ref!) : undefined;
  if (isNumber(now?.value) && !standsAt(now, filling.text)) throw notHeld(`the control stands at ${now!.value}`);
  return seen;
}

/** Keys must not go to the field that had the focus before. */
async function focus({ window, fields }: Filling, field: Element, driver: BackgroundDriver): Promise<void> {
  const isThere = (now: Element | undefined): boolean => !!now?.focused && isSameNode(now, field);
  await driver.requireKeys(window);
  driver.standIn(window, undefined);
  if (field.focused) return;
  const wasSent = await driver.act(window, { kind: 'focus', ref: field.ref! });
  if (isThere(await fields.until(() => fields.text.focused(window), isThere, wasSent ? undefined : 0))) return;
  throw wasSent
    ? notHeld('the field did not take the focus')
    : needsForeground('Only a real click gives that field the focus.');
}

/** On X11 a selection replaces the person's own, so none is made where that can be helped. On a Mac, End moves no caret. */
async function erase({ press, text, mod }: Filling, { value, password, multiline }: Element): Promise<void> {
  if (value === '') return;
  if (mod === 'cmd' || (!password && (value === undefined || value.length > MOST_ERASED))) {
    await press('mod+a');
    if (text === '') await press('backspace');
    return;
  }
  await press(multiline ? 'mod+end' : 'end');
  // A password counts as one word.
  await (password ? press('mod+backspace') : press('backspace', Array.from(value!).length));
}

async function readValue(filling: Filling, field: Element): Promise<ReadBack> {
  if (filling.isPassword || field.password) return 'unknown';
  const value = await awaitValue(filling, () => false);
  if (value === undefined) return 'unknown';
  const held = howItHolds(filling, value);
  if (held) return held;
  throw notHeld(`the field ${describeValue(value, filling.text)}`);
}
