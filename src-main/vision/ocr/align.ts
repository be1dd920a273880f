// A model tells only roughly where it saw a character, so characters are fitted to the ink.
import { fromEdges, type Rect } from '../../../src-shared/geometry.ts';
import type { Seen } from './decode.ts';
import { profile, STROKE, strokesIn, type Grey } from './grey.ts';

export interface Character {
  text: string;
  box: Rect;
  confidence: number;
  /** Whether the model saw a space before it. */
  startsWord: boolean;
}

export const isHangul = (text: string): boolean => /[가-힣]/.test(text);

/** The usual width of a character's ink, as a share of the line's height. */
export function usualWidth(text: string): number {
  if (isHangul(text)) return 0.85;
  if (/[.,:;'!|ilI]/.test(text)) return 0.18;
  if (/[-()[\]/1fjrt ]/.test(text)) return 0.35;
  return /[mwMW@%]/.test(text) ? 0.9 : 0.6;
}

/** In line heights: how far from where a model saw it a character may begin, and the most ink that it may take. */
const [REACH, WIDEST] = [1.5, 2];
/** In line heights: the gap between two words, and the least ink that a model may have passed over in silence. */
const [SPACE, SKIPPED] = [0.27, 1.5];
/** In pixels: the highest line whose ink may be cut at every column. */
const FINEST = 24;

/**
 * Divides the columns among the characters at the least cost: cut where there is no ink, and keep widths usual. Whole
 * words that the model said nothing of go to none. A character is tried only near its place, so the time is linear.
 */
export function align(seen: Seen[], ink: Grey): Character[] {
  const { height } = ink;
  const peaks = profile(ink);
  const columns: number[] = [];
  for (let x = 0; x < peaks.length; x++) if (peaks[x]! >= STROKE) columns.push(x);
  const count = columns.length;
  if (seen.length === 0 || seen.length > count) return [];
  const gaps = columns.map((x, i) => (i === 0 ? Infinity : (x - columns[i - 1]! - 1) / height));
  const cuts = columns.map((x, i) => (gaps[i]! > 0 ? 0 : 0.2 + Math.min(peaks[x]!, peaks[x - 1]!) / 512));
  // A large character has more columns, and needs no more places at which to be cut.
  const stride = Math.ceil(height / FINEST);
  const mayCut = (i: number) => i === count || gaps[i]! > 0 || i % stride === 0;
  const miss = (a: number, b: number) => Math.min(0.3, Math.abs(a - b) / height);
  const skip = (from: number, to: number) => {
    const width = (columns[to - 1]! - columns[from]!) / height;
    return width >= SKIPPED && (to === count || gaps[to]! >= SPACE) && gaps[from]! >= SPACE ? 2 + width : Infinity;
  };

  /** The cheapest ways for the characters so far to end before each column from `first` on. */
  let ways: (Way | undefined)[] = [{ cost: 0, start: 0, end: 0 }];
  let first = 0;
  const cheapestTo = (start: number): Way | undefined => {
    let best = ways[start - first];
    if (start < count && gaps[start]! < SPACE) return best;
    for (const way of ways) {
      const cost = way && way.end < start ? way.cost + skip(way.end, start) : Infinity;
      if (cost < (best?.cost ?? Infinity)) best = { ...way!, cost };
    }
    return best;
  };
  let nearest = 0;
  for (const { text, left, right } of seen) {
    const [usual, firmness, slack] = isHangul(text) ? [usualWidth(text), 8, 0.2] : [usualWidth(text), 3, 0];
    while (columns[nearest]! < left - REACH * height) nearest++;
    const next: typeof ways = [];
    for (let start = nearest; columns[start]! <= left + REACH * height; start++) {
      const before = mayCut(start) && cheapestTo(start);
      if (!before) continue;
      let sum = before.cost + cuts[start]! + miss(columns[start]!, left);
      for (let end = start + 1; end <= count && end - start <= WIDEST * height; end++) {
        if (end > start + 1) sum += 4 * Math.max(0, gaps[end - 1]! - slack);
        if (!mayCut(end)) continue;
        const edge = columns[end - 1]! + 1;
        const excess = (edge - columns[start]!) / height - usual;
        const cost = sum + firmness * excess * excess + miss(edge, right);
        const way = (next[end - nearest - 1] ??= { cost: Infinity, start, end });
        if (cost >= way.cost) continue;
        way.cost = cost;
        way.start = start;
        way.before = before;
      }
    }
    [ways, first] = [next, nearest + 1];
  }

  const characters: Character[] = [];
  for (let i = seen.length - 1, way = cheapestTo(count); way?.before; i--, way = way.before) {
    const { text, confidence, startsWord } = seen[i]!;
    const box = strokesIn(ink, columns[way.start]!, columns[way.end - 1]! + 1)!;
    characters.push({ text, confidence, startsWord, box });
  }
  return characters.reverse();
}

/** The columns of the latest character, and what it and those before it cost. */
interface Way {
  cost: number;
  start: number;
  end: number;
  before?: Way;
}

/** Shares a box among the UTF-16 units of a text by their usual widths. */
export function interpolate(text: string, box: Rect): Rect[] {
  const widths = text.split('').map((unit) => usualWidth(unit) + 0.1);
  const unit = box.width / widths.reduce((a, b) => a + b, 0);
  let { x } = box;
  return widths.map((width) => fromEdges(x, box.y, (x += width * unit), box.y + box.height));
}
