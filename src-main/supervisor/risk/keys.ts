import { centre, contains } from '../../../src-shared/geometry.ts';
import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import { isInText, isPlainApp, isTerminal, kindOf, riskOfShortcut } from './apps.ts';
import { firstRisk, judgeReturn, judgeSpace, pressed } from './entering.ts';
import { labelOf, meaningOf } from './labels.ts';
import { HARMLESS, LOOK_AROUND, SAVES_WIPED, type Situation, type SeenElement, type Verdict } from './situation.ts';
import { says } from './wording.ts';

const ROWS = ['cell', 'option'];

export function judgeChord(situation: Situation, modifiers: Modifier[], key: Key): Verdict {
  const { menus, target, mod } = situation;
  const isLetter = /^[a-z\d]$/.test(key) && modifiers.every((held) => held === 'alt' || held === 'shift');
  const inMenu = target?.role === 'menuitem' || (menus.length > 0 && !isEditingUnderPopup(situation));
  if (inMenu && (isLetter || key === 'return' || key === 'space')) {
    const verdict = judgeMenuKey(situation, isLetter ? key : undefined);
    // A popup may be no menu at all, such as a tooltip or a list of suggestions.
    if (verdict.risk || verdict.needsSurroundings || verdict.control) return verdict;
  }

  const risk = riskOfShortcut(situation, [...modifiers, key]);
  if (risk) return { risk };
  if (key === 's' && modifiers.join() === mod && situation.hasWiped) return SAVES_WIPED;
  if (key === 'return') return judgeReturn(situation, modifiers, '');
  if (key === 'space') return modifiers.length === 0 ? judgeSpace(situation) : HARMLESS;
  if (key === 'delete') return judgeDelete(situation);
  // A bare digit is part of an amount or a code, and no mnemonic of "Pay $10".
  const isBare = /^[a-z]$/.test(key) && takesBareLetters(situation);
  const isMnemonic = isLetter && (modifiers.includes('alt') ? mod === 'ctrl' : isBare);
  return isMnemonic ? judgeAccelerator(situation, key) : HARMLESS;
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
  const verdict =
    verdicts.find(({ risk, needsSurroundings }) => risk ?? needsSurroundings) ?? verdicts.at(-1) ?? HARMLESS;
  return target || isPlainApp(window) || situation.typedAt || !text.includes(' ')
    ? verdict
    : { ...verdict, isFocusUnknown: true };
}

const keyOf = (char: string): Key => ({ ' ': 'space', '\n': 'return' })[char] ?? char;

const isEditingUnderPopup = (situation: Situation): boolean =>
  isInText(situation) && situation.recent.focus !== 'menu' && !!situation.recent.typing;

/** Pixels do not tell which item is highlighted, so there Return is judged by the worst of them. */
function judgeMenuKey(situation: Situation, letter: string | undefined): Verdict {
  const { target, around, menus } = situation;
  if (!letter && (target?.role === 'menuitem' || target?.role === 'option')) return pressed(situation, target);
  if (!around) return LOOK_AROUND;
  const items = around.things.filter(
    ({ role, box }) => role === 'menuitem' || menus.some((menu) => contains(menu, centre(box))),
  );
  return firstRisk(situation, letter ? mayOwn(items, letter) : items) ?? HARMLESS;
}

/** Alt and a letter presses the control that has that mnemonic. Web pages have none, and a terminal takes the key. */
function judgeAccelerator(situation: Situation, letter: string): Verdict {
  const { around, window, target } = situation;
  const kind = kindOf(window);
  const takesAltItself =
    window?.kind !== 'dialog' && (isTerminal(situation) || ['browser', 'editor', 'calculator'].includes(kind ?? ''));
  // Some apps draw a question inside their main window. It has the focus, and a Cancel.
  const mayHoldQuestion = target ? target.role === 'button' && kind !== 'browser' : kind === 'editor';
  if (takesAltItself && !mayHoldQuestion) return HARMLESS;
  if (!around) return LOOK_AROUND;
  if (takesAltItself && !around.things.some(({ text }) => says('cancel', labelOf(text)))) return HARMLESS;
  const controls = around.things.filter(({ role, ocr }) => ocr ?? (role === 'button' || role === 'menu'));
  return firstRisk(situation, mayOwn(controls, letter)) ?? HARMLESS;
}

/**
 * The controls whose mnemonic a letter may be. No eye sees the underline, so this follows how mnemonics are chosen: one
 * that is spelt out in brackets, else the start of a word, else any letter.
 */
function mayOwn(controls: SeenElement[], letter: string): SeenElement[] {
  const named = controls.filter((control) => meaningOf(control) !== 'unreadable' && control.text.length < 40);
  return (
    [`\\(_?${letter}\\)`, `(^| )${letter}`, letter]
      .map((pattern) => named.filter(({ text }) => new RegExp(pattern, 'i').test(text)))
      .find((owners) => owners.length > 0) ?? []
  );
}

/** Outside text, Delete removes what is selected. */
function judgeDelete(situation: Situation): Verdict {
  const { target, recent, window, around } = situation;
  if (isInText(situation) || isTerminal(situation) || kindOf(window) === 'calculator') return HARMLESS;
  if (target) return ROWS.includes(target.role) ? { risk: 'delete' } : { unsure: true };
  if (!around) return LOOK_AROUND;
  const offersDeletion = around.things.some((thing) => meaningOf(thing) === 'delete');
  return offersDeletion || (recent.clicked?.text && !around.ground) ? { risk: 'delete' } : { unsure: true };
}
