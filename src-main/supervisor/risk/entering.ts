// Return and Space, which act on whatever has the focus.
import { bottom, centre, contains, grow, intersect, right, type Rect } from '../../../src-shared/geometry.ts';
import type { Modifier } from '../../../src-shared/protocol/keys.ts';
import { closest, isInside } from '../screen/tree.ts';
import { isInSearch, isPlainApp, isProgramFile, isTerminal, kindOf } from './apps.ts';
import { isInRow } from './dialog.ts';
import { readLabel } from './label-model/read-label.ts';
import { labelOf, meaningOf } from './labels.ts';
import { judgeControl } from './pressing.ts';
import type { Situation, SeenElement } from './situation.ts';
import { gravest, LOOK_AROUND, risky, safe, unknown, type Verdict } from './verdict.ts';
import { says } from './wording.ts';

const PRESSED_BY_KEYS = ['button', 'link', 'menuitem', 'checkbox', 'radio'];
const NEW_LINE: Verdict = { ...safe('undoable-edit'), newlinesArePlain: true };
const SEND = risky('send', 'key');
const RUNS = risky('other', 'key');
/** In points. A field is one line up to the first height, and a document from the second. */
const HEIGHT = { line: 44, document: 110 };
/** In points: how far below a field its form's button may be, and how near a window's foot a composer lies. */
const FORM_REACH = 200;
const FOOT = 70;
/** In points: how far below a field the label of the next may be. */
const NEXT_FIELD = 120;
const SHELL_PROMPT =
  /^(\(\S+\) )?(\S+@\S+.*[$#%]|\w*sh-[\d.]+[$#]|\S+:\S+ \w+\$|[A-Z]:\\.*>|[$❯➜]|>>>|PS .*>|\w+=?[>#])( |$)/;

export const isShellPrompt = ({ text }: SeenElement): boolean => SHELL_PROMPT.test(text);

/** `pending` is the text that is typed ahead of this Return. */
export function judgeReturn(situation: Situation, modifiers: Modifier[], pending: string): Verdict {
  const { target, recent, window, surroundings, typedAt } = situation;
  const kind = kindOf(window);
  if (isTerminal(situation)) return RUNS;
  // A sheet names a stray button as focused while it moves between cells, so the Return is judged after its text.
  if (target?.role === 'button' && pending !== '' && isPlainApp(window)) return safe('common-key');
  if (target && PRESSED_BY_KEYS.includes(target.role) && !isToggleInForm(target)) return pressed(situation, target);
  if (isInSearch(situation)) {
    return /^\s*(javascript|data|file):/i.test((target?.value ?? recent.typing ?? '') + pending)
      ? RUNS
      : safe('search');
  }
  if (window?.kind === 'normal' && kind === 'calculator') return safe('keypad');
  if (window?.kind === 'normal' && kind === 'editor')
    return !target || target.multiline ? NEW_LINE : safe('undoable-edit');
  if (modifiers.some((modifier) => modifier !== 'shift')) return SEND;
  if (modifiers.length > 0 && (target ? target.multiline || says('composers', target.text) : typedAt))
    return safe('undoable-edit');
  // Where the text before it appears will show what has the focus, and the Return is judged then.
  const isChat = kind === 'chat' && window?.kind === 'normal';
  if (!target && pending !== '' && (!isChat || recent.focus === 'search')) return safe('common-key');
  if (isChat && (!target || target.role === 'field')) return SEND;
  if (!surroundings) return LOOK_AROUND;

  if (!target) return judgeUnreadFocus(situation);
  if (target.role === 'field') return judgeField(situation, target);
  const byDefault = surroundings.elements.find(({ isDefault }) => isDefault);
  if (byDefault) return pressed(situation, byDefault);
  if (isProgramFile(target.text)) return risky('install', 'words');
  if (isInDialog(situation)) return judgeAnswers(situation, surroundings.elements);
  return isToggleInForm(target) || target.text === '' ? unknown('unknown-key') : pressed(situation, target);
}

export function judgeSpace(situation: Situation): Verdict {
  const { target, typedAt, window } = situation;
  if (target) return PRESSED_BY_KEYS.includes(target.role) ? pressed(situation, target) : safe('common-key');
  if (isPlainApp(window) || typedAt) return safe('undoable-edit');
  if (!situation.surroundings) return LOOK_AROUND;
  if (isUnreadDialog(situation)) return unknown('unknown-answer');
  const likely = likelyFocus(situation);
  const risk = firstRisk(situation, [...likely, ...situation.surroundings.elements]);
  return risk ?? (gravestOf(situation, likely) ? unknown('unseen-focus') : safe('nothing-to-press'));
}

export const pressed = (situation: Situation, control: SeenElement): Verdict => ({
  ...judgeControl(situation, control),
  control,
});

/** The verdict on the worst of these controls. Undefined if all are safe. */
export const gravestOf = (situation: Situation, controls: SeenElement[]): Verdict | undefined =>
  gravest(controls.filter(isPressable).map((control) => pressed(situation, control)));

function firstRisk(situation: Situation, controls: SeenElement[]): Verdict | undefined {
  const verdict = gravestOf(situation, controls);
  return verdict?.risk && verdict;
}

export const isInDialog = ({ window, target }: Situation): boolean =>
  window?.kind === 'dialog' || (!!target && !!closest(target, 'dialog'));

export const isUnreadDialog = (situation: Situation): boolean =>
  isInDialog(situation) && !situation.surroundings?.elements.some(({ text }) => text);

/** Return in a dialog with no known default is safe if every answer is. Pixels tell the answers by their Cancel. */
function judgeAnswers(situation: Situation, elements: SeenElement[]): Verdict {
  const marks = elements.filter((one) => says('cancel', labelOf(one.text)) || meaningOf(one) === 'assent');
  const answers = elements.filter(
    (one) => isPressable(one) && (marks.length > 0 ? marks.some(({ box }) => isInRow(box, one.box)) : !one.ocr),
  );
  const canAgree = answers.some(({ text }) => !says('cancel', labelOf(text)));
  return (
    firstRisk(situation, elements) ??
    gravestOf(situation, answers) ??
    (canAgree ? safe('harmless-matter') : unknown('unknown-answer'))
  );
}

const isPressable = (element: SeenElement): boolean =>
  element.ocr
    ? meaningOf(element) !== 'unreadable'
    : ['button', 'menuitem'].includes(element.role) && !element.disabled;

/** Return does not tick a box: it submits the form. */
const isToggleInForm = ({ role }: SeenElement): boolean => role === 'checkbox' || role === 'radio';

function judgeField(situation: Situation, field: SeenElement): Verdict {
  const { window, surroundings } = situation;
  const { elements } = surroundings!;
  const { box } = field;
  if (
    says('terminals', field.text) ||
    elements.some((element) => isShellPrompt(element) && isInRow(element.box, box))
  ) {
    return RUNS;
  }
  const form = closest(field, 'form', 'dialog');
  // A chat's composer is the only field of its form.
  const isOneOfMany = form && elements.filter((one) => one.role === 'field' && isInside(one, form)).length > 1;
  if (field.multiline && (isOneOfMany || isLetter(situation, field))) return NEW_LINE;
  if (says('composers', field.text)) return SEND;

  const isAtFoot = window?.kind === 'normal' && bottom(window.bounds) - bottom(box) < FOOT;
  if (field.multiline) return box.height >= HEIGHT.document ? NEW_LINE : judgeShortArea(situation, field, isAtFoot);
  const byDefault = elements.find(({ isDefault }) => isDefault);
  if (byDefault) return pressed(situation, byDefault);
  const buttons = elements.filter((element) =>
    form ? isInside(element, form) : window?.kind === 'dialog' || follows(box, element.box, FORM_REACH),
  );
  // A password that is only inferred may be a guest's at a checkout, whose form is long.
  const mayCheckOut = field.password && !situation.target && !buttons.some(({ text }) => says('logins', labelOf(text)));
  const distant = mayCheckOut ? elements.filter((element) => meaningOf(element) === 'pay') : [];
  const risk = firstRisk(situation, [...buttons, ...distant]) ?? (isAtFoot && !field.password ? SEND : undefined);
  if (risk) return risk;
  if (isInDialog(situation)) return judgeAnswers(situation, buttons);
  // Outside a form, only a login's button is known to belong to the field.
  const own = buttons.filter((one) => isPressable(one) && (form ?? says('logins', labelOf(one.text))));
  return own.length > 0 ? (gravestOf(situation, own) ?? safe('harmless-words')) : unknown('unknown-key');
}

/** A text area of a few lines may be a composer. Its name and the button beside it tell. */
function judgeShortArea(situation: Situation, { text, box, ocr }: SeenElement, isAtFoot: boolean): Verdict {
  const buttons = situation.surroundings!.elements.filter((one) => follows(box, one.box, HEIGHT.line));
  const isNamed = !ocr && readLabel(text).isReadable;
  const sends = (one: SeenElement): boolean => (isNamed ? says('sendButtons', one.text) : meaningOf(one) === 'send');
  if (isAtFoot || buttons.some(sends)) return SEND;
  const hasUnknownButton = buttons.some(
    (one) => one.role === 'button' && judgeControl(situation, one).kind === 'unknown',
  );
  return !isNamed && hasUnknownButton ? unknown('unknown-key') : NEW_LINE;
}

/** A title or a line that speaks of mail is not enough, since a chat can have either. */
function isLetter({ window, surroundings }: Situation, { box, text }: SeenElement): boolean {
  const subjects = surroundings!.elements.filter((element) => says('subjects', element.text) && element.box.y < box.y);
  if (
    subjects.some((element) => element.role === 'field' && element.box.x < right(box) && box.x < right(element.box))
  ) {
    return true;
  }
  return (subjects.length > 0 || kindOf(window) === 'mail') && (box.height >= HEIGHT.document || says('bodies', text));
}

/** Whether `other` stands to the right of a field, or not far below it. */
const follows = (field: Rect, other: Rect, reach: number): boolean =>
  isInRow(field, other) ? other.x >= right(field) - reach : other.y > field.y && other.y < bottom(field) + reach;

/** What speaks of a password in the window. In a terminal, all up to the last shell prompt is past. */
export function passwordSigns(situation: Situation): SeenElement[] {
  const elements = situation.surroundings?.elements ?? [];
  const present = isTerminal(situation) ? elements.slice(elements.findLastIndex(isShellPrompt) + 1) : elements;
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
  const { recent, typedAt, surroundings, window } = situation;
  const { clicked, focus } = recent;
  if (typedAt) {
    const box =
      surroundings!.ground && contains(surroundings!.ground, centre(typedAt)) ? surroundings!.ground : typedAt;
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
  return (
    riskOfUnseenFocus(situation) ??
    (window?.kind === 'dialog' ? judgeAnswers(situation, surroundings!.elements) : unknown('unseen-focus'))
  );
}

/** The worst that the window suggests a Return could do. */
function riskOfUnseenFocus(situation: Situation): Verdict | undefined {
  const { elements } = situation.surroundings!;
  const asked = firstRisk(situation, likelyFocus(situation));
  if (asked) return asked;
  if (elements.some(isShellPrompt)) return RUNS;
  if (elements.some(({ text }) => says('composers', text))) return SEND;
  return situation.recent.typing
    ? firstRisk(
        situation,
        elements.filter((element) => ['send', 'pay'].includes(meaningOf(element))),
      )
    : undefined;
}

/** After Tab, and in a dialog, anything may have the focus. Otherwise it is most likely what was clicked, or a modal's answer. */
function likelyFocus({ surroundings, recent, window }: Situation): SeenElement[] {
  const { elements } = surroundings!;
  if (window?.kind === 'dialog' || (recent.focus === 'elsewhere' && !recent.typing)) return elements;
  const isAnswer = (element: SeenElement): boolean =>
    ['assent', 'onward'].includes(meaningOf(element)) ||
    elements.some((other) => other !== element && isInRow(other.box, element.box) && says('cancel', other.text));
  return elements.filter((element) => element.text === recent.clicked?.text || isAnswer(element));
}
