// Cuts a picture into crops of one line each.
import { createHash } from 'node:crypto';
import { bottom, right, whole, type Rect } from '../../../src-shared/geometry.ts';
import { boundsOf, cut, strongest, type Grey } from './grey.ts';
import { FAINT, findInk, TALLEST } from './ink.ts';
import { findLines } from './layout.ts';

export interface Crop {
  box: Rect;
  /** Stretched, so that the strongest ink is 255. */
  ink: Grey;
  /** The same for the same ink, wherever it lies. */
  key: string;
}

export function segment(picture: Grey, scale: number): Crop[] {
  const ink = findInk(picture, scale);
  const lines = findLines(ink, scale);
  const erased = lines.flatMap((line) => [
    eraseCaret(ink, line, scale),
    line.height >= 8 * scale && eraseUnderline(ink, line),
  ]);
  // The lines are found again, so that what was erased has no say in them.
  return (erased.includes(true) ? findLines(ink, scale) : lines)
    .filter((box) => box.height <= TALLEST * scale && Math.max(box.width, box.height) >= 2 * scale)
    .filter((box) => box.height > 3 * scale || box.width <= 20 * scale)
    .map((box) => {
      const crop = cut(ink, box);
      const peak = strongest(crop);
      for (let at = 0; peak < 255 && at < crop.data.length; at++) crop.data[at] = (crop.data[at]! * 255) / peak;
      const key = createHash('sha256').update(`${box.width} ${scale} `).update(crop.data).digest('base64');
      return { box, ink: crop, key };
    });
}

/** A caret is a thin bar with hard edges that is taller than the text. The strokes of letters have soft edges. */
function eraseCaret(ink: Grey, line: Rect, scale: number): boolean {
  if (line.height < 11 * scale) return false;
  const crop = cut(ink, line);
  const at = (x: number, y: number) => (x < 0 || x >= crop.width ? 0 : crop.data[y * crop.width + x]!);
  const bars: number[] = [];
  for (let x = 0; x < crop.width; x++) {
    let blanks = 0;
    for (let y = 0; y < crop.height && blanks <= scale; y++) if (at(x, y) < FAINT) blanks++;
    if (blanks <= scale) bars.push(x);
  }
  const [first] = bars;
  if (first === undefined || bars.at(-1)! - first >= 2 * scale) return false;
  if (bars.some((x) => at(x, 1) !== at(first, 1) || at(x, 1) !== at(x, crop.height - 2))) return false;
  if (at(first - 1, 0) > 0 || at(bars.at(-1)! + 1, 0) > 0) return false;

  const rows = Array.from({ length: crop.height }, (_, y) => y);
  for (const x of bars) for (const y of rows) crop.data[y * crop.width + x] = 0;
  const text = boundsOf(crop, whole(crop), FAINT);
  if (text && (text.y === 0 || text.height > line.height - 2 * scale)) return false;
  if (text && bottom(text) === line.height && text.height < 0.8 * line.height) return false;
  for (const x of bars) for (const y of rows) ink.data[(line.y + y) * ink.width + line.x + x] = 0;
  return true;
}

/** An underline is an even run of ink, low in the line, that is longer than any stroke of a character. */
function eraseUnderline({ data, width }: Grey, line: Rect): boolean {
  let hasErased = false;
  for (let y = bottom(line) - 1; y > line.y + 0.65 * line.height; y--) {
    const row = data.subarray(y * width + line.x, y * width + right(line));
    let [run, longest] = [1, 1];
    for (let x = 1; x < row.length; x++) {
      run = row[x]! >= FAINT && row[x] === row[x - 1] ? run + 1 : 1;
      longest = Math.max(longest, run);
    }
    if (longest < 1.15 * line.height) continue;
    // Descenders pass through it.
    const [above, below] = [(y - 1) * width + line.x, (y + 1) * width + line.x];
    for (let x = 0; x < row.length; x++) row[x] = Math.min(row[x]!, data[above + x]!, data[below + x] ?? 0);
    hasErased = true;
  }
  return hasErased;
}
