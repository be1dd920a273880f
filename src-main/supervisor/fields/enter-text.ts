// Replaces the text of a field or an editor, by the first way that it takes.
import { grow } from '../../../src-shared/geometry.ts';
import { redact } from '../../../src-shared/redact.ts';
import { foldLookalikes } from '../../vision/text/fold.ts';
import { shareOfEdits } from '../../vision/text/match.ts';
import { Blocked } from '../blocked.ts';
import { isPlainApp } from '../risk/apps.ts';
import { closest, isSameNode } from '../screen/tree.ts';
import { changesAmount, isHiddenInput, isSameField, lettersOf, type ReadBack } from '../verify/read-back.ts';
import type { PixelWatch } from './field-reader.ts';
import { describeValue, notHeld, reshaped, type Filling } from './filling.ts';

/** In characters. A longer text is pasted. */
const MOST_KEYS = 100;
/** A page's field for a date, a time or a colour takes only a whole value. */
const PICKED = /^(\d{4}-W?\d\d(-\d\d)?(T[\d:]+)?|\d\d:\d\d(:\d\d)?|#[\da-f]{6})$/;
/** An editor that hides what it holds is given less time to show it before its selection is read. */
const GLANCE_MS = 150;
/** In letters: the end of a text, which a narrow field still shows. */
const TAIL = 12;
/** The share of those that OCR may misread, as it does the one beside the caret. */
const MISREAD = 0.25;
/** In points around what has changed, so that no letter is cut. */
const MARGIN = 8;

/** False if nothing can have arrived. */
type Way = (filling: Filling) => Promise<boolean | undefined>;

const setText: Way = ({ elements, window, field, text }) => elements.act(window, field!, { kind: 'setText', text });

/**
 * False if there is nothing to select. An app may leave what is selected as the primary selection, a password too. That is
 * put back where it is a secret.
 */
async function selectAll({ press, clipboard, field, fields, window }: Filling): Promise<boolean> {
  if (!field) return true;
  // In an empty field the shortcut may select something else, as it does Thunderbird's other recipients.
  if (
    field.value === '' &&
    !field.multiline &&
    !isHiddenInput(field) &&
    (await fields.text.focused(window))?.value === ''
  )
    return false;
  const { password, value = '' } = field;
  await (password || redact(value) !== value ? clipboard.textSelectedBy(() => press('mod+a')) : press('mod+a'));
  return true;
}

const keys: Way = async (filling) => {
  const { press, keyboard, window, text } = filling;
  const hasSelected = await selectAll(filling);
  if (text !== '') await keyboard.type(text, window);
  else if (hasSelected) await press('backspace');
  return undefined;
};

const paste: Way = async (filling) => {
  await selectAll(filling);
  return filling.clipboard.paste(filling.text, filling.window);
};

/** Where no reader names the field, all its text has been selected already. */
export async function enterText(filling: Filling): Promise<ReadBack> {
  const { field, text, isPassword } = filling;
  let value: string | undefined;
  let wasTaken = false;
  for (const way of waysFor(filling)) {
    // A field may have passed the focus on to another, whose text the next way would replace.
    if (wasTaken && way !== setText && !(await keepsFocus(filling))) break;
    const changed = field ? undefined : await filling.fields.watchPixels(filling.window);
    const arrived = await way(filling);
    if (arrived === false) continue;
    wasTaken = true;
    if (isPassword) return 'unknown';
    value = await (changed ? readDrawn(filling, arrived === true, changed) : readValue(filling));
    if (value === undefined) return 'unknown';
    const held = howItHolds(filling, value);
    if (held) return held;
  }
  if (value !== undefined) throw notHeld(`the field ${describeValue(value, text)}`);
  if (wasTaken) return 'unknown';
  throw new Blocked('no-effect', 'Nothing took the text. Click a field that can be edited, or use type.');
}

/** Undefined if the value is not the text, nor the field's own form of it. */
export function howItHolds(filling: Filling, value: string): ReadBack | undefined {
  const { field, text } = filling;
  if (isSame(value, text)) {
    filling.clipboard.markArrived();
    return 'exact';
  }
  const hasWords = lettersOf(value) === lettersOf(text) && lettersOf(text) !== '';
  if (value === field?.value || !hasWords || changesAmount(text, value)) return undefined;
  return reshaped(filling, `The field has the same words, but as it is read it ${describeValue(value, text)}.`);
}

async function keepsFocus({ fields, window, field }: Filling): Promise<boolean> {
  const now = field && (await fields.text.focused(window));
  return !!now && (isSameNode(field, now) || (now.text === field.text && isSameField(field, now)));
}

/**
 * A key never carries a line break or a tab, nor a space to what may be a button. A page is given real input first, since
 * its scripts may hear of nothing else.
 */
function waysFor({ field, text, isPassword, clipboard }: Filling): Way[] {
  if (field && !field.focused && field.can?.includes('setText')) return [setText];
  const canType = !(field ? /[\n\t]/ : /[\n\t ]/).test(text);
  const canPaste = clipboard.canPaste && text !== '' && !(isPassword && canType);
  const prefersKeys = field && !field.multiline && text.length <= MOST_KEYS;
  // Where the focus is unread, a refused paste shows that the keys would go to no text.
  const ways = (prefersKeys ? [keys, paste] : [paste, keys]).filter((way) =>
    way === paste ? canPaste : canType && (!!field || !canPaste),
  );
  if (!field?.can?.includes('setText') || isHiddenInput(field)) return ways;
  return closest(field, 'document') && !PICKED.test(text) ? [...ways, setText] : [setText, ...ways];
}

/** Chromium tells a selected password as it would any text, so a field is selected only once it is seen to show its text. */
async function readDrawn(filling: Filling, wasRead: boolean, changed: PixelWatch): Promise<string | undefined> {
  const { window, text, fields } = filling;
  if (!wasRead) return undefined;
  const box = await fields.until(changed, (now) => now !== 'nothing');
  if (box === 'nothing') throw new Blocked('no-effect', 'The window shows nothing of the text. Click a field first.');
  if (isPlainApp(window) || window.picksFile) return readSelection(filling);
  await fields.settle();
  const end = foldLookalikes(text).slice(-TAIL);
  const shown = box ? await fields.linesIn(window, grow(box, MARGIN)) : [];
  return shareOfEdits(foldLookalikes(shown.join('')), end) <= MISREAD ? readSelection(filling) : undefined;
}

/** Undefined where nothing tells. */
async function readValue(filling: Filling): Promise<string | undefined> {
  const { text, press } = filling;
  const field = filling.field!;
  if (isHiddenInput(field)) return text === '' ? undefined : readSelection(filling);
  const isCompleted = (now?: string): boolean => !field.multiline && now !== field.value && !!now?.startsWith(text);
  const hasWords = (now = ''): boolean => !!field.multiline && text !== '' && lettersOf(now) === lettersOf(text);
  let value = await awaitValue(filling, (now) => isCompleted(now) || hasWords(now));
  if (value === undefined || isSame(value, text)) return value;
  if (isCompleted(value) && text !== '') {
    // An address bar or a file chooser leaves what it has added selected.
    await press('delete');
    value = await awaitValue(filling, () => false);
  }
  // A tree gives a rich text without its indents and empty lines, and of a long one only what shows.
  const selected = field.multiline && value !== field.value && text !== '' ? await readSelection(filling) : undefined;
  return selected ?? value;
}

export async function awaitValue(
  { fields, window, field, text }: Filling,
  isEnough: (value: string) => boolean,
  ms?: number,
): Promise<string | undefined> {
  async function read(): Promise<string | undefined> {
    const same = field!.ref === undefined ? undefined : await fields.text.refresh(window, field!.ref);
    const now = same ?? (await fields.text.focused(window));
    return now && isSameField(field!, now) ? now.value : undefined;
  }
  return fields.until(read, (value) => value !== undefined && (isSame(value, text) || isEnough(value)), ms);
}

/** Selects all, reads that, and leaves the caret at its end. */
async function readSelection(filling: Filling): Promise<string | undefined> {
  const { field, text, press, clipboard, fields } = filling;
  // Clipboard managers may keep what is selected.
  if (redact(text) !== text) return undefined;
  await fields.settle();
  const selected = await clipboard.textSelectedBy(() => press('mod+a'));
  // Such an editor copies what is selected into its hidden field.
  const copied = field && isHiddenInput(field) ? await awaitValue(filling, () => false, GLANCE_MS) : undefined;
  await press('right');
  if (copied !== undefined && isSame(copied, text)) return copied;
  // Chromium puts an empty line between two paragraphs.
  if (selected && [text, text.replaceAll(/(?<=[^\n])\n/g, '\n\n')].some((each) => isSame(selected, each))) return text;
  // A password shows as dots. An editor that has a field of its own may select only a part of its text there.
  return selected && !field && !/^[•●*\s]+$/.test(selected)
    ? fields.text.screen.scope.withoutPrivateTitles(selected)
    : undefined;
}

/** Editors keep spaces as no-break ones, prop up an empty line with a space of no width, and end their last paragraph. */
function isSame(value: string, text: string): boolean {
  const plain = (each: string): string =>
    each.normalize().replaceAll('\u200b', '').replaceAll('\u00a0', ' ').replaceAll('\r\n', '\n');
  return [plain(text), `${plain(text)}\n`].includes(plain(value));
}
