// Turns one crop into lines: sets bullets and icons aside, reads the rest, and puts spaces where the ink has them.
import { bottom, fromEdges, right, union, type Rect } from '../../../src-shared/geometry.ts';
import { isHangul, type Character } from './align.ts';
import type { Engine } from './engine.ts';
import { moved, together } from './findings.ts';
import { boundsOf, chunks, cut, profile, STROKE, strokesIn, strongest, type Grey } from './grey.ts';
import { score, textOf } from './reading.ts';
import { isBullet, isSolid, isTickBox, readSymbol } from './shapes.ts';
import { transcribe } from './transcribe.ts';
import type { Findings, Line } from './types.ts';

/** In points. Nothing lower can be read. */
const SMALLEST_TEXT = 5;

/** In points: the least that one of two touching lines is high. */
const LOWEST_LINE = 8;
/** The row between two lines has less than this share of the ink of their fullest rows. */
const VALLEY = 0.35;

/** In line heights. No text on a screen is longer. */
const LONGEST_TEXT = 600;

/** Characters that icons are taken for: rings, magnifiers, chevrons, crosses and boxes. */
const LOOKS_LIKE_ICON = /^([^\p{L}\p{N}]+|[ㄱ-ㅣ]+|[OQVXb-z드트므으요쓰]|[A-Z][가-힣])$/u;

const cover = (boxes: Rect[]) => boxes.reduce(union);

/** Boxes are in the crop's pixels. Text that is more than `widest` times as wide as high is left. */
export function recognise(engine: Engine, ink: Grey, scale: number, widest = Infinity): Findings {
  const found = readCrop(engine, ink, scale, widest);
  // The underline of a lone character is as short as the last stroke of 으, so it goes only when nothing else helps.
  const above = found.lines.length === 0 && !found.left && aboveUnderline(ink, scale);
  const again = above && readCrop(engine, above, scale, widest);
  if (again && again.lines.length > 0) return again;
  return (found.lines.length === 0 && readApart(engine, ink, scale, widest)) || found;
}

/** Lines that are set so tightly that they touch come as one crop. They are parted at the row with the least ink. */
function readApart(engine: Engine, ink: Grey, scale: number, widest: number): Findings | undefined {
  const { width, height } = ink;
  const least = Math.ceil(LOWEST_LINE * scale);
  if (height < 2 * least || width < 1.5 * height) return undefined;
  const amounts = Array.from({ length: height }, (_, y) =>
    cut(ink, { x: 0, y, width, height: 1 }).data.reduce((a, b) => a + b, 0),
  );
  const inner = amounts.slice(least, height - least + 1);
  const y = least + inner.indexOf(Math.min(...inner));
  const halves = [fromEdges(0, 0, width, y), fromEdges(0, y, width, height)];
  if (halves.some((half) => amounts[y]! >= VALLEY * Math.max(...amounts.slice(half.y, bottom(half))))) return undefined;

  const found = together(
    halves
      .flatMap((half) => boundsOf(ink, half, STROKE) ?? [])
      .map((box) => moved(recognise(engine, cut(ink, box), scale, widest), box)),
  );
  // Half of a drawing can pass for a sign or a letter.
  return found.left || found.lines.some(({ text }) => /\p{L}{3}/u.test(text)) ? found : undefined;
}

function aboveUnderline(ink: Grey, scale: number): Grey | undefined {
  const row = (y: number) => cut(ink, { x: 0, y, width: ink.width, height: 1 });
  for (let y = ink.height - 2; y >= Math.max(SMALLEST_TEXT * scale, ink.height - 3 * scale); y--) {
    if (strongest(row(y)) >= STROKE) continue;
    const above = cut(ink, { x: 0, y: 0, width: ink.width, height: y });
    return strongest(above) >= STROKE ? above : undefined;
  }
  return undefined;
}

function readCrop(engine: Engine, ink: Grey, scale: number, widest: number): Findings {
  const found: Findings = { lines: [], unread: [] };
  const all = strokesIn(ink, 0, ink.width)!;
  const symbol = readSymbol(cut(ink, all), scale) ?? readSymbol(ink, scale);
  if (symbol) return { lines: [{ text: symbol, box: all, glyphs: [all], confidence: 0.9 }], unread: [] };

  const [head, next] = chunks(ink, all, 2);
  const tickBox = isTickBox(ink, head!, next, scale) && head!;
  const stretches: { bullets: boolean; box: Rect }[] = [];
  for (const box of chunks(ink, all, 1)) {
    const last = stretches.at(-1);
    const bullets = isBullet(ink, box, scale) || (tickBox && box.x < right(tickBox));
    if (last?.bullets === bullets) last.box = union(last.box, box);
    else stretches.push({ bullets, box });
  }
  for (const { bullets, box } of stretches) {
    if (bullets) found.unread.push(box);
    else readPart(box);
  }
  return found;

  function readPart(part: Rect): void {
    const isReadable = part.height >= SMALLEST_TEXT * scale && part.width <= LONGEST_TEXT * part.height;
    if (!isReadable || isSolid(ink, part, scale)) return void found.unread.push(part);
    if (part.width > widest * part.height) return void (found.left ??= []).push(part);
    const words = chunks(ink, part, Math.max(3 * scale, 0.27 * part.height));
    const ends = words.length > 1 ? [words[0]!, words.at(-1)!] : [];
    const without = (word: Rect) => cover(words.filter((other) => other !== word));

    const solid = ends.find((word) => isSolid(ink, word, scale) && word.height > 0.5 * part.height);
    const reading = solid ? [] : transcribe(engine, ink, words);
    const within = (word: Rect) => reading.filter(({ box }) => box.x < right(word) && right(box) > word.x);
    const icon = solid ?? ends.find((word) => isIcon(word, within(word), without(word), textOf(reading)));
    if (icon) {
      found.unread.push(icon);
      readPart(without(icon));
    } else if (isText(reading, part, ink)) {
      found.lines.push(toLine(reading, ink));
      found.unread.push(...words.filter((word) => word.width > 1.5 * part.height && within(word).length === 0));
    } else found.unread.push(part);
  }
}

