import { centre } from '../../../src-shared/geometry.ts';
import { meaningOf } from './labels.ts';
import type { Situation, Swipe } from './situation.ts';
import { LOOK_AROUND, risky, type Verdict } from './verdict.ts';

/** In points. A row acts on a swipe across half its width, and the narrowest lists are 320 wide. */
const FULL_SWIPE = 150;
/** In points from a finger: where the words of the row under it may stand. */
const ROW_REACH = 44;
/** In points. A swipe that starts this near to the left edge goes back. */
const EDGE = 20;

/** A row stays where the last swipe has left it, and the next goes on from there. */
export function swipedSoFar({ swipe, recent: { swiped } }: Situation): Swipe | undefined {
  const goesOn = swipe && swiped && Math.abs(swiped.from.y - swipe.from.y) <= ROW_REACH;
  return goesOn && swiped.across * swipe.across > 0 ? { ...swipe, across: swiped.across + swipe.across } : swipe;
}

/**
 * On iOS a full swipe carries out a row's first action, which to the left is mostly Delete. Pixels do not tell a row from
 * a carousel, so any line of words counts as one. Undefined where the swipe itself does no harm.
 */
export function judgeSwipe(situation: Situation): Verdict | undefined {
  const swipe = swipedSoFar(situation);
  if (!swipe || (swipe.from.x <= EDGE && swipe.across > 0 && situation.operation.kind !== 'scroll')) return undefined;
  if (!situation.surroundings) return LOOK_AROUND;
  const row = situation.surroundings.elements.filter(
    ({ text, box }) => text !== '' && Math.abs(centre(box).y - swipe.from.y) <= ROW_REACH,
  );
  const isOpen = swipe.across < 0 && row.some((element) => meaningOf(element) === 'delete');
  if (!isOpen && (row.length === 0 || Math.abs(swipe.across) < FULL_SWIPE)) return undefined;
  return risky(swipe.across < 0 ? 'delete' : 'other', 'gesture');
}
