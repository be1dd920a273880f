// The steps that come of the pointer's moves.
import { contains, type Point } from '../../../src-shared/geometry.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Step, Target } from '../../../src-shared/protocol/requests.ts';
import type { Remark } from '../../../src-shared/recording.ts';
import type { Window } from '../../surfaces/surface.ts';
import { isMadeUpKey } from '../locator/records.ts';
import { hasTick, isSameNode } from '../screen/tree.ts';
import { picksDate } from './choosing.ts';
import type { Draft } from './drafts.ts';
import { addEdit, nameOfField } from './entering.ts';
import { chordOf } from './keys.ts';
import { isSheetCell, valueOf, type Move, type MoveOf, type Pointed } from './log.ts';
import type { Reading } from './reading.ts';

const COPIES = /\b(copy|cut)\b|복사|잘라 ?내기|오려 ?두기/i;
/** In points from the left edge of a tree's entry: where its arrow lies. */
const ARROW_WITHIN = 40;
const USES = /^(mod\+[cx]|f2)$/;

export function readClick(reading: Reading, move: MoveOf<'click'>): void {
  const { window, button, count, modifiers } = move;
  // A name leads to the middle of a slider.
  const at = move.at.element?.role === 'slider' ? { ...move.at, target: undefined } : namedFor(reading, move.at);
  if (setsNumber(reading, move, at)) return;
  const { element } = at;
  reading.hasCopied ||= !!element && ['menuitem', 'button'].includes(element.role) && COPIES.test(element.text);
  openMenus(reading, window, at);
  if (at.hover) reading.drafts.add({ window, step: { action: 'move', at: at.hover } });
  const isPlain = button === 'left' && modifiers.length === 0;
  if (isPlain && count === 1 && (ticks(reading, move, at) || picksDate(reading, move))) return;
  const step: Step = {
    action: 'click',
    at: targetIn(window, at),
    ...(button !== 'left' && { button }),
    ...(count > 1 && { count }),
  };
  const focus = reading.log.foci.findLast((each) => each.window.id === window.id && each.ended < move.turn)?.element;
  const hadFocus = !!focus && !!element && isSameNode(focus, element);
  const byPosition = isDrawn(at) ? { ...step, at: inWindow(window, at.point) } : undefined;
  const isAmongWords = !!element?.multiline && valueOf(element).trim() !== '';
  const caret = isAmongWords ? { byPosition: { ...step, at: inWindow(window, at.point) }, words: at.words } : undefined;
  const only = isPlain && (element?.role === 'field' || isSheetCell(element)) ? 'moves' : undefined;
  holding(reading, move, () =>
    reading.drafts.add({ window, step, element, only, byPosition, caret, hadFocus, turn: move.turn }, ...remarksOn(at)),
  );
  if (isPlain && count === 1 && isOnArrow(at))
    reading.drafts.add({ window, step: { action: 'key', key: element!.role === 'cell' ? 'shift+right' : 'right' } });
}

/** A name leads to the middle of a tree's entry, which only selects it. A key then unfolds it. */
const isOnArrow = ({ element, point, target }: Pointed): boolean =>
  !!target &&
  element?.expanded === false &&
  ['option', 'cell'].includes(element.role) &&
  point.x < element.box.x + Math.min(ARROW_WITHIN, element.box.width / 3);

/** What a cell says is no name for it if that is a number, or is about to be copied or changed. */
function namedFor(reading: Reading, at: Pointed): Pointed {
  const next = reading.log.moves[reading.next];
  const isUsed = !!next && (reading.isTyping(next) || (next.kind === 'key' && USES.test(chordOf(next, reading.mod))));
  const isName = !!at.target && /\p{L}/u.test(at.target.text) && !isMadeUpKey(at.target.text) && !at.target.near;
  const isField = at.element?.role === 'field' || at.element?.role === 'select';
  return at.byColumn && (!isName || (isUsed && !isField)) ? { ...at, target: at.byColumn } : at;
}

/** A checkbox is recorded by the state that it was left in, so that a play leaves it so whatever it finds. */
export function ticks(
  reading: Reading,
  move: MoveOf<'click' | 'key'>,
  at: Pick<Pointed, 'element' | 'target' | 'wasChecked' | 'isDoubtful'>,
): boolean {
  const [{ window }, { element, target }, drafts] = [move, at, reading.drafts];
  if (!hasTick(element) || element?.checked === undefined || !target) return false;
  // The window may not have shown the last click's effect by the time of this one.
  const [last] = drafts.dropWhile(
    window,
    (draft) => draft.step.action === 'fill' && draft.element?.ref === element.ref,
  );
  const was = last?.step.action === 'fill' ? last.step.text === 'true' : at.wasChecked;
  const after = reading.log.sightingsAfter(move, element).at(-1)?.element;
  const isChecked = was === undefined ? (after?.checked ?? !element.checked) : !was;
  const earlier = reading.log.sightingsOf(element).findLast(({ ended }) => ended < move.turn)?.element;
  const isKnown = was !== undefined || (!!after && earlier?.checked === !isChecked);
  const remarks: Remark[] = !isKnown || at.isDoubtful ? ['late'] : [];
  drafts.add({ window, element, step: { action: 'fill', at: target, text: String(isChecked) } }, ...remarks);
  return true;
}

