import { isDeepStrictEqual } from 'node:util';
import { intersect, rectToPixels, snap, type Mapping, type Rect } from '../../../src-shared/geometry.ts';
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

/** A copy of `shot` with `pieces`, which lie within it and are of its scale, drawn over it. It has these masks instead. */
export function patched(shot: Shot, pieces: Shot[], masks: Mask[]): Shot {
  const bitmap = { ...shot.bitmap, data: Buffer.from(shot.bitmap.data) };
  for (const piece of pieces) paste(bitmap, piece.bitmap, snap(rectToPixels(mappingOf(shot), piece.area)));
  return masked(shot.area, bitmap, masks);
}

/** The same part of two shots, each with the masks of both. Undefined if they cannot be compared. */
export function pair(a: Shot, b: Shot, part: Rect): [Bitmap, Bitmap] | undefined {
  const shared = intersect(a.area, b.area);
  const area = shared && intersect(shared, part);
  if (!area) return undefined;
  const whole = isDeepStrictEqual([a.area, a.masks], [b.area, b.masks]) && isDeepStrictEqual(area, a.area);
  const cut = (shot: Shot): Bitmap =>
    whole ? shot.bitmap : masked(area, cropShot(shot, area).bitmap, [...a.masks, ...b.masks]).bitmap;
  const [first, second] = [cut(a), cut(b)];
  return first.width === second.width && first.height === second.height ? [first, second] : undefined;
}

export const isIdentical = (a: Shot, b: Shot): boolean =>
  isDeepStrictEqual([a.area, a.masks], [b.area, b.masks]) && a.bitmap.data.equals(b.bitmap.data);

/** Whether anything but a caret, or what is masked, differs within `part`. */
export function differs(a: Shot, b: Shot, part: Rect = a.area): boolean {
  const bitmaps = pair(a, b, part);
  if (!bitmaps) return true;
  const change = changedBox(...bitmaps);
  return change !== undefined && !isCaret(change, scaleOf(a));
}
