// A fill presses nothing. What it can do is replace a document, or paste line breaks where they run or send.
import { closest } from '../screen/tree.ts';
import { isHiddenInput } from '../verify/read-back.ts';
import { isInSearch, isOnSheet, isPlainApp, isTerminal, kindOf, riskOfShortcut } from './apps.ts';
import { DOCUMENT_HEIGHT } from './documents.ts';
import { isShellPrompt } from './entering.ts';
import type { Operation, Situation } from './situation.ts';
import { LOOK_AROUND, needsSurroundings, risky, safe, unknown, type Verdict } from './verdict.ts';
import { says } from './wording.ts';

type Fill = Operation & { kind: 'fill' };

const REPLACES_DOCUMENT: Verdict = { ...risky('overwrite', 'wiped'), replacesDocument: true };
/** A field that holds more than this is a document, wherever it stands and however little of it shows. */
const MOST = { lines: 8, characters: 600 };
/** In points: the most that one line of a field is high. */
const LINE_HEIGHT = 44;

export function judgeFill(situation: Situation, fill: Fill): Verdict {
  const { target, window } = situation;
  if (isTerminal(situation)) return risky('other', 'key');
  if (target?.role === 'slider') return says('sliders', target.text) ? risky('other', 'gesture') : safe('movement');
  if (isOnSheet(window, target)) return situation.replacesCells ? risky('overwrite', 'wiped') : safe('undoable-edit');
  const erases = !target && fill.text === '' && riskOfShortcut(situation, ['backspace']);
  if (erases) return risky(erases, 'key');
  const ofLines = fill.text.includes('\n') && (!target || isHiddenInput(target)) ? judgeLines(situation) : undefined;
  if (ofLines && (ofLines.risk ?? needsSurroundings(ofLines))) return ofLines;
  return replacesDocument(situation, fill) ? REPLACES_DOCUMENT : (ofLines ?? safe('undoable-edit'));
}

/** Line breaks that are pasted where no reader shows a text. Undefined if they only start lines. */
function judgeLines(situation: Situation): Verdict | undefined {
  const { window, target, surroundings } = situation;
  if (isPlainApp(window)) return undefined;
  if (kindOf(window) === 'chat') return risky('send', 'key');
  if (!surroundings) return LOOK_AROUND;
  if (surroundings.elements.some(isShellPrompt)) return risky('other', 'key');
  const isTextArea = target ? situation.holdsOwnText : (surroundings.ground?.height ?? 0) > LINE_HEIGHT;
  return isTextArea ? undefined : unknown('unseen-focus');
}

/** Whether the focus is in a document that has content which is not the task's own, or may have. */
function replacesDocument(situation: Situation, { selected }: Fill): boolean {
  const { target, window, recent, holdsOwnText } = situation;
  if (holdsOwnText || isInSearch(situation)) return false;
  if (target) {
    const { multiline, form, value, box } = target;
    if (!multiline) return false;
    if (isHiddenInput(target) || value === undefined) return true;
    if (value.trim() === '') return false;
    const isInForm = window?.kind === 'dialog' || !!form || !!closest(target, 'form', 'dialog');
    const isLong = value.split('\n').length > MOST.lines || value.length > MOST.characters;
    return isLong || (!isInForm && box.height >= DOCUMENT_HEIGHT);
  }
  if (window?.kind === 'dialog') return false;
  // Select All lights up nothing in an empty text, and also where all was selected before.
  if (selected === 'nothing')
    return !recent.clicked || says('selectsAll', recent.clicked.text) || recent.selections !== 1;
  return !selected || kindOf(window) === 'editor' || selected.height >= DOCUMENT_HEIGHT;
}
