import { intersect, snap, whole, type Rect, type Size } from '../../../src-shared/geometry.ts';
import { crop, type Bitmap } from '../../vision/bitmap.ts';

const wordsOf = ({ data }: Bitmap): Int32Array => new Int32Array(data.buffer, data.byteOffset, data.length / 4);

/** The mean of two pixels, in all four channels at once. */
const mean = (a: number, b: number): number => (a & b) + (((a ^ b) & 0xfe_fe_fe_fe) >>> 1);

/**
 * A copy of a part of a bitmap, scaled down to fit `most`. Each pixel is the mean of four samples, so a Retina window takes no longer than a
 * small one, where a proper filter would hold the main thread for tens of milliseconds.
 */
export function shrink(bitmap: Bitmap, most: Size, wanted: Rect = whole(bitmap)): Bitmap {
  const part = intersect(snap(wanted), whole(bitmap)) ?? whole({ width: 0, height: 0 });
  const step = Math.max(part.width / most.width, part.height / most.height);
  if (step <= 1) return crop(bitmap, part);
  const [width, height] = [Math.ceil(part.width / step - 1e-6), Math.ceil(part.height / step - 1e-6)];
  const samples = (count: number, from: number, of: number): Int32Array =>
    Int32Array.from({ length: 2 * count }, (_, at) => from + ((at + 0.5) * of) / (2 * count));
  const [columns, rows] = [samples(width, part.x, part.width), samples(height, part.y, part.height)];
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
