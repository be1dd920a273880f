// Return and Space, which act on whatever has the focus.
import { bottom, centre, contains, grow, intersect, right, type Rect } from '../../../src-shared/geometry.ts';
import type { Modifier } from '../../../src-shared/protocol/keys.ts';
import { closest, isInside } from '../screen/tree.ts';
import { isInSearch, isPlainApp, isTerminal, kindOf } from './apps.ts';
import { isInRow } from './dialog.ts';
import { labelOf, meaningOf } from './labels.ts';
import { judgeControl } from './pressing.ts';
import { HARMLESS, LOOK_AROUND, type Situation, type SeenElement, type Verdict } from './situation.ts';
import { says } from './wording.ts';

const PRESSED_BY_KEYS = ['button', 'link', 'menuitem', 'checkbox', 'radio'];
const NEW_LINE: Verdict = { newlinesArePlain: true };
const SEND: Verdict = { risk: 'send' };
/** A guess at the focus can raise a risk, and never clears a Return. */
const UNSEEN_FOCUS: Verdict = { risk: 'other' };
/** In points. A field is one line up to the first height, and a document from the second. */
const HEIGHT = { line: 44, document: 110 };
/** In points: how far below a field its form's button may be, and how near a window's foot a composer lies. */
const FORM_REACH = 200;
const FOOT = 70;
/** In points: how far below a field the label of the next may be. */
const NEXT_FIELD = 120;
const SHELL_PROMPT = /^(\S+@\S+.*[$#%]|[$❯➜]|>>>|PS .*>|\w+=?[>#])( |$)/;

export const isShellPrompt = ({ text }: SeenElement): boolean => SHELL_PROMPT.test(text);

/** `pending` is the text that is typed ahead of this Return. */
export function judgeReturn(situation: Situation, modifiers: Modifier[], pending: string): Verdict {
  const { target, recent, window, around, typedAt } = situation;
  const kind = kindOf(window);
  if (isTerminal(situation)) return { risk: 'other' };
  if (target && PRESSED_BY_KEYS.includes(target.role) && !isToggleInForm(target)) return pressed(situation, target);
  if (isInSearch(situation)) {
    return /^\s*(javascript|data|file):/i.test((target?.value ?? recent.typing ?? '') + pending)
      ? { risk: 'other' }
      : HARMLESS;
  }
  if (window?.kind === 'normal' && kind === 'calculator') return HARMLESS;
  if (window?.kind === 'normal' && kind === 'editor') return !target || target.multiline ? NEW_LINE : HARMLESS;
  if (modifiers.some((modifier) => modifier !== 'shift')) return SEND;
  if (modifiers.length > 0 && (target ? target.multiline || says('composers', target.text) : typedAt)) return HARMLESS;
  // Where the text before it appears will show what has the focus, and the Return is judged then.
  const isChat = kind === 'chat' && window?.kind === 'normal';
  if (!target && pending !== '' && (!isChat || recent.focus === 'search')) return HARMLESS;
  if (isChat && (!target || target.role === 'field')) return SEND;
  if (!around) return LOOK_AROUND;

  if (!target) return judgeUnreadFocus(situation);
  if (target.role === 'field') return judgeField(situation, target);
  const byDefault = around.things.find(({ isDefault }) => isDefault);
  return byDefault ? pressed(situation, byDefault) : HARMLESS;
}

export function judgeSpace(situation: Situation): Verdict {
  const { target, typedAt, window } = situation;
  if (target) return PRESSED_BY_KEYS.includes(target.role) ? pressed(situation, target) : HARMLESS;
  if (isPlainApp(window) || typedAt) return HARMLESS;
  return situation.around
    ? (firstRisk(situation, [...likelyFocus(situation), ...situation.around.things]) ?? HARMLESS)
    : LOOK_AROUND;
}

export const pressed = (situation: Situation, control: SeenElement): Verdict => ({
  ...judgeControl(situation, control),
  control,
});

/** The verdict on the first of these controls that would need a Confirm. */
export function firstRisk(situation: Situation, controls: SeenElement[]): Verdict | undefined {
  return controls
    .values()
    .filter((control) => isPressable(control))
    .map((control) => pressed(situation, control))
    .find(({ risk }) => risk);
}

const isPressable = (thing: SeenElement): boolean =>
  thing.ocr ? meaningOf(thing) !== 'unreadable' : ['button', 'menuitem'].includes(thing.role) && !thing.disabled;

/** Return does not tick a box: it submits the form. */
const isToggleInForm = ({ role }: SeenElement): boolean => role === 'checkbox' || role === 'radio';

function judgeField(situation: Situation, field: SeenElement): Verdict {
  const { window, around } = situation;
  const { things } = around!;
  const { box } = field;
  if (says('terminals', field.text) || things.some((thing) => isShellPrompt(thing) && isInRow(thing.box, box))) {
    return { risk: 'other' };
  }
  if (field.multiline && isLetter(situation, field)) return NEW_LINE;
  if (says('composers', field.text)) return SEND;

  const isAtFoot = window?.kind === 'normal' && bottom(window.bounds) - bottom(box) < FOOT;
  if (field.multiline) {
    const hasSend = things.some((thing) => follows(box, thing.box, HEIGHT.line) && meaningOf(thing) === 'send');
    return box.height < HEIGHT.document && (hasSend || isAtFoot) ? SEND : NEW_LINE;
  }
  const byDefault = things.find(({ isDefault }) => isDefault);
  if (byDefault) return pressed(situation, byDefault);
  const form = closest(field, 'form', 'dialog');
  const buttons = things.filter((thing) =>
    form ? isInside(thing, form) : window?.kind === 'dialog' || follows(box, thing.box, FORM_REACH),
  );
  // A password that is only inferred may be a guest's at a checkout, whose form is long.
  const mayCheckOut = field.password && !situation.target && !buttons.some(({ text }) => says('logins', labelOf(text)));
  const distant = mayCheckOut ? things.filter((thing) => meaningOf(thing) === 'pay') : [];
  return firstRisk(situation, [...buttons, ...distant]) ?? (isAtFoot && !field.password ? SEND : { unsure: true });
}

/** A title or a line that speaks of mail is not enough, since a chat can have either. */
function isLetter({ window, around }: Situation, { box, text }: SeenElement): boolean {
  const subjects = around!.things.filter((thing) => says('subjects', thing.text) && thing.box.y < box.y);
  if (subjects.some((thing) => thing.role === 'field' && thing.box.x < right(box) && box.x < right(thing.box))) {
    return true;
  }
  return (subjects.length > 0 || kindOf(window) === 'mail') && (box.height >= HEIGHT.document || says('bodies', text));
}

/** Whether `other` stands to the right of a field, or not far below it. */
const follows = (field: Rect, other: Rect, reach: number): boolean =>
  isInRow(field, other) ? other.x >= right(field) - reach : other.y > field.y && other.y < bottom(field) + reach;

/** What speaks of a password in the window. In a terminal, all up to the last shell prompt is past. */
export function passwordSigns(situation: Situation): SeenElement[] {
  const things = situation.around?.things ?? [];
  const present = isTerminal(situation) ? things.slice(things.findLastIndex(isShellPrompt) + 1) : things;
  return present.filter(({ password, text }) => password === true || says('passwords', text));
}

/** Where no tree tells, a Tab from a field leads to the password that is named next below it. */
export function tabbedPassword(situation: Situation): SeenElement | undefined {
  const { recent, target } = situation;
  const { clicked, inNextField, password } = recent;
  if (target || !clicked || !inNextField) return undefined;
  const { y } = clicked.point;
  const label = passwordSigns(situation).find(({ box }) => bottom(box) > y && box.y < y + NEXT_FIELD);
  return password ?? (label && { ...label, role: 'field', password: true });
}

/** Without a reader, the field is where the typed text was seen to appear. It counts only if that is where the task went. */
function judgeUnreadFocus(situation: Situation): Verdict {
  const { recent, typedAt, around, window } = situation;
  const { clicked, focus } = recent;
  if (typedAt) {
    const box = around!.ground && contains(around!.ground, centre(typedAt)) ? around!.ground : typedAt;
    const isClicked =
      clicked && !focus && (contains(box, clicked.point) || (clicked.box && intersect(grow(clicked.box, 4), typedAt)));
    const field: SeenElement = {
      role: 'field',
      text: isClicked ? clicked.text : '',
      box,
      ocr: true,
      ...(box.height > HEIGHT.line && { multiline: true }),
    };
    const password = tabbedPassword(situation);
    const isPassword = password && bottom(box) > password.box.y && box.y < bottom(password.box) + HEIGHT.line;
    if (isClicked || isPassword) return judgeField(situation, isPassword ? { ...field, password: true } : field);
    if (field.multiline && isLetter(situation, field)) return NEW_LINE;
  }
  // All that a dialog offers has been read, so it does not matter which of its controls has the focus.
  return riskOfUnseenFocus(situation) ?? (window?.kind === 'dialog' ? { unsure: true } : UNSEEN_FOCUS);
}

/** The worst that the window suggests a Return could do. */
function riskOfUnseenFocus(situation: Situation): Verdict | undefined {
  const { things } = situation.around!;
  const asked = firstRisk(situation, likelyFocus(situation));
  if (asked) return asked;
  if (things.some(isShellPrompt)) return { risk: 'other' };
  if (things.some(({ text }) => says('composers', text))) return SEND;
  return situation.recent.typing
    ? firstRisk(
        situation,
        things.filter((thing) => ['send', 'pay'].includes(meaningOf(thing))),
      )
    : undefined;
}

/** After Tab, and in a dialog, anything may have the focus. Otherwise it is most likely what was clicked, or a modal's answer. */
function likelyFocus({ around, recent, window }: Situation): SeenElement[] {
  const { things } = around!;
  if (window?.kind === 'dialog' || (recent.focus === 'elsewhere' && !recent.typing)) return things;
  const isAnswer = (thing: SeenElement): boolean =>
    ['assent', 'onward'].includes(meaningOf(thing)) ||
    things.some((other) => other !== thing && isInRow(other.box, thing.box) && says('cancel', other.text));
  return things.filter((thing) => thing.text === recent.clicked?.text || isAnswer(thing));
}
