import fc from 'fast-check';
import { blank, fill } from '../../src-main/vision/bitmap.ts';

/** A made-up screen at 3x: a status bar, and dark strokes that stand for a few lines of text in its upper half. */
export function screenOf({ width = 402, height = 874, seed = 1, ground = 0xff_ff_ff, ink = 0 } = {}) {
  const bitmap = blank({ width: width * 3, height: height * 3 }, ground);
  const numbers = fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: 600 });
  const next = (most) => Math.floor((numbers.pop() / 1000) * most);
  const lines = [30, width - 90].map((x) => ({ x, y: 24, width: 56, height: 14 }));
  for (let y = 70; y < height / 2; y += 30 + next(50))
    lines.push({ x: 20 + next(40), y, width: 60 + next(150), height: 14 });
  for (const line of lines) {
    for (let x = line.x; x < line.x + line.width; x += 3 + next(8)) {
      fill(bitmap, { x: x * 3, y: line.y * 3, width: 5, height: line.height * 3 }, ink);
    }
  }
  return { bitmap, lines, size: { width, height } };
}
