import { contains, rectToSurface, rounded, toPixels, whole } from '../../../src-shared/geometry.ts';
import type { Point, Rect } from '../../../src-shared/geometry.ts';
import { boxOfRegion, type Grey } from '../../vision/ocr/grey.ts';
import { mappingOf, scaleOf, type Shot } from './shot.ts';

/** Neighbours on one ground differ by no more than this in brightness, which lets a gradient through. */
const SMOOTH = 4;
/** In points: how far a ground is followed. */
const REACH = { x: 700, y: 160 };
/** In points. The point itself may lie on a letter, so these beside it are tried too. */
const SEEDS = [0, -4, 4, -8, 8];
const LEAST_HEIGHT = 16;

/** The bounds of the even surface around a point: a button's face, a field, a row, or the page itself. */
export function groundAt(shot: Shot, point: Point): Rect | undefined {
  const stride = Math.max(1, Math.floor(scaleOf(shot)));
  const middle = rounded(toPixels(mappingOf(shot), point));
  if (!contains(whole(shot.bitmap), middle)) return undefined;
  const corner = {
    x: Math.max(middle.x % stride, middle.x - REACH.x * stride),
    y: Math.max(middle.y % stride, middle.y - REACH.y * stride),
  };
  const start = { x: (middle.x - corner.x) / stride, y: (middle.y - corner.y) / stride };
  const green = sample(shot, corner, stride, start.x + REACH.x + 1, start.y + REACH.y + 1);
  return SEEDS.values()
    .map((offset) => ({ x: start.x + offset, y: start.y + offset / 2 }))
    .filter((seed) => contains(whole(green), seed))
    .map((seed) => boxOfRegion(green, seed, SMOOTH))
    .map(({ x, y, width, height }) =>
      rectToSurface(mappingOf(shot), {
        x: corner.x + x * stride,
        y: corner.y + y * stride,
        width: width * stride,
        height: height * stride,
      }),
    )
    .find((box) => box.height >= LEAST_HEIGHT && box.width >= LEAST_HEIGHT);
}

/** The green of every `stride`th pixel from `corner` on, as far as the shot goes. */
function sample({ bitmap }: Shot, corner: Point, stride: number, columns: number, rows: number): Grey {
  const width = Math.min(columns, Math.ceil((bitmap.width - corner.x) / stride));
  const height = Math.min(rows, Math.ceil((bitmap.height - corner.y) / stride));
  const data = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const first = ((corner.y + row * stride) * bitmap.width + corner.x) * 4 + 1;
    for (let column = 0; column < width; column++)
      data[row * width + column] = bitmap.data[first + column * stride * 4]!;
  }
  return { width, height, data };
}
