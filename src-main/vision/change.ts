import { fromEdges, grow, intersect, union, type Rect } from '../../src-shared/geometry.ts';
import { crop, type Bitmap } from './bitmap.ts';

/** The smallest box around the pixels in which two bitmaps of one size differ. */
export function changedBox(a: Bitmap, b: Bitmap): Rect | undefined {
  if (a.data.equals(b.data)) return undefined;
  const stride = a.width * 4;
  const same = (start: number, end: number): boolean => a.data.compare(b.data, start, end, start, end) === 0;
  let [left, top, right, bottom] = [a.width, a.height, 0, 0];
  for (let y = 0; y < a.height; y++) {
    const row = y * stride;
    if (same(row, row + stride)) continue;
    top = Math.min(top, y);
    bottom = y + 1;
    // Only pixels outside the box so far can widen it.
    if (!same(row, row + left * 4)) {
      for (left = 0; a.data.readInt32LE(row + left * 4) === b.data.readInt32LE(row + left * 4);) left++;
    }
    if (!same(row + right * 4, row + stride)) {
      for (right = a.width; a.data.readInt32LE(row + right * 4 - 4) === b.data.readInt32LE(row + right * 4 - 4);)
        right--;
    }
  }
  return fromEdges(left, top, right, bottom);
}

/** In points: changes that lie this close together are one. */
const TILE = 16;

/** The separate places in which two bitmaps of one size differ. */
export function changedPatches(a: Bitmap, b: Bitmap, scale: number): Rect[] {
  const whole = changedBox(a, b);
  const side = Math.round(TILE * scale);
  let patches: Rect[] = [];
  for (let y = whole?.y ?? 0; whole && y < whole.y + whole.height; y += side) {
    for (let x = whole.x; x < whole.x + whole.width; x += side) {
      const tile = intersect({ x, y, width: side, height: side }, whole)!;
      const change = changedBox(crop(a, tile), crop(b, tile));
      if (!change) continue;
      const box = { ...change, x: x + change.x, y: y + change.y };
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
