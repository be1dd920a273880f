// Reads a log as the steps that the person meant: controls and final values, and no key that only led to one.
import type { Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Step } from '../../../src-shared/protocol/requests.ts';
import type { WindowName } from '../../../src-shared/protocol/results.ts';
import type { Shown, ShownStep } from '../../../src-shared/recording.ts';
import type { Window } from '../../surfaces/surface.ts';
import { withCaretPlaces } from './caret.ts';
import { chooses } from './choosing.ts';
import { readClick, readDrag, readScroll } from './clicking.ts';
import type { Draft, Drafts } from './drafts.ts';
import { addedTo } from './entering.ts';
import { stepsOfInsertion } from './insertion.ts';
import { readKey, types } from './keyboard.ts';
import { toEndOfText } from './keys.ts';
import { withListedCells } from './listed-cells.ts';
import { isSheetCell, type Log } from './log.ts';
import { withNewRows } from './new-rows.ts';
import { Reading } from './reading.ts';
import { withoutSecrets } from './secrets.ts';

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
    const label = draft.element?.role === 'field' ? draft.element.text || undefined : undefined;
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
