import { isDeepStrictEqual } from 'node:util';
import {
  intersect,
  rectToPixels,
  snap,
  subtract,
  union,
  whole,
  type Mapping,
  type Rect,
} from '../../../src-shared/geometry.ts';
import { crop, fill, paste, type Bitmap } from '../../vision/bitmap.ts';
import { changedBox, isCaret } from '../../vision/change.ts';
import type { Mask } from './masks.ts';

const MASK_COLOUR = 0x80_80_80;

/** A full-resolution capture with its masks painted in. */
export interface Shot {
  area: Rect;
  bitmap: Bitmap;
  masks: Mask[];
}

export const mappingOf = ({ area, bitmap }: Shot): Mapping => ({ area, size: bitmap });

/** Pixels per point. */
export const scaleOf = ({ area, bitmap }: Shot): number => bitmap.width / area.width;

export function masked(area: Rect, bitmap: Bitmap, masks: Mask[]): Shot {
  if (bitmap.width === 0 || bitmap.height === 0) throw new Error('the capture was empty');
  for (const { rect } of masks) fill(bitmap, rectToPixels({ area, size: bitmap }, rect), MASK_COLOUR);
  return { area, bitmap, masks };
}

/** `area` lies within the shot. */
export const cropShot = (shot: Shot, area: Rect): Shot => ({
  area,
  bitmap: crop(shot.bitmap, rectToPixels(mappingOf(shot), area)),
  masks: shot.masks,
});

/** Draws `pieces`, which lie within `shot` and are of its scale, over its pixels. The result has these masks instead. */
export function patched(shot: Shot, pieces: Shot[], masks: Mask[]): Shot {
  for (const piece of pieces) paste(shot.bitmap, piece.bitmap, snap(rectToPixels(mappingOf(shot), piece.area)));
  return masked(shot.area, shot.bitmap, masks);
}

/** The same part of two shots, each with the masks of both. Undefined if they cannot be compared. */
export function pair(a: Shot, b: Shot, part: Rect): [Bitmap, Bitmap] | undefined {
  const shared = intersect(a.area, b.area);
  const area = shared && intersect(shared, part);
  if (!area) return undefined;
  const isWhole = isDeepStrictEqual([a.area, a.masks], [b.area, b.masks]) && isDeepStrictEqual(area, a.area);
  const cut = (shot: Shot): Bitmap =>
    isWhole ? shot.bitmap : masked(area, cropShot(shot, area).bitmap, [...a.masks, ...b.masks]).bitmap;
  const [first, second] = [cut(a), cut(b)];
  return first.width === second.width && first.height === second.height ? [first, second] : undefined;
}

export const isIdentical = (a: Shot, b: Shot): boolean =>
  isDeepStrictEqual([a.area, a.masks], [b.area, b.masks]) && a.bitmap.data.equals(b.bitmap.data);

/**
 * The box around what differs within `part` and is masked in neither shot, in pixels of the first. `unknown` if the two
 * cannot be compared.
 */
export function changeBetween(a: Shot, b: Shot, part: Rect): Rect | 'unknown' | undefined {
  const shared = intersect(a.area, b.area);
  const area = shared && intersect(shared, part);
  const [first, second] = [a, b].map(
    (shot) => area && intersect(snap(rectToPixels(mappingOf(shot), area)), whole(shot.bitmap)),
  );
  if (!first || !second || first.width !== second.width || first.height !== second.height) return 'unknown';
  const offset = { x: second.x - first.x, y: second.y - first.y };
  const changes = [...a.masks, ...b.masks]
    .map(({ rect }) => snap(rectToPixels(mappingOf(a), rect)))
    .reduce((rest, mask) => rest.flatMap((rect) => subtract(rect, mask)), [first])
    .flatMap((rect) => changedBox(a.bitmap, b.bitmap, rect, offset) ?? []);
  return changes.length > 0 ? changes.reduce(union) : undefined;
}

/** Whether anything but a caret, or what is masked, differs within `part`. */
export function differs(a: Shot, b: Shot, part: Rect = a.area): boolean {
  const change = changeBetween(a, b, part);
  return change === 'unknown' || (change !== undefined && !isCaret(change, scaleOf(a)));
}
