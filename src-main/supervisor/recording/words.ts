// Which of a document's words a click has landed on or beside. A position would be other words in another document.
import { bottom, contains, right, type Point } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import { findSpans } from '../../vision/text/match.ts';
import { boxAmongLines } from '../locator/among-lines.ts';
import { LONGEST_LABEL } from '../locator/write-target.ts';
import { mayHoldSecret } from '../redaction/secret-names.ts';

export interface AmongWords {
  /** `on` a word, `beside` the end of a line, or `below` all the text. */
  place: 'on' | 'beside' | 'below';
  /** The word that was clicked, if it stands only once in the text. */
  word?: string;
  /** Words of that line that stand only once in the text. */
  phrase?: string;
}

export async function wordsAt(element: Element, point: Point): Promise<AmongWords | undefined> {
  const { value = '', range } = element;
  const words = Array.from(value.matchAll(/[\p{L}\p{N}]+/gu), ({ index, 0: text }) => ({
    start: index,
    end: index + text.length,
  }));
  if (!element.multiline || !range || words.length === 0) return undefined;

  // The last word that begins before the point, in reading order.
  let [low, high] = [0, words.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    const box = await range(words[middle]!.start, words[middle]!.start + 1, true).catch(() => undefined);
    if (!box) return undefined;
    if (bottom(box) <= point.y || (box.y <= point.y && box.x <= point.x)) low = middle;
    else high = middle - 1;
  }
  const { start, end } = words[low]!;
  const box = await boxAmongLines({ element, start, end, rank: 1, inValue: true });
  if (!box || point.y < box.y) return undefined;
  const isLast = low === words.length - 1;
  if (point.y >= bottom(box)) return isLast && point.y > bottom(box) + 2 * box.height ? { place: 'below' } : undefined;

  const isOnly = (text: string): boolean => text.length <= LONGEST_LABEL && findSpans(value, text).length === 1;
  const line = value.slice(value.lastIndexOf('\n', start) + 1, end);
  if (mayHoldSecret(line + value.slice(end).split('\n', 1)[0])) return undefined;
  const tails = Array.from(line.matchAll(/[\p{L}\p{N}]+/gu), ({ index }) => line.slice(index));
  // A whole line says more than its last word, which may be a number.
  const phrase = isOnly(line.trim()) ? line.trim() : tails.find(isOnly);
  const word = value.slice(start, end);
  if (contains(box, point)) return { place: 'on', word: isOnly(word) ? word : undefined, phrase };
  const endsLine = isLast || value.slice(end, words[low + 1]!.start).includes('\n');
  return endsLine && point.x > right(box) + box.height ? { place: 'beside', phrase } : undefined;
}
