// Whether a match is a whole label, as a recipe's target has to be. Nobody watches a recipe choose.
import { bottom, centre, right } from '../../../src-shared/geometry.ts';
import { looksLikeFile } from '../../../src-shared/plain-text.ts';
import { quickBox, textOfHit, type Hit } from '../screen/hits.ts';
import type { ReadElement } from '../screen/tree.ts';

/** In heights of a line: the least gap between two labels side by side, and the most between the lines of one. */
const GAP = { beside: 0.9, above: 0.6 };
/** In points. */
const ALIGNED = 4;

/**
 * OCR does not say where a label ends, so in a window that only pixels give, any match counts but that of a file's name.
 * A file's name, and what a tree has left to OCR, has to stand apart from other words.
 */
export function isWholeLabel(hit: Hit, elements: ReadElement[]): boolean {
  if (!hit.element.ocr) return hit.rank === 0 || isCaptionOfValue(hit) || isPartOfSummary(hit) || lacksAccessKey(hit);
  const isStrict = looksLikeFile(textOfHit(hit).slice(hit.start, hit.end)) || elements.some(({ ocr }) => !ocr);
  return !isStrict || (standsApart(hit) && !isWrapped(hit, elements));
}

/** Firefox names a list that stands inside its caption by that caption and by its choice. */
export const isCaptionOfValue = ({
  element: { text, value },
  start,
  end,
}: Pick<Hit, 'element' | 'start' | 'end'>): boolean =>
  start === 0 && !!value && text.slice(end).replace(/^[\s:]*/, '') === value;

/** The things that an entry's label lists, such as a mail's sender, date and subject, or a folder's name and its count. */
export function partsOfSummary({ role, text }: Pick<ReadElement, 'role' | 'text'>): string[] {
  const parts = text.split(/, |\t|\n/);
  // A list of names is one label.
  const isSummary =
    parts.length > 2 ? parts.some((part) => /^\d|\d:\d/.test(part)) : /^\d+ \p{L}/u.test(parts[1] ?? '');
  return ['option', 'cell'].includes(role) && isSummary ? parts : [];
}

const isPartOfSummary = ({ element, start, end, inValue }: Hit): boolean =>
  !inValue && partsOfSummary(element).includes(element.text.slice(start, end));

/** A page may add a link's key to its label, as in "Edit [e]", and take it off under the pointer. */
const lacksAccessKey = ({ element, start, end, inValue }: Hit): boolean =>
  !inValue && element.role === 'link' && start === 0 && /^ \[[a-z]\]$/i.test(element.text.slice(end));

function standsApart(hit: Hit): boolean {
  const { element, start, end, rank } = hit;
  if (rank !== 1 || !element.glyphs) return rank === 0;
  const [before, after] = [element.text.slice(0, start).trimEnd(), element.text.slice(end).trimStart()];
  const [box, least] = [quickBox(hit), element.box.height * GAP.beside];
  return (
    (before === '' || box.x - right(element.glyphs[before.length - 1]!) >= least) &&
    (after === '' || element.glyphs[element.text.length - after.length]!.x - right(box) >= least)
  );
}

/** The name under an icon is broken into centred lines, where the lines of a list begin at one edge. */
function isWrapped(hit: Hit, elements: ReadElement[]): boolean {
  const own = quickBox(hit);
  return elements.some(
    ({ ocr, text, box }) =>
      ocr &&
      /[\p{L}\p{N}]{2}/u.test(text) &&
      Math.abs(centre(box).x - centre(own).x) <= ALIGNED &&
      Math.abs(box.x - own.x) > ALIGNED &&
      box.height < own.height * 2 &&
      Math.abs(centre(box).y - centre(own).y) > own.height / 2 &&
      Math.max(box.y - bottom(own), own.y - bottom(box)) <= Math.max(own.height, box.height) * GAP.above,
  );
}
