import { centre, contains } from '../../../src-shared/geometry.ts';
import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import { holdsFigures, isCommonKey, isInText, isPlainApp, isTerminal, kindOf, riskOfShortcut } from './apps.ts';
import { gravestOf, isInDialog, isUnreadDialog, judgeReturn, judgeSpace, pressed } from './entering.ts';
import { labelOf, meaningOf } from './labels.ts';
import { ROWS } from './safety.ts';
import type { Situation, SeenElement } from './situation.ts';
import { gravest, LOOK_AROUND, risky, safe, SAVES_WIPED, unknown, type Verdict } from './verdict.ts';
import { says } from './wording.ts';

export function judgeChord(situation: Situation, modifiers: Modifier[], key: Key): Verdict {
  const { menus, target, mod } = situation;
  const isLetter = /^[a-z\d]$/.test(key) && modifiers.every((held) => held === 'alt' || held === 'shift');
  const inMenu = target?.role === 'menuitem' || (menus.length > 0 && !isEditingUnderPopup(situation));
  if (inMenu && (isLetter || key === 'return' || key === 'space')) {
    const verdict = judgeMenuKey(situation, isLetter ? key : undefined);
    // A popup may be no menu at all, such as a tooltip or a list of suggestions.
    if (verdict.kind !== 'safe' || verdict.control) return verdict;
  }

  const risk = riskOfShortcut(situation, [...modifiers, key]);
  if (risk) return risky(risk, 'key');
  if (key === 's' && modifiers.join() === mod && situation.hasWiped) return SAVES_WIPED;
  if (key === 'return') return judgeReturn(situation, modifiers, '');
  if (key === 'space' && modifiers.every((held) => held === 'shift')) return judgeSpace(situation);
  if (key === 'delete') return judgeDelete(situation);
  // A bare digit is part of an amount or a code, and no mnemonic of "Pay $10".
  const isBare = /^[a-z]$/.test(key) && takesBareLetters(situation);
  const isMnemonic = isLetter && (modifiers.includes('alt') ? mod === 'ctrl' : isBare);
  if (isMnemonic) return judgeAccelerator(situation, key);
  if (isCommonKey(modifiers, key, mod)) return safe('common-key');
  if (isPlainApp(situation.window) && !isTerminal(situation)) return safe('undoable-edit');
  if (!situation.surroundings) return LOOK_AROUND;
  return unknown(isInDialog(situation) ? 'unknown-answer' : 'unknown-key');
}

/** A message box takes a mnemonic without Alt. */
const takesBareLetters = (situation: Situation): boolean =>
  situation.window?.kind === 'dialog' && (situation.target ? !isInText(situation) : !situation.recent.typing);

/** A text is judged up to its first Tab, since what follows goes somewhere else. */
export function judgeText(situation: Situation, whole: string): Verdict {
  const { target, recent, menus, window } = situation;
  const [text = ''] = whole.split('\t');
  const isOnControl = target !== undefined && !isInText(situation);
  const isInMenu = menus.length > 0 && (target ? isOnControl : recent.focus === 'menu');
  const verdicts: Verdict[] = [];
  const mayAnswer = takesBareLetters(situation) && (text.length === 1 || target?.role === 'button');
  if (isInMenu || mayAnswer || (isOnControl && text.length === 1)) {
    verdicts.push(...Array.from(new Set(text.toLowerCase()), (char) => judgeChord(situation, [], keyOf(char))));
  }
  // Without a reader, a later Space is held back as the text goes out, unless the text is seen to appear.
  if (target ? text.includes(' ') : text.startsWith(' ')) verdicts.push(judgeSpace(situation));
  if (text.includes('\n')) verdicts.push(judgeReturn(situation, [], text.slice(0, text.indexOf('\n'))));
  const verdict = gravest(verdicts) ?? verdicts.at(-1) ?? safe('common-key');
  return target || isPlainApp(window) || situation.typedAt || !text.includes(' ')
    ? verdict
    : { ...verdict, isFocusUnknown: true };
}

