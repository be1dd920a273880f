import { around, intersect, snap, type Point, type Rect } from '../../../src-shared/geometry.ts';
import { amountOfShape, differenceInShape } from '../../vision/shapes.ts';
import { pair, scaleOf, type Shot } from './shot.ts';

/** In points. The patch widens until it holds something to tell by, since a row's label may be far from its middle. */
const PATCH_WIDTHS = [160, 400, 1000];
const PATCH_HEIGHT = 32;
/** About two letters. */
const ENOUGH_TO_TELL = 80;
/** Less than one digit's difference from another. */
const TOLERANCE = 10;

/** All that `isUnmoved` may compare. */
export const patchAround = (point: Point): Rect =>
  snap(around(point, { width: Math.max(...PATCH_WIDTHS), height: PATCH_HEIGHT }));

/** Whether what lies around `point` is still what `before` showed. `within` keeps the comparison inside one window. */
export function isUnmoved(before: Shot, now: Shot, point: Point, within: Rect): boolean {
  const scale = scaleOf(before);
  for (const width of PATCH_WIDTHS) {
    const patch = intersect(snap(around(point, { width, height: PATCH_HEIGHT })), within);
    const bitmaps = patch && pair(before, now, patch);
    if (!bitmaps || differenceInShape(...bitmaps, scale) > TOLERANCE) return false;
    if (amountOfShape(bitmaps[0], scale) >= ENOUGH_TO_TELL) break;
  }
  return true;
}

/** The same for a whole area, where no point says what matters. */
export function isUnchanged(before: Shot, now: Shot, area = before.area): boolean {
  const bitmaps = pair(before, now, area);
  return bitmaps !== undefined && differenceInShape(...bitmaps, scaleOf(before)) <= TOLERANCE;
}
