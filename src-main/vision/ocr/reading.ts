// One model's reading of a part of a crop, checked against the ink.
import { bottom, right, whole, type Rect } from '../../../src-shared/geometry.ts';
import { align, isHangul, usualWidth, type Character } from './align.ts';
import type { Seen } from './decode.ts';
import type { Engine, Language } from './engine.ts';
import { chunks, cut, profile, strokesIn, strongest, type Grey } from './grey.ts';
import type { Preparation } from './prepare.ts';
import { asymmetry, isStoreyed } from './shapes.ts';

export type Reading = Character[];

/** A syllable with an upright vowel at its right, such as 니. It is never symmetric, and many icons are. */
const LOPSIDED = /^.[\u1161-\u1168\u1175]$/;

/** Latin letters and digits that reach from the baseline to the full height. */
export const TALL = /[ABD-IK-NPRTYbdfhkl\d]/;

export const textOf = (reading: Reading): string => reading.map(({ text }) => text).join('');

/** From 0 to 1. A wide character counts for more, and the weakest one counts again. */
export function score(reading: Reading): number {
  if (reading.length === 0) return 0;
  const width = reading.reduce((sum, { box }) => sum + box.width, 0);
  const mean = reading.reduce((sum, { box, confidence }) => sum + confidence * box.width, 0) / width;
  return 0.8 * mean + 0.2 * Math.min(...reading.map(({ confidence }) => confidence));
}

export function read(engine: Engine, ink: Grey, rect: Rect, language: Language, attempt: Preparation): Reading {
  const part = cut(ink, rect);
  const isLone = part.width < 1.15 * part.height;
  const reading = (isLone && readLone(engine, part, language, attempt)) || readLine(engine, part, language, attempt);
  return reading.map((character, i) => {
    // A syllable stretched too wide means that the model skipped something, and its neighbours have slipped too.
    const slipped = reading.slice(Math.max(0, i - 2), i + 3).some((other) => isStretched(other, part));
    return {
      ...character,
      confidence: character.confidence * Math.min(fit(character, part), slipped ? 0.4 : 1),
      box: { ...character.box, x: character.box.x + rect.x, y: character.box.y + rect.y },
    };
  });
}

const isStretched = ({ text, box }: Character, part: Grey) => isHangul(text) && box.width > 1.15 * part.height;

function readLine(engine: Engine, part: Grey, language: Language, attempt: Preparation): Reading {
  const seen = withoutSpecks(engine(part, language, attempt), part);
  const reading = align(seen, part);
  const kept = seen.filter((_, i) => !isEcho(reading[i], reading[i - 1]) && !isEcho(reading[i], reading[i + 1]));
  return kept.length === seen.length ? reading : align(kept, part);
}

/** The models often see a dot or a quotation mark in the margin. A real one is a small mark of its own. */
function withoutSpecks(seen: Seen[], part: Grey): Seen[] {
  const [first, last] = [seen[0], seen.at(-1)];
  return seen.filter((one) => {
    const isSpeck = one === first ? /[‘'“^.,_]/.test(one.text) : one === last && /[‘'“^]/.test(one.text);
    if (!isSpeck) return true;
    const mark = chunks(part, whole(part), 1).at(one === first ? 0 : -1);
    return mark !== undefined && mark.height < 0.5 * part.height;
  });
}

/** A model that cannot decide between two look-alikes may give both for one mark. This is the weaker of them. */
function isEcho(one: Character | undefined, other: Character | undefined): boolean {
  if (!one || !other || one.text === other.text || one.confidence >= other.confidence) return false;
  const touch = right(one.box) === other.box.x || right(other.box) === one.box.x;
  const pair = (one.text + other.text).toLowerCase();
  const width = (one.box.width + other.box.width) / Math.max(one.box.height, other.box.height);
  if (/^[02-9]+$/.test(pair)) return touch && width < 1;
  return touch && (/^[.,:;]+$/.test(pair) || (width < 1.25 && /^(([cosuvwxz])\2|[0o]{2}|[5s$]{2})$/.test(pair)));
}

