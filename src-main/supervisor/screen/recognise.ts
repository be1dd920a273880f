import { rectToSurface, toPixels, type Rect } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Ocr, ReadOptions } from '../../vision/ocr/types.ts';
import { mappingOf, scaleOf, type Shot } from './shot.ts';
import type { ReadElement } from './tree.ts';

/** `near` is in the surface's points. */
export type Wishes = Omit<ReadOptions, 'scale'>;

/** What OCR finds in a shot, in the surface's points. `icons` are the marks that gave no text. */
export async function recognise(
  ocr: Pick<Ocr, 'read'>,
  shot: Shot,
  { near, ...options }: Wishes,
): Promise<{ lines: Element[]; icons: Rect[]; left: Rect[]; limits: string[] }> {
  const mapping = mappingOf(shot);
  const place = (box: Rect): Rect => rectToSurface(mapping, box);
  const found = await ocr.read(shot.bitmap, {
    ...options,
    scale: scaleOf(shot),
    near: near && toPixels(mapping, near),
  });
  const lines = found.lines.map(({ text, box, glyphs }): ReadElement => ({
    role: 'text',
    ocr: true,
    text,
    box: place(box),
    visible: place(box),
    glyphs: glyphs.map(place),
  }));
  return { lines, icons: found.unread.map(place), left: (found.left ?? []).map(place), limits: found.limits };
}
