// A taskbar or a window manager's list spells out the titles of private windows, in a window that is not private.
import { fold, foldLookalikes } from '../../vision/text/fold.ts';
import { findSpans, similarity } from '../../vision/text/match.ts';

export const MASKED = '(masked)';
/** In characters. A shorter title is an ordinary word, and counts only as a whole line. */
const DISTINCT = 12;
const SHORTEST_BEFORE_ELLIPSIS = 5;
/** How much of a title a line must have, where OCR may have misread the rest. */
const LIKE = 0.7;

export function withoutTitles(text: string, titles: string[]): string {
  if (titles.length === 0) return text;
  return text.replaceAll(/[^\n]+/g, (line) => titles.reduce(withoutTitle, line));
}

function withoutTitle(line: string, title: string): string {
  const [said, wanted] = [foldLookalikes(line), foldLookalikes(title)];
  if (wanted === '' || said === '') return line;
  if (said === wanted || isShortened(line, title)) return MASKED;
  if (fold(title).length < DISTINCT) return line;
  const spans = findSpans(line, title);
  if (spans.length > 0)
    return spans.reduceRight((rest, { start, end }) => rest.slice(0, start) + MASKED + rest.slice(end), line);
  return said.length < 3 * wanted.length && similarity(wanted, said) >= LIKE ? MASKED : line;
}

/** A list cuts a long title at its end or in its middle, with or without an ellipsis. */
function isShortened(line: string, title: string): boolean {
  const [head = '', tail] = line.split(/…|\.{2,}/).map(foldLookalikes);
  const start = foldLookalikes(title).slice(0, tail === undefined ? DISTINCT : SHORTEST_BEFORE_ELLIPSIS);
  // An icon in front of the title may have been read as a letter or two.
  const at = head.indexOf(start);
  const isLongEnough = start.length >= (tail === undefined ? DISTINCT : SHORTEST_BEFORE_ELLIPSIS);
  return isLongEnough && at >= 0 && at <= 2 && similarity(head.slice(at), foldLookalikes(title)) >= LIKE;
}
