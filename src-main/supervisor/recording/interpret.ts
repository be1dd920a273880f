// Reads a log as the steps that the person meant: controls and final values, and no key that only led to one.
import type { Modifier } from '../../../src-shared/protocol/keys.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { WindowName } from '../../../src-shared/protocol/results.ts';
import type { Shown, ShownStep } from '../../../src-shared/recording.ts';
import { CONCEALED } from '../../../src-shared/redact.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { isSameNode } from '../screen/tree.ts';
import { withCaretPlaces } from './caret.ts';
import { chooses } from './choosing.ts';
import { readClick, readDrag, readScroll, ticks } from './clicking.ts';
import type { Draft, Drafts } from './drafts.ts';
import { addEdit, addedTo, nameOfField } from './entering.ts';
import { stepsOfInsertion } from './insertion.ts';
import { chordOf, isMoveKey, isPaste, toEndOfText } from './keys.ts';
import { isEntering } from './late-clicks.ts';
import { withListedCells } from './listed-cells.ts';
import { isSheetCell, type Log, type Move, type MoveOf } from './log.ts';
import { withNewRows } from './new-rows.ts';
import { Reading } from './reading.ts';
import { withoutSecrets } from './secrets.ts';
import { editsOf, isCellEditor, isField, unseenEditAfter } from './typing.ts';
import { textShownFor } from './unseen.ts';

/** Space presses these, and Return the first two. */
const PRESSED = ['button', 'link', 'checkbox', 'radio'];

const PAUSE: Step = { action: 'wait', ms: 1_000 };

export interface Interpreted extends Pick<Shown, 'steps' | 'remarks'> {
  /** Takes the recording's secrets out of a text. */
  conceal(this: void, text: string): string;
}

export function interpret(log: Log, mod: Modifier, nameOf: (window: Window) => WindowName): Interpreted {
  const drafts = readMoves(new Reading(log, mod));
  const apps = new Set(log.apps);
  const placed = withListedCells(withNewRows(withCaretPlaces(drafts.all, mod), log), log);
  const { kept, conceal } = withoutSecrets(placed, log);
  const steps = kept.flatMap((draft, place): ShownStep[] => {
    const { window, step, remarks, newRow } = draft;
    const name = draft.element?.role === 'field' ? draft.element.text : '';
    // A document bears the name of its file, which says nothing of what is typed there.
    const label =
      window.title.startsWith(name.split(' - ')[0]!) && draft.element?.multiline ? undefined : name || undefined;
    const [at, to] = ['at' in step && step.at, 'to' in step && step.to].map((target) =>
      Array.isArray(target) ? { x: target[0], y: target[1] } : undefined,
    );
    const spot = { window: nameOf(window), inDialog: window.kind === 'dialog', label, at, to };
    const opening: ShownStep[] =
      apps.has(window.app) || window.app === '' ? [] : [{ step: { action: 'open', app: window.app }, remarks: [] }];
    apps.add(window.app);
    return [
      ...opening,
      ...(mayRace(draft, kept[place - 1]) ? [{ step: PAUSE, spot, remarks: [] }] : []),
      ...stepsOf(draft, mod).map((each, index) => ({
        step: each,
        spot,
        newRow,
        remarks: index === 0 ? remarks : [],
      })),
    ];
  });
  return { steps, remarks: drafts.remarks, conceal };
}

/**
 * An app goes on working after its dialog has closed, or a folder has been opened, and drops the keys that come meanwhile.
 * A target would be waited for, but a key has none.
 */
function mayRace({ step, window }: Draft, previous: Draft | undefined): boolean {
  if (step.action !== 'key' || !previous || previous.window.pid !== window.pid) return false;
  const hasOpened = previous.step.action === 'click' && previous.step.count === 2 && !isSheetCell(previous.element);
  const isEntry = previous.element && ['cell', 'option', 'image'].includes(previous.element.role);
  return (
    (previous.window.kind === 'dialog' && window.kind === 'normal') ||
    (hasOpened && (!!isEntry || !!previous.byPosition))
  );
}

function stepsOf({ step, edit, goesOn, isContinued }: Draft, mod: Modifier): Step[] {
  if (step.action !== 'fill') return [step];
  if (edit?.isWithin) return stepsOfInsertion(edit.insertion!);
  const [text, toEnd] = [edit && addedTo(edit), toEndOfText(mod)];
  if (!text) return isContinued ? [step, toEnd] : [step];
  // Any move of the caret would undo a style that was chosen for the next words.
  if (goesOn) return [{ action: 'type', text }];
  return [...(step.at ? [{ action: 'click', at: step.at } as const] : []), toEnd, { action: 'type', text }];
}

function readMoves(reading: Reading): Drafts {
  const { moves } = reading.log;
  while (reading.next < moves.length) {
    const move = moves[reading.next]!;
    if (chooses(reading, move) || types(reading, move)) continue;
    reading.next++;
    if (move.kind === 'click') readClick(reading, move);
    else if (move.kind === 'drag') readDrag(reading, move);
    else if (move.kind === 'wheel') readScroll(reading, move);
    else if (move.kind === 'key') readKey(reading, move);
    else if (move.kind === 'switch') reading.drafts.noteSwitch();
    else if (move.kind !== 'character') reading.drafts.remark(move.kind);
  }
  const { last } = reading.drafts;
  if (last)
    reading.drafts.dropWhile(last.window, ({ only, step }) => only === 'scrolls' || (!!only && step.action === 'key'));
  return reading.drafts;
}

function types(reading: Reading, move: Move): boolean {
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

function readKey(reading: Reading, move: MoveOf<'key'>): void {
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
