// A click that no reading of its own moment tells of is settled after Stop, by what was seen earlier and afterwards.
import { bottom, contains, right } from '../../../src-shared/geometry.ts';
import type { Modifier } from '../../../src-shared/protocol/keys.ts';
import { isSameNode } from '../screen/tree.ts';
import { isHiddenInput } from '../verify/read-back.ts';
import { targetOf } from './field-names.ts';
import { chordOf, isTypingKey } from './keys.ts';
import { holdsValue, isSheetCell, type Log, type Move, type MoveOf, type Pointed } from './log.ts';

/** It only enters a value or goes on to the next, which seldom moves a control and never sends a form. */
export function isEntering(move: Move, mod: Modifier): boolean {
  if (move.kind === 'key') return isTypingKey(move, mod) || /^(shift\+)?tab$/.test(chordOf(move, mod));
  if (move.kind !== 'click') return move.kind === 'character';
  const { element, inPopup } = move.at;
  // The other buttons may paste.
  if (move.button !== 'left') return false;
  return element ? holdsValue(element) || element.role === 'option' : inPopup;
}

export function settleLateClicks(log: Log, mod: Modifier): void {
  for (const move of log.moves)
    if (move.kind === 'click')
      move.at = {
        ...move.at,
        ...(byEffect(move, log) ?? byPressedFocus(move, log) ?? byEarlier(move, log, mod) ?? byFocus(move, log)),
      };
}

/** In points: how far the box that a field is drawn in may reach beyond it. */
const PADDING = 10;

type Click = MoveOf<'click'>;

/** What lay there afterwards was clicked, if the click has had the effect that it would have on that. */
function byEffect({ turn, at: { afterwards } }: Click, log: Log): Partial<Pointed> | undefined {
  if (!afterwards) return undefined;
  const { element, target, ended } = afterwards;
  const next = log.moves.find((move) => move.turn > turn && move.kind !== 'character')?.turn ?? Infinity;
  const tookFocus = log.foci.some(
    (focus) => focus.ended > turn && focus.ended < next && focus.element?.ref === element.ref,
  );
  // Neither a click nor a character moves a sheet's cells.
  if (isSheetCell(element) ? ended >= next : !(holdsValue(element) && tookFocus)) return undefined;
  // The click may also have put that control in the place of a button.
  const wasThere = isSheetCell(element) || log.sightingsOf(element).some((seen) => seen.ended < turn);
  return { element, target, isDoubtful: !wasThere };
}

/** A control takes the focus as it is pressed. So one that has it first after the press, and lies there, was most likely hit. */
function byPressedFocus({ turn, at, button }: Click, log: Log): Partial<Pointed> | undefined {
  if (button !== 'left' || !(at.isDoubtful || (at.element && 'ocr' in at.element))) return undefined;
  const { element, began = Infinity } = log.foci.find(({ ended }) => ended > turn) ?? {};
  const isThere = element?.visible && began <= turn && element.role !== 'field' && contains(element.visible, at.point);
  if (!isThere || (at.element && isSameNode(at.element, element))) return undefined;
  const isSeen = at.afterwards && isSameNode(at.afterwards.element, element);
  // Only the rest of its table tells whether a cell holds a password.
  const target = isSeen ? at.afterwards!.target : element.cell ? undefined : targetOf([element], element);
  return target && { element, target, isDoubtful: true, byColumn: undefined };
}

/** What lay there earlier most likely still did, if the person has only entered values since. */
function byEarlier({ turn, at: { earlier } }: Click, log: Log, mod: Modifier): Partial<Pointed> | undefined {
  // A reading that began with a button down has not seen what its release did.
  const last = earlier && log.moves.findLast((move) => move.turn < turn && !isEntering(move, mod));
  if (!earlier || (last && earlier.began < (last.kind === 'key' ? last.turn : last.turn + 1))) return undefined;
  return { element: earlier.element, target: earlier.target, isDoubtful: true };
}

/** A click on the blank part of an editor, or of a box for tags, meets no control and yet gives a field the focus. */
function byFocus({ turn, at, button }: Click, log: Log): Partial<Pointed> | undefined {
  const next = log.moves.find((move) => move.turn > turn)?.turn ?? Infinity;
  const { element } = log.foci.findLast(({ ended }) => ended > turn && ended < next) ?? {};
  if (element?.role !== 'field' || button !== 'left') return undefined;
  // An editor that draws its own text may pass for a button, which that text names.
  if (isHiddenInput(element))
    return at.element?.role === 'button' && contains(at.element.box, element.box) ? { target: undefined } : undefined;
  const { box, multiline } = element;
  const { x, y } = at.point;
  const isInReach = x >= box.x && y >= box.y - PADDING && (multiline ? x < right(box) : y < bottom(box) + PADDING);
  const target = element.text === '' && !multiline ? undefined : log.names.get(element.ref ?? '')?.target;
  const isUnnamed = at.element ? 'ocr' in at.element : !at.afterwards;
  return isUnnamed && target && isInReach ? { element, target, words: { place: 'below' } } : undefined;
}
