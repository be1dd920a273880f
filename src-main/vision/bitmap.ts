import { intersect, snap, whole, type Point, type Rect, type Size } from '../../src-shared/geometry.ts';

/** Opaque pixels, four bytes each in the order blue, green, red, 255, in rows without padding. */
export interface Bitmap extends Size {
  data: Buffer;
}

/** A copy of the part of `bitmap` that `rect` covers. */
export function crop(bitmap: Bitmap, rect: Rect): Bitmap {
  const { x, y, width, height } = intersect(snap(rect), whole(bitmap)) ?? whole({ width: 0, height: 0 });
  const data = Buffer.allocUnsafe(width * height * 4);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * bitmap.width + x) * 4;
    bitmap.data.copy(data, row * width * 4, start, start + width * 4);
  }
  return { width, height, data };
}

/** Paints `rect` in place. `colour` is 0xRRGGBB. */
export function fill(bitmap: Bitmap, rect: Rect, colour: number): void {
  const part = intersect(snap(rect), whole(bitmap));
  if (!part) return;
  const pixel = Buffer.from([colour & 255, (colour >> 8) & 255, colour >> 16, 255]);
  for (let row = part.y; row < part.y + part.height; row++) {
    const start = (row * bitmap.width + part.x) * 4;
    bitmap.data.fill(pixel, start, start + part.width * 4);
  }
}

/** Copies `piece` into `bitmap`, with its corner at `x` and `y`. It must fit there. */
export function paste(bitmap: Bitmap, piece: Bitmap, { x, y }: Point): void {
  const stride = piece.width * 4;
  for (let row = 0; row < piece.height; row++)
    piece.data.copy(bitmap.data, ((y + row) * bitmap.width + x) * 4, row * stride, (row + 1) * stride);
}

export function blank({ width, height }: Size, colour: number): Bitmap {
  const bitmap = { width, height, data: Buffer.allocUnsafe(width * height * 4) };
  fill(bitmap, whole(bitmap), colour);
  return bitmap;
}

/** One byte of brightness for each pixel. */
export function brightness({ width, height, data }: Bitmap): Uint8Array {
  const grey = new Uint8Array(width * height);
  const pixels = new DataView(data.buffer, data.byteOffset, data.length);
  for (let i = 0; i < grey.length; i++) {
    const pixel = pixels.getInt32(i * 4, true);
    grey[i] = ((pixel & 255) * 29 + ((pixel >> 8) & 255) * 150 + ((pixel >> 16) & 255) * 77) >> 8;
  }
  return grey;
}
