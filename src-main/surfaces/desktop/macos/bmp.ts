import { setImmediate as breathe } from 'node:timers/promises';
import type { Bitmap } from '../../../vision/bitmap.ts';

const HEADER_BYTES = 54;
const BI_RGB = 0;
const BI_BITFIELDS = 3;
/** The masks of red, green and blue that follow the header of a BI_BITFIELDS file whose pixels are in our order. */
const OUR_MASKS = '0000ff0000ff0000ff000000';
const ROWS_AT_A_TIME = 128;

/**
 * The pixels of an uncompressed BMP, with any alpha. They are already in our order, so this only copies rows, and lets
 * Stop through in between. A PNG of a Retina display would hold the main thread for over 100 ms.
 */
export async function readBmp(file: Buffer): Promise<Bitmap> {
  if (file.length < HEADER_BYTES || file.toString('latin1', 0, 2) !== 'BM') throw new Error('the file is no picture');
  const start = file.readUInt32LE(10);
  const [width, signedHeight] = [file.readUInt32LE(18), file.readInt32LE(22)];
  const height = Math.abs(signedHeight);
  const pixelBytes = file.readUInt16LE(28) / 8;
  const rowBytes = Math.ceil((width * pixelBytes) / 4) * 4;
  const compression = file.readUInt32LE(30);
  const masks = file.toString('hex', HEADER_BYTES, HEADER_BYTES + 12);
  const isInOurOrder = compression === BI_RGB || (compression === BI_BITFIELDS && masks === OUR_MASKS);
  if (![3, 4].includes(pixelBytes) || !isInOurOrder) throw new Error('the picture is in an unknown format');
  if (file.length < start + rowBytes * height) throw new Error('the picture is cut short');

  const data = Buffer.allocUnsafeSlow(width * height * 4);
  for (let y = 0; y < height; y++) {
    // The rows run upwards, unless the height is negative.
    const from = start + (signedHeight < 0 ? y : height - 1 - y) * rowBytes;
    const to = y * width * 4;
    if (pixelBytes === 4) file.copy(data, to, from, from + rowBytes);
    else widen(file.subarray(from, from + width * 3), new Uint32Array(data.buffer, to, width));
    if (y % ROWS_AT_A_TIME === 0) await breathe();
  }
  return { width, height, data };
}

/** macOS writes an opaque picture with three bytes to a pixel. */
function widen(row: Buffer, pixels: Uint32Array): void {
  for (let x = 0, at = 0; x < pixels.length; x++, at += 3)
    pixels[x] = row[at]! | (row[at + 1]! << 8) | (row[at + 2]! << 16);
}
