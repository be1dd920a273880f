import { nativeImage } from 'electron';
import type { Bitmap } from './bitmap.ts';
import type { Imaging } from './imaging.ts';

/** Above this, some clients encode a picture again. */
const MAX_BYTES = 480_000;

export const nativeImaging: Imaging = {
  encode({ data, width, height }, size) {
    const full = nativeImage.createFromBitmap(data, { width, height });
    const image = size.width === width && size.height === height ? full : full.resize({ ...size, quality: 'good' });
    let jpeg = image.toJPEG(75);
    for (let quality = 60; jpeg.length > MAX_BYTES && quality > 0; quality -= 20) jpeg = image.toJPEG(quality);
    return { mimeType: 'image/jpeg', data: jpeg.toString('base64') };
  },
};

export function decodePng(png: Buffer): Bitmap {
  const image = nativeImage.createFromBuffer(png);
  return { ...image.getSize(), data: image.toBitmap() };
}
