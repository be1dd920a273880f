import { fromEdges, type Point, type Rect, type Size } from '../../../src-shared/geometry.ts';

/** One byte for each pixel. In a picture of ink, 0 is paper. */
export interface Grey extends Size {
  data: Uint8Array;
}

/** A copy of `rect`, which lies inside the picture. */
export function cut(picture: Grey, { x, y, width, height }: Rect): Grey {
  const data = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * picture.width + x;
    data.set(picture.data.subarray(start, start + width), row * width);
  }
  return { width, height, data };
}

export function strongest({ data }: Grey): number {
  let peak = 0;
  for (let at = 0; at < data.length; at++) if (data[at]! > peak) peak = data[at]!;
  return peak;
}

/** The box of the pixels in `rect` that reach `level`. */
export function boundsOf(picture: Grey, rect: Rect, level: number): Rect | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let x = rect.x; x < rect.x + rect.width; x++) {
      if (picture.data[y * picture.width + x]! < level) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  return right < 0 ? undefined : fromEdges(left, top, right + 1, bottom + 1);
}

/** The box of the region that holds this pixel, in which neighbours differ by at most `step`. */
export function boxOfRegion({ width, data }: Grey, { x, y }: Point, step: number): Rect {
  const taken = new Uint8Array(data.length);
  const waiting = [y * width + x];
  let [left, top, right, bottom] = [x, y, x, y];
  for (let start = waiting.pop(); start !== undefined; start = waiting.pop()) {
    if (taken[start]) continue;
    const row = start - (start % width);
    let end = start + 1;
    while (start > row && !taken[start - 1] && Math.abs(data[start - 1]! - data[start]!) <= step) start--;
    while (end < row + width && !taken[end] && Math.abs(data[end]! - data[end - 1]!) <= step) end++;
    taken.fill(1, start, end);
    for (let shift = -width; shift <= width; shift += 2 * width) {
      if (row + shift < 0 || row + shift >= data.length) continue;
      // One pixel stands for each run of like pixels in the row above or below.
      for (let at = start, before = -1; at < end; at++) {
        const value = data[at + shift]!;
        const joins = !taken[at + shift] && Math.abs(value - data[at]!) <= step;
        if (joins && value !== before) waiting.push(at + shift);
        before = joins ? value : -1;
      }
    }
    left = Math.min(left, start - row);
    right = Math.max(right, end - row);
    top = Math.min(top, row / width);
    bottom = Math.max(bottom, row / width + 1);
  }
  return fromEdges(left, top, right, bottom);
}

/** The level, in a stretched crop, from which a pixel belongs to a stroke. */
export const STROKE = 90;

/** The strongest ink in each column. */
export function profile({ width, data }: Grey): Uint8Array {
  const peaks = new Uint8Array(width);
  for (let row = 0; row < data.length; row += width) {
    for (let x = 0; x < width; x++) if (data[row + x]! > peaks[x]!) peaks[x] = data[row + x]!;
  }
  return peaks;
}

/** The box of the strokes between two columns. */
export function strokesIn(ink: Grey, left: number, right: number): Rect | undefined {
  return boundsOf(ink, fromEdges(left, 0, right, ink.height), STROKE);
}

/** The boxes of the strokes in `part` that stand at least `gap` blank columns apart, from left to right. */
export function chunks(ink: Grey, part: Rect, gap: number): Rect[] {
  const spans: [number, number][] = [];
  const peaks = profile(ink);
  for (let x = part.x; x < part.x + part.width; x++) {
    if (peaks[x]! < STROKE) continue;
    const last = spans.at(-1);
    if (last && x - last[1] < gap) last[1] = x + 1;
    else spans.push([x, x + 1]);
  }
  return spans.map(([left, right]) => strokesIn(ink, left, right)!);
}