export function readDrag(reading: Reading, move: MoveOf<'drag'>): void {
  const { window, at, turn } = move;
  // What is dragged may have come along, and hides where it is dropped.
  const hasCome =
    at.element &&
    move.to.element &&
    isSameNode(at.element, move.to.element) &&
    !contains(at.element.box, move.to.point);
  const to = hasCome && at.element!.role !== 'field' ? { point: move.to.point, inPopup: false, menus: [] } : move.to;
  if (setsNumber(reading, move, at)) return;
  if (to.inPopup && !at.inPopup) {
    // A menu can be opened by the press, and its item chosen by the release.
    const click = { kind: 'click', window, turn, button: 'left', count: 1, modifiers: [] } satisfies Partial<Move>;
    reading.log.moves.splice(reading.next, 0, { ...click, at, button: move.button }, { ...click, at: to });
    return;
  }
  const isInField = at.element?.role === 'field' && (!to.element || isSameNode(at.element, to.element));
  const isWithin = isInField || (at.element && to.element && isSameNode(at.element, to.element));
  const [from, end] = isWithin
    ? [
        { ...at, target: undefined },
        { ...to, target: undefined },
      ]
    : [at, to];
  const step: Step = { action: 'drag', at: targetIn(window, from), to: targetIn(window, end) };
  const byPosition = [at, to].some(isDrawn)
    ? { ...step, at: inWindow(window, at.point), to: inWindow(window, to.point) }
    : undefined;
  const draft = { window, step, byPosition, element: at.element, only: isInField ? ('moves' as const) : undefined };
  holding(reading, move, () => reading.drafts.add(draft, ...remarksOn(from, end)));
}

/** The pointer sets a slider, or a number by the arrows beside it. */
function setsNumber(reading: Reading, { window, turn }: MoveOf<'click' | 'drag'>, { element }: Pointed): boolean {
  if (!element || (element.role !== 'slider' && !element.can?.includes('setValue'))) return false;
  const seen = reading.log
    .sightingsOf(element)
    .findLast(({ ended }) => ended >= turn && ended < reading.turnAt(reading.next));
  const value = seen && valueOf(seen.element);
  if (!value || value === valueOf(element) || !nameOfField(reading.log, element)) return false;
  const edit = { field: element, value, isUnsure: false, isCell: false };
  addEdit(reading.drafts, reading.log, window, edit, reading.turnAt(reading.next), false);
  return true;
}

/** A menu also opens when the pointer merely rests on it, and a recipe has to click it. */
function openMenus(reading: Reading, window: Window, { menus }: Pointed): void {
  const drafts = reading.drafts;
  const isMenu = ({ step, element }: Draft): boolean =>
    step.action === 'click' && (element?.role === 'menu' || (element?.role === 'menuitem' && !!element.hasPopup));
  if (menus.length === 0) return;
  const wasClicked = drafts.dropWhile(window, isMenu);
  const hasBar = menus.some(({ inPopup }) => !inPopup);
  // A button that opened the first menu is not always marked as open.
  const [first] = wasClicked;
  const isListed = menus.some(({ target }) => target.text === first?.element?.text);
  if (first && !hasBar && !isListed) drafts.add(first, ...first.remarks);
  for (const { target, inPopup } of menus)
    if (inPopup || first) drafts.add({ window, step: { action: 'click', at: target } });
}

function holding(reading: Reading, { window, modifiers }: MoveOf<'click' | 'drag'>, add: () => void): void {
  const keys = modifiers.map((held) => (held === reading.mod ? 'mod' : held));
  for (const key of keys) reading.drafts.add({ window, step: { action: 'keydown', key } });
  add();
  for (const key of keys) reading.drafts.add({ window, step: { action: 'keyup', key } });
}

export function readScroll(reading: Reading, { window, point, direction }: MoveOf<'wheel'>): void {
  const more = reading.take(window, (move) => move.kind === 'wheel' && move.direction === direction);
  const amount = Math.min(more.length + 1, LIMITS.scrollNotches);
  reading.drafts.add({
    window,
    only: 'scrolls',
    step: { action: 'scroll', direction, amount, at: inWindow(window, point) },
  });
}

const isDrawn = ({ element, target }: Pointed): boolean => !!element && !!target && 'ocr' in element;

const inWindow = ({ bounds }: Window, { x, y }: Point): Target => [Math.round(x - bounds.x), Math.round(y - bounds.y)];

const targetIn = (window: Window, { target, point }: Pointed): Target => target ?? inWindow(window, point);

const remarksOn = (...places: Pointed[]): Remark[] => [
  ...(places.every(({ target }) => target) ? [] : (['position'] as const)),
  ...(places.some(({ target }) => target?.nth && !target.picks) ? (['order'] as const) : []),
  ...(places.some(({ isDoubtful }) => isDoubtful) ? (['late'] as const) : []),
];
