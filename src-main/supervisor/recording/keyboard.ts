// The steps that come of the keyboard's moves.
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import type { Element } from '../../surfaces/reader.ts';
import { isSameNode } from '../screen/tree.ts';
import { ticks } from './clicking.ts';
import { addEdit, nameOfField } from './entering.ts';
import { chordOf, isMoveKey, isPaste } from './keys.ts';
import { isEntering } from './late-clicks.ts';
import { isSheetCell, type Move, type MoveOf } from './log.ts';
import type { Reading } from './reading.ts';
import { editsOf, isCellEditor, isField, unseenEditAfter } from './typing.ts';
import { textShownFor } from './unseen.ts';

/** Space presses these, and Return the first two. */
const PRESSED = ['button', 'link', 'checkbox', 'radio'];

/** True if a stretch of typing began at this move, which it has then read. */
export function types(reading: Reading, move: Move): boolean {
  const { window } = move;
  if (!window || !reading.isTyping(move)) return false;
  const [log, drafts, mod] = [reading.log, reading.drafts, reading.mod];
  if (move.kind === 'key') {
    const focused = log.focusAt(move, true)?.element;
    if (isPaste(move, mod) && reading.hasCopied && !move.mayPasteSecret) return false;
    if (!isField(window, focused) && !(isPaste(move, mod) && move.mayPasteSecret)) return false;
  }
  const isPointingInFormula = (each: Move): boolean => {
    const editor = each.kind === 'click' && isSheetCell(each.at.element) ? log.focusAt(each)?.element : undefined;
    return isCellEditor(window, editor) && /^=(.*[-+*/(,;:&^<>=])?$/.test(editor!.value ?? '');
  };
  const previous = log.moves[reading.next - 1];
  const click = previous?.kind === 'click' && previous.window.id === window.id ? previous : undefined;
  const typed = reading.take(window, (each) => reading.isTyping(each) || isPointingInFormula(each));
  const [ending, following] = [reading.turnAt(reading.next), reading.turnAt(reading.next + 1)];
  const nextTyping = log.moves.slice(reading.next).find((each) => reading.isTyping(each))?.turn ?? Infinity;
  const keptUntil = log.moves.slice(reading.next).find((each) => !isEntering(each, mod))?.turn ?? Infinity;
  const last = typed.at(-1)!.turn;
  const keys = typed.map((each) => (each.kind === 'key' ? chordOf(each, mod) : undefined));
  const stretch = { window, first: move.turn, last, ending, following, nextTyping, keptUntil, keys, click };
  const edits = editsOf(stretch, log);
  const isSecret = typed.some((each) => each.kind === 'key' && each.mayPasteSecret);
  const hasText = isSecret || typed.some(({ kind }) => kind === 'character');
  // A late answer about the field that a Tab has left says nothing of where these keys went.
  const [left, tab] = [drafts.all.at(-2)?.edit, drafts.last];
  const tabs = tab?.step.action === 'key' && tab.step.key === 'tab' ? (tab.step.repeat ?? 1) : 0;
  const isUnseen =
    hasText && tabs > 0 && !!left && !left.field.multiline && edits.every(({ field }) => isSameNode(field, left.field));
  const unseen = isUnseen && unseenEditAfter(left.field, tabs, stretch, log);
  for (const edit of edits) addEdit(drafts, log, window, edit, ending, isSecret);
  if (isUnseen && drafts.last !== tab) drafts.add(tab!);
  if (unseen) addEdit(drafts, log, window, unseen, ending, isSecret);

  if (unseen || !hasText || (edits.length > 0 && !isUnseen)) return true;
  const shown = isSecret || edits.length > 0 ? undefined : textShownFor(stretch, log);
  if (shown !== undefined) {
    drafts.add({ window, step: { action: 'type', text: shown } });
    return true;
  }
  // It may have been a password, and either way its keys are not known.
  drafts.dropWhile(window, ({ step }) => step.action === 'type');
  drafts.add({ window, step: { action: 'type', text: CONCEALED } }, 'unread');
  return true;
}

export function readKey(reading: Reading, move: MoveOf<'key'>): void {
  const { window } = move;
  const drafts = reading.drafts;
  const key = chordOf(move, reading.mod);
  const element = reading.log.focusAt(move, key === 'space')?.element;
  reading.hasCopied ||= key === 'mod+c' || key === 'mod+x';
  const at = element && presses(key, element) && nameOfField(reading.log, element);
  if (at) {
    drafts.dropWhile(window, ({ step }) => step.action === 'key' && /^(shift\+)?tab$/.test(step.key));
    const before = reading.log.sightingsOf(element).findLast(({ ended }) => ended < move.turn)?.element;
    if (ticks(reading, move, { element, target: at, wasChecked: before?.checked })) return;
    return drafts.add({ window, element, step: { action: 'click', at } });
  }
  const previous = drafts.last?.window.id === window.id ? drafts.last.step : undefined;
  const isMove = isMoveKey(move, reading.mod);
  const only = isMove && !adjusts(key, reading.log.focusAt(move, true)?.element) ? 'moves' : undefined;
  const isAlike = isMove && drafts.last?.only === only;
  if (isAlike && previous?.action === 'key' && previous.key === key && (previous.repeat ?? 1) < LIMITS.keyRepeat)
    previous.repeat = (previous.repeat ?? 1) + 1;
  else
    drafts.add({
      window,
      element: element ?? drafts.last?.element,
      only,
      turn: move.turn,
      step: { action: 'key', key },
    });
}

/** An arrow changes these, where in a text it would only move the caret. */
function adjusts(key: string, element: Element | undefined): boolean {
  if (!element || !/^(left|right|(page)?(up|down))$/.test(key)) return false;
  const isSpinButton = !!element.can?.includes('setValue') && !element.readOnly;
  return ['radio', 'slider', 'tab'].includes(element.role) || (isSpinButton && /up|down/.test(key));
}

const presses = (key: string, { role }: Element): boolean =>
  key === 'space' ? PRESSED.includes(role) && role !== 'link' : key === 'return' && PRESSED.slice(0, 2).includes(role);
