import { fold } from './fold.ts';

/** Where a query stands in a text, in UTF-16 units of the text as given. */
export interface Span {
  start: number;
  end: number;
  /** 0: it is the whole text. 1: it is whole words of it. 2: it is part of a word. */
  rank: 0 | 1 | 2;
}

/** Marks that decorate a label and are no part of its name, as in "Save as…", "Name:" and "Hours ▾". */
const DECORATION = /^[.…:*›»>▸▶▾▼⌄]*$/u;

const graphemes = new Intl.Segmenter(undefined, { granularity: 'grapheme' });

/** Every place where `query` stands in `text`. Case, spacing and Unicode form make no difference. */
export function findSpans(text: string, query: string): Span[] {
  const wanted = fold(query);
  if (wanted === '' || !fold(text).includes(wanted)) return [];

  // Folding changes lengths, so each folded unit remembers the letter that it came from.
  let folded = '';
  const letters: { start: number; end: number }[] = [];
  for (const { segment, index } of graphemes.segment(text)) {
    folded += fold(segment);
    while (letters.length < folded.length) letters.push({ start: index, end: index + segment.length });
  }

  const spans: Span[] = [];
  for (let at = folded.indexOf(wanted); at >= 0; at = folded.indexOf(wanted, at + wanted.length)) {
    const { start } = letters[at]!;
    const { end } = letters[at + wanted.length - 1]!;
    const isWhole = DECORATION.test(folded.slice(0, at)) && DECORATION.test(folded.slice(at + wanted.length));
    const isWords = /^\s?$/.test(text.charAt(start - 1)) && /^\s?$/.test(text.charAt(end));
    spans.push({ start, end, rank: isWhole ? 0 : isWords ? 1 : 2 });
  }
  return spans;
}

/** In a long word of small letters, these can only be an O or an l that OCR has taken for its look-alike. */
const MISREAD = /[OQ0I1|](?=[a-z]{4})|(?<=[a-z]{2})[0I1|](?=[a-z]{2})/g;

/** `findSpans` for a line of OCR. It also finds "Outdoor" in "Qutdoor", but never "report1" in "report2" or "reportl". */
export function findSpansInOcr(text: string, query: string): Span[] {
  const spans = findSpans(text, query);
  if (spans.length > 0) return spans;
  const mend = (words: string): string => words.replaceAll(MISREAD, (sign) => ('OQ0'.includes(sign) ? 'o' : 'l'));
  const [read, wanted] = [mend(text), mend(query)];
  // Case counts here, since a capital L looks like none of them.
  return findSpans(read, wanted).filter(({ start, end, rank }) => rank < 2 && read.slice(start, end) === wanted);
}

/**
 * The least share of `query` that has to change for it to stand somewhere in `text`, from 0 to 1. A syllable counts as
 * its letters.
 */
export function shareOfEdits(text: string, query: string): number {
  const wanted = Array.from(fold(query).normalize('NFD'));
  let edits = Array.from({ length: wanted.length + 1 }, (_, count) => count);
  let least = wanted.length;
  for (const letter of fold(text).normalize('NFD')) {
    const next = [0];
    for (const [at, other] of wanted.entries())
      next.push(Math.min(edits[at]! + Number(letter !== other), edits[at + 1]! + 1, next[at]! + 1));
    edits = next;
    least = Math.min(least, edits.at(-1)!);
  }
  return wanted.length === 0 ? 1 : least / wanted.length;
}

/** How much of `part` stands in `text`, from 0 to 1, by pairs of neighbouring letters. One misread letter costs two. */
export function similarity(part: string, text: string): number {
  if (part.length < 2) return Number(part !== '' && text.includes(part));
  const pairsOf = (word: string): string[] =>
    Array.from({ length: word.length - 1 }, (_, at) => word.slice(at, at + 2));
  const known = new Set(text.length < 2 ? [] : pairsOf(text));
  return pairsOf(part).filter((pair) => known.has(pair)).length / (part.length - 1);
}
