// Marks that the models, trained on running text, cannot read alone.
import { grow, right, type Rect } from '../../../src-shared/geometry.ts';
import { cut, strongest, STROKE, type Grey } from './grey.ts';

/** From x, y to x, y, in a square from -1 to 1. */
type Stroke = [number, number, number, number];

const spokes = (count: number, turn: number, reach = 1, middle = 0): Stroke[] =>
  Array.from({ length: count }, (_, i) => {
    const angle = 2 * Math.PI * (i / count + turn);
    return [0, middle, reach * Math.sin(angle), middle - reach * Math.cos(angle)];
  });

const SYMBOLS: [string, Stroke[]][] = [
  ['+', spokes(4, 0)],
  ['×', spokes(4, 1 / 8, 1.3)],
  ['*', spokes(6, 0)],
  ['*', spokes(6, 1 / 12)],
  ['*', spokes(5, 0, 1, 0.1)],
  ['÷', [...spokes(2, 1 / 4), [0, -0.8, 0, -0.8], [0, 0.8, 0, 0.8]]],
];

const sum = (values: Iterable<number>) => Iterator.from(values).reduce((a, b) => a + b, 0);
const fill = ({ data }: Grey) => sum(data) / (255 * data.length);

/** The arithmetic sign that a whole crop shows. */
export function readSymbol(ink: Grey, scale: number): string | undefined {
  const { width, height } = ink;
  if (height <= 3 * scale && fill(ink) > 0.4) return width >= 1.6 * height ? '-' : '.';
  if (isEquals(ink)) return '=';
  if (Math.max(width / height, height / width) > 1.35) return undefined;
  const likeness = (strokes: Stroke[]) => Math.max(...[0.15, 0.25, 0.4].map((pen) => correlation(ink, strokes, pen)));
  const [best] = SYMBOLS.map(([text, strokes]) => ({ text, score: likeness(strokes) })).sort(
    (a, b) => b.score - a.score,
  );
  return best!.score > 0.75 ? best!.text : undefined;
}

function isEquals(ink: Grey): boolean {
  const { width, height } = ink;
  if (width <= 1.15 * height || width >= 4 * height) return false;
  const rows = Array.from(
    { length: height },
    (_, y) => cut(ink, { x: 1, y, width: Math.max(1, width - 2), height: 1 }).data,
  );
  const pattern = rows
    .map((row) => (Math.min(...row) >= STROKE ? '#' : Math.max(...row) < STROKE ? ' ' : '?'))
    .join('');
  return /^ ?#+ +#+ ?$/.test(pattern);
}

/** How well the ink agrees with these strokes drawn by a pen of this radius, from -1 to 1. */
function correlation({ width, height, data }: Grey, strokes: Stroke[], pen: number): number {
  const drawn = Array.from(data, (_, at) => {
    const [x, y] = [(2 * (at % width) + 1) / width - 1, (2 * Math.floor(at / width) + 1) / height - 1];
    return Math.exp(-((Math.min(...strokes.map((stroke) => distanceTo(stroke, x, y))) / pen) ** 2));
  });
  const centred = (values: number[]) => {
    const mean = sum(values) / values.length;
    return values.map((value) => value - mean);
  };
  const [a, b] = [centred([...data]), centred(drawn)];
  const dot = (p: number[], q: number[]) => sum(p.map((value, i) => value * q[i]!));
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
}

function distanceTo([x0, y0, x1, y1]: Stroke, x: number, y: number): number {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0));
  return Math.sqrt((x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2);
}

/** Whether a chunk of a line is a solid disc or square too large for a full stop: a bullet, or a colour swatch. */
export function isBullet(ink: Grey, box: Rect, scale: number): boolean {
  const { width, height } = box;
  if (height < Math.max(3 * scale, 0.33 * ink.height) || Math.abs(width - height) > Math.max(1, 0.2 * height))
    return false;
  const middle = cut(ink, coreOf(box)).data;
  return fill(cut(ink, box)) > 0.55 && Math.min(...middle) > 0.7 * Math.max(...middle);
}

/** Whether a mark holds a block of ink too thick to be a stroke, as a folder does. */
export function isSolid(ink: Grey, box: Rect, scale: number): boolean {
  if (box.width > 2.2 * box.height) return false;
  const mark = cut(ink, box);
  if (isArrowhead(mark)) return true;
  const { width, data } = mark;
  // For each pixel, the side of the largest square of ink that ends there.
  const sides = new Uint8Array(data.length);
  for (const [at, value] of data.entries()) {
    if (value < 190) continue;
    const isFirst = at < width || at % width === 0;
    sides[at] = 1 + (isFirst ? 0 : Math.min(sides[at - 1]!, sides[at - width]!, sides[at - width - 1]!));
  }
  return sides.some((side) => side >= Math.max(3 * scale, 0.37 * box.height));
}

/** A filled triangle that points left or right, which the models take for a 4. */
function isArrowhead(mark: Grey): boolean {
  const { width, height } = mark;
  if (width < 0.4 * height) return false;
  const columns = Array.from({ length: width }, (_, x) => fill(cut(mark, { x, y: 0, width: 1, height })));
  const rising = columns[0]! < columns.at(-1)! ? columns : columns.toReversed();
  return rising.every((share, x) => Math.abs(share - (x + 0.5) / width) < 0.15);
}

/** How far a mark is from its own mirror image, left to right. It is 0 for a symmetric one. */
export function asymmetry({ width, data }: Grey): number {
  const difference = data.map((value, at) => Math.abs(value - data[at + width - 1 - 2 * (at % width)]!));
  return sum(difference) / sum(data);
}

/** Whether a chunk is an empty check box or radio button. Unlike an O, it stands off from its label or is fainter. */
export function isTickBox(ink: Grey, box: Rect, next: Rect | undefined, scale: number): boolean {
  if (box.height < 11 * scale || Math.abs(box.width - box.height) > scale) return false;
  const isFainter = strongest(cut(ink, box)) < 190;
  if (next && next.x - right(box) < 0.2 * box.height && !isFainter) return false;
  return asymmetry(cut(ink, box)) < 0.35 && strongest(cut(ink, coreOf(box))) < STROKE;
}

const coreOf = (box: Rect) => grow(box, -Math.floor((Math.min(box.width, box.height) + 1) / 4));

/** Whether a mark is built in storeys, as a syllable is: it has a blank row, or more strokes down it than an E. */
export function isStoreyed({ width, height, data }: Grey): boolean {
  // A blank row near the bottom may only set off an underline.
  for (let y = 0; y + 1 <= 0.7 * height; y++)
    if (strongest({ width, height: 1, data: data.subarray(y * width, (y + 1) * width) }) < 50) return true;
  const strokes = new Uint8Array(width);
  for (let at = 0; at < data.length; at++) {
    if (data[at]! >= 140 && (at < width || data[at - width]! < 140)) strokes[at % width]!++;
  }
  return strokes.filter((count) => count > 3).length >= Math.max(2, 0.2 * width);
}