/** The models need context, so a lone character is shown to them three times in a row. */
function readLone(engine: Engine, part: Grey, language: Language, attempt: Preparation): Reading | undefined {
  const step = part.width + Math.ceil(0.18 * part.height);
  const width = 2 * step + part.width;
  const data = new Uint8Array(width * part.height).map((_, at) => {
    const x = (at % width) % step;
    return x < part.width ? part.data[Math.floor(at / width) * part.width + x]! : 0;
  });
  const thrice = { width, height: part.height, data };
  const seen = withoutSpecks(engine(thrice, language, attempt), thrice);
  const agreeing = seen.filter(({ text }) => text.toLowerCase() === seen[1]?.text.toLowerCase());
  if (seen.length !== 3 || agreeing.length < 2) return undefined;
  const confidence = agreeing.reduce((sum, symbol) => sum + symbol.confidence, 0) / Math.max(2.4, agreeing.length);
  return align([{ ...agreeing[0]!, confidence, left: 0, right: part.width, startsWord: true }], part);
}

/** A model can be sure of a character that the ink rules out, as when it skips a syllable or reads the wrong script. */
function fit(character: Character, part: Grey): number {
  const { text, box } = character;
  const { height } = part;
  const width = box.width / height;
  if (isHangul(text)) {
    if (LOPSIDED.test(text.normalize('NFD')) && asymmetry(cut(part, box)) < 0.15) return 0.1;
    return width < 0.42 || isStretched(character, part) || box.height < 0.55 * height ? 0.3 : 1;
  }
  if (/\d/.test(text) && (box.width > 1.05 * box.height || profile(cut(part, box)).some((peak) => peak < 40)))
    return 0.3;
  if (/[-.,'‘’_=~]/.test(text) && box.height > 0.6 * height) return 0.4;
  if (/[A-Za-fhk-z\d%&]/.test(text) && isStoreyed(cut(part, box))) return 0.3;
  if (/[〈-】ㄱ-ㅣ]/.test(text)) return 0.6;
  const usual = usualWidth(text);
  // A stem that stands alone may be one pixel wide in a line of any height.
  const isStem = /[ilI]/.test(text) && [box.x - 1, right(box)].every((x) => !hasStroke(part, x));
  return width > usual + 0.7 || (width < usual * 0.4 && !isStem) ? 0.6 : 1;
}

const hasStroke = (ink: Grey, x: number) => x >= 0 && x < ink.width && strokesIn(ink, x, x + 1) !== undefined;

/** Settles by size and position what the models confuse: a comma with a full stop, i with l, c with C. */
export function settle(reading: Reading, ink: Grey): Reading {
  const tall = reading.filter(({ text }) => TALL.test(text));
  const [capital, small] = [tall, reading.filter(({ text }) => /[aemnr]/.test(text))].map(usualHeight) as [
    number,
    number,
  ];
  const least = small < capital ? (small + capital) / 2 : 0.8 * capital;
  return reading.map((character, i) => {
    const { text, box } = character;
    const [before, after] = [reading[i - 1], reading[i + 1]];
    if (/[.,]/.test(text) && before && after && /\d\d/.test(before.text + after.text)) {
      const hangs = bottom(box) > Math.max(bottom(before.box), bottom(after.box));
      return { ...character, text: hangs ? ',' : text };
    }
    if (text === 'i' && character.confidence < 0.75 && !hasDot(ink, box)) return { ...character, text: 'l' };
    if (!/[cosuvwxz]/i.test(text) || tall.length === 0) return character;
    if (box.height < least) return { ...character, text: text.toLowerCase() };
    const opensWord = !before || character.startsWord || !/[a-z]/i.test(before.text);
    return opensWord && box.height > 0.87 * capital ? { ...character, text: text.toUpperCase() } : character;
  });
}

const usualHeight = (characters: Reading) =>
  characters.map(({ box }) => box.height).sort((a, b) => a - b)[(characters.length - 1) >> 1] ?? NaN;

function hasDot(ink: Grey, box: Rect): boolean {
  const rows = Array.from({ length: box.height }, (_, y) => strongest(cut(ink, { ...box, y: box.y + y, height: 1 })));
  return Math.min(...rows.slice(1, -1)) < 0.6 * Math.max(...rows);
}
