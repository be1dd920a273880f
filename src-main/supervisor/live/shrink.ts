import type { Size } from '../../../src-shared/geometry.ts';
import type { Bitmap } from '../../vision/bitmap.ts';

const wordsOf = ({ data }: Bitmap): Int32Array => new Int32Array(data.buffer, data.byteOffset, data.length / 4);

/** The mean of two pixels, in all four channels at once. */
const mean = (a: number, b: number): number => (a & b) + (((a ^ b) & 0xfe_fe_fe_fe) >>> 1);

/**
 * Scales a bitmap down to fit `most`. Each pixel is the mean of four samples, so a Retina window takes no longer than a
 * small one, where a proper filter would hold the main thread for tens of milliseconds.
 */
export function shrink(bitmap: Bitmap, most: Size): Bitmap {
  const step = Math.max(bitmap.width / most.width, bitmap.height / most.height);
  if (step <= 1) return bitmap;
  const [width, height] = [Math.ceil(bitmap.width / step - 1e-6), Math.ceil(bitmap.height / step - 1e-6)];
  const samples = (count: number, of: number): Int32Array =>
    Int32Array.from({ length: 2 * count }, (_, at) => ((at + 0.5) * of) / (2 * count));
  const [columns, rows] = [samples(width, bitmap.width), samples(height, bitmap.height)];
  const small = { width, height, data: Buffer.allocUnsafeSlow(width * height * 4) };
  const [from, to] = [wordsOf(bitmap), wordsOf(small)];
  for (let y = 0; y < height; y++) {
    const upper = rows[2 * y]! * bitmap.width;
    const lower = rows[2 * y + 1]! * bitmap.width;
    for (let x = 0; x < width; x++) {
      const left = columns[2 * x]!;
      const right = columns[2 * x + 1]!;
      to[y * width + x] = mean(
        mean(from[upper + left]!, from[upper + right]!),
        mean(from[lower + left]!, from[lower + right]!),
      );
    }
  }
  return small;
}