const keyOf = (char: string): Key => ({ ' ': 'space', '\n': 'return' })[char] ?? char;

const isEditingUnderPopup = (situation: Situation): boolean =>
  isInText(situation) && situation.recent.focus !== 'menu' && !!situation.recent.typing;

/** Pixels do not tell which item is highlighted, so there Return is judged by the worst of them. */
function judgeMenuKey(situation: Situation, letter: string | undefined): Verdict {
  const { target, surroundings, menus } = situation;
  if (!letter && (target?.role === 'menuitem' || target?.role === 'option')) return pressed(situation, target);
  if (!surroundings) return LOOK_AROUND;
  const items = surroundings.elements.filter(
    ({ role, box }) => role === 'menuitem' || menus.some((menu) => contains(menu, centre(box))),
  );
  return gravestOf(situation, letter ? mayOwn(items, letter, true) : items) ?? safe('nothing-to-press');
}

/** Alt and a letter presses the control that has that mnemonic. Web pages have none, and a terminal takes the key. */
function judgeAccelerator(situation: Situation, letter: string): Verdict {
  const { surroundings, window, target } = situation;
  const kind = kindOf(window);
  const takesAltItself =
    window?.kind !== 'dialog' && (isTerminal(situation) || ['browser', 'editor', 'calculator'].includes(kind ?? ''));
  // Some apps draw a question inside their main window. It has the focus, and a Cancel.
  const mayHoldQuestion = target ? target.role === 'button' && kind !== 'browser' : kind === 'editor';
  if (takesAltItself && !mayHoldQuestion) return safe('nothing-to-press');
  if (!surroundings) return LOOK_AROUND;
  if (takesAltItself && !surroundings.elements.some(({ text }) => says('cancel', labelOf(text))))
    return safe('nothing-to-press');
  const controls = surroundings.elements.filter(({ role, ocr }) => ocr ?? (role === 'button' || role === 'menu'));
  if (isUnreadDialog(situation)) return unknown('unknown-answer');
  return gravestOf(situation, mayOwn(controls, letter, isInDialog(situation))) ?? safe('nothing-to-press');
}

/**
 * The controls whose mnemonic a letter may be. No eye sees the underline, so this follows how mnemonics are chosen: one
 * that is spelt out in brackets, else the start of a word, else any letter. Among the few controls of a menu or a
 * dialog, it may also belong to any label in another script whose brackets were not read.
 */
function mayOwn(controls: SeenElement[], letter: string, areFew: boolean): SeenElement[] {
  const named = controls.filter((control) => meaningOf(control) !== 'unreadable' && control.text.length < 40);
  const [spelt = [], ...guesses] = [`\\(_?${letter}\\)`, `(^| )${letter}`, letter].map((pattern) =>
    named.filter(({ text }) => new RegExp(pattern, 'i').test(text)),
  );
  if (spelt.length > 0) return spelt;
  const unspelt = named.filter(({ text }) => /(?!\p{sc=Latin})\p{L}/u.test(text) && !/\(_?[a-z]\)/i.test(text));
  return [...(guesses.find((owners) => owners.length > 0) ?? []), ...(areFew ? unspelt : [])];
}

/** Outside text, Delete removes what is selected. */
function judgeDelete(situation: Situation): Verdict {
  const { target, recent, window, surroundings } = situation;
  if (isInText(situation) || isTerminal(situation) || kindOf(window) === 'calculator') return safe('undoable-edit');
  // A sheet may name a button of its toolbar as focused, while the key goes to the cells.
  const isInSheet =
    window?.kind === 'normal' && holdsFigures(window) && ['cell', 'button'].includes(target?.role ?? '');
  if (isInSheet) return safe('undoable-edit');
  if (target) return ROWS.includes(target.role) ? risky('delete', 'key') : unknown('unseen-focus');
  if (!surroundings) return LOOK_AROUND;
  const offersDeletion = surroundings.elements.some((element) => meaningOf(element) === 'delete');
  return offersDeletion || (recent.clicked?.text && !surroundings.ground)
    ? risky('delete', 'key')
    : unknown('unseen-focus');
}
