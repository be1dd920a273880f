import { fromEdges, grow, intersect, union, whole, type Rect } from '../../src-shared/geometry.ts';
import type { Bitmap } from './bitmap.ts';

/**
 * The smallest box around the pixels in which two bitmaps differ within `part` of the first. `offset` is where the same
 * pixels lie in the second. Nothing is copied, which for a whole screen would take longer than comparing.
 */
export function changedBox(a: Bitmap, b: Bitmap, part = whole(a), offset = { x: 0, y: 0 }): Rect | undefined {
  const { width } = part;
  let [left, top, right, bottom] = [width, Infinity, 0, 0];
  for (let y = part.y; y < part.y + part.height; y++) {
    const [first, second] = [(y * a.width + part.x) * 4, ((y + offset.y) * b.width + part.x + offset.x) * 4];
    const isSame = (from: number, to: number): boolean =>
      a.data.compare(b.data, second + from * 4, second + to * 4, first + from * 4, first + to * 4) === 0;
    const isSameAt = (x: number): boolean => a.data.readInt32LE(first + x * 4) === b.data.readInt32LE(second + x * 4);
    if (isSame(0, width)) continue;
    top = Math.min(top, y);
    bottom = y + 1;
    // Only pixels outside the box so far can widen it.
    if (!isSame(0, left)) for (left = 0; isSameAt(left);) left++;
    if (!isSame(right, width)) for (right = width; isSameAt(right - 1);) right--;
  }
  return top === Infinity ? undefined : fromEdges(part.x + left, top, part.x + right, bottom);
}

/** In points: changes that lie this close together are one. */
const TILE = 16;

/** The separate places in which two bitmaps of one size differ. */
export function changedPatches(a: Bitmap, b: Bitmap, scale: number): Rect[] {
  const all = changedBox(a, b);
  const side = Math.round(TILE * scale);
  let patches: Rect[] = [];
  for (let y = all?.y ?? 0; all && y < all.y + all.height; y += side) {
    for (let x = all.x; x < all.x + all.width; x += side) {
      const tile = intersect({ x, y, width: side, height: side }, all)!;
      const box = changedBox(a, b, tile);
      if (!box) continue;
      const { near = [], far = [] } = Object.groupBy(patches, (patch) =>
        intersect(grow(patch, side / 2), box) ? 'near' : 'far',
      );
      patches = [...far, near.reduce(union, box)];
    }
  }
  return patches;
}

/** Whether a change is no more than a text caret blinking. `scale` is pixels per point. */
export const isCaret = (change: Rect, scale: number): boolean =>
  change.width <= 3 * scale && change.height <= 64 * scale;
