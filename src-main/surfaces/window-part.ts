import { rectToPixels, type Rect } from '../../src-shared/geometry.ts';
import { crop, type Bitmap } from '../vision/bitmap.ts';
import type { Window } from './surface.ts';

/** The part of a whole window's picture that was asked for, if any was. */
export const partOfWindow = (picture: Bitmap, { bounds }: Window, part: Rect | undefined): Bitmap =>
  part ? crop(picture, rectToPixels({ area: bounds, size: picture }, part)) : picture;