/** Whether the first or last word of a line is an icon. */
function isIcon(word: Rect, reading: Character[], rest: Rect, line: string): boolean {
  const [text, confidence] = [textOf(reading), score(reading)];
  if (word.width > 2 * rest.height && word.width > 1.4 * word.height) return false;
  const isPunctuation = /^[-+:?!&%$#/.,()]+$/.test(text) && (text !== '+' || word.height <= rest.height);
  const floats = word.height < 0.75 * rest.height && bottom(word) < bottom(rest) - 0.1 * rest.height;
  if (floats && /^[vwy]+$/i.test(text)) return true;
  if (isHangul(text) && !LOOKS_LIKE_ICON.test(text) && confidence > 0.5)
    return text.length === 1 && word.height > 1.45 * rest.height;
  if (confidence > 0.7 && (isPunctuation || /[a-z\d]{2}|\(\w+\)|\d\W/i.test(text))) return false;
  if (word.width > 1.4 * word.height && word.height > 0.75 * rest.height && word.height <= rest.height) return false;
  const standsOut = word.y < rest.y && bottom(word) > bottom(rest) && word.height > 1.2 * rest.height;
  // A capital stands on the baseline, so it is lower than words that reach both above the small letters and below them.
  if (/^[A-PR-Z]$/.test(text) && /[gpqy]/.test(line) && /[bdfhkl]/.test(line) && word.height > rest.height) return true;
  // A fixed-width font sets narrow letters apart from their word.
  const isLetter = /^[a-z]$/.test(text) && !reading[0]!.startsWord && word.height <= rest.height;
  if (isLetter && confidence > 0.6) return false;
  return standsOut || confidence < 0.6 || LOOKS_LIKE_ICON.test(text);
}

function isText(reading: Character[], part: Rect, ink: Grey): boolean {
  const text = textOf(reading);
  const isSquare = part.width < 1.3 * part.height;
  if (isSquare && text.length > 1 && score(reading) < 0.85 && chunks(ink, part, 1).length === 1) return false;
  // A row of like buttons, as in a title bar, reads as one syllable again and again.
  if (/^([가-힣])\1{2,}$/.test(text)) return false;
  if (!/[a-z\d가-힣]/i.test(text)) return /^[-+/%()<>?$#&]{1,3}$/.test(text) && score(reading) > 0.5;
  return score(reading) > (isSquare ? 0.65 : 0.5);
}

function toLine(reading: Character[], ink: Grey): Line {
  const box = cover(reading.map((character) => character.box));
  const syllables = reading.filter(({ text }) => isHangul(text));
  const size = Math.max(0, ...syllables.map((syllable) => syllable.box.height)) || box.height;
  const peaks = profile(ink);
  const line: Line = { text: '', box, glyphs: [], confidence: score(reading) };
  const add = (text: string, from: number, to: number) => {
    line.text += text;
    line.glyphs.push(...text.split('').map(() => fromEdges(from, box.y, to, bottom(box))));
  };
  for (const [i, character] of reading.entries()) {
    const before = reading[i - 1];
    if (before) {
      const [from, to] = [right(before.box), character.box.x];
      // Faint columns count in part, which measures the gap more finely than in whole pixels.
      const gap = peaks.subarray(from - 1, to + 1).reduce((sum, peak) => sum + 1 - peak / 255, 0);
      if (to > from && isSpace(before, character, gap / size)) add(' ', from, to);
    }
    add(character.text.normalize('NFC'), character.box.x, right(character.box));
  }
  return line;
}

/** The models both invent and miss spaces, so the ink has the last word. `gap` is in text heights. */
function isSpace(before: Character, after: Character, gap: number): boolean {
  if (!isHangul(before.text + after.text))
    return after.startsWord ? gap > 0.2 : gap > 0.9 && /\w\w/.test(before.text + after.text);
  // These leave room of their own: the vowels that end in a plain upright, as in 이, and narrow signs.
  const endsUpright = /[\u1162\u1164-\u1168\u116b\u116c\u116f-\u1171\u1174\u1175]/.test(before.text.normalize('NFD'));
  const both = before.text + after.text;
  const margins = (endsUpright ? 0.06 : 0) + (/[1.,:/()]/.test(both) ? 0.14 : /\d/.test(both) ? 0.07 : 0);
  // Neither model sees both sides of the place where an English word follows a Korean one.
  return gap - margins > (after.startsWord || /[a-z]/i.test(after.text) ? 0.16 : 0.25);
}
