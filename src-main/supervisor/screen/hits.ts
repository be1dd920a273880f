// The places where a text stands in a reading.
import { centre, contains, toPixels, union, type Mapping, type Rect } from '../../../src-shared/geometry.ts';
import { TEXT_AREA } from '../../../src-shared/protocol/requests.ts';
import type { Match } from '../../../src-shared/protocol/results.ts';
import { findSpans, findSpansInOcr, shareOfEdits, type Span } from '../../vision/text/match.ts';
import type { Found } from '../blocked.ts';
import type { Progress } from '../progress.ts';
import type { WindowText } from './text.ts';
import { isProse, labelOf, reachable, visiblePart, type ReadElement } from './tree.ts';

export interface Hit extends Span {
  element: ReadElement;
  /** It is in what the element holds, not in its label. */
  inValue: boolean;
}

export const MOST_MATCHES = 20;
/** A text is like another if at most this share of it differs. Longer texts are not compared. */
const ALIKE = { share: 1 / 3, length: 200, most: 5 };

export const isTextArea = ({ role, text, multiline }: Pick<ReadElement, 'role' | 'text' | 'multiline'>): boolean =>
  role === 'field' && text === '' && !!multiline;

/** Every hit, in reading order. */
export function hitsIn(elements: ReadElement[], query: string): Hit[] {
  return elements.flatMap((element): Hit[] => [
    ...(query === TEXT_AREA && isTextArea(element)
      ? [{ element, start: 0, end: 0, rank: 0 as const, inValue: false }]
      : []),
    ...(element.ocr ? findSpansInOcr : findSpans)(labelOf(element), query).map((span) => ({
      ...span,
      element,
      inValue: false,
    })),
    ...findSpans(element.value ?? '', query).map((span) => ({ ...span, element, inValue: true })),
  ]);
}

/** Every hit, the best first. Equals stay in reading order, which is how `nth` counts them. */
export function rankedHits(elements: ReadElement[], query: string): Hit[] {
  const hits = hitsIn(elements, query).toSorted((a, b) => scoreOf(a) - scoreOf(b));
  return [...new Set([...withoutEchoes(hits), ...hits])];
}

/** What shows and nearly says the text, the likest first. These are only ever offered, since they may be other labels. */
export function similarTo(elements: ReadElement[], query: string): Hit[] {
  if (query.length > ALIKE.length) return [];
  return elements
    .filter(({ visible, text }) => visible && text.length <= ALIKE.length)
    .map((element) => ({ element, share: shareOfEdits(labelOf(element), query) }))
    .filter(({ share }) => share <= ALIKE.share)
    .toSorted((a, b) => a.share - b.share || a.element.text.length - b.element.text.length)
    .slice(0, ALIKE.most)
    .map(({ element }) => ({ element, start: 0, end: labelOf(element).length, rank: 0, inValue: false }));
}

/** The text that a hit's span is of. */
export const textOfHit = ({ element, inValue }: Hit): string => (inValue ? element.value! : labelOf(element));

/** A whole label beats whole words, which beat part of a word. A label beats the same in what a field holds. */
export const scoreOf = ({ rank, inValue }: Hit): number => rank * 2 + Number(inValue);

/** A line of a page has the words of the links in it too. */
export function withoutEchoes(hits: Hit[]): Hit[] {
  const elements = [...new Set(hits.map(({ element }) => element))];
  const controls = elements.filter((element) => !isProse(element)).map(({ box }) => centre(box));
  const echoes = new Set(elements.filter((line) => isProse(line) && controls.some((at) => contains(line.box, at))));
  return hits.filter(({ element }) => !echoes.has(element));
}

/** The box of the hit from what is at hand: exact with glyphs, and otherwise the element's. */
export function quickBox({ element, start, end, inValue }: Hit): Rect {
  const glyphs = inValue ? undefined : element.glyphs?.slice(start, end);
  return glyphs?.length ? glyphs.reduce(union) : element.box;
}

/** The box of the matching substring. A control that is named whole is its own box. */
export async function boxOf(hit: Hit): Promise<Rect> {
  const { element, start, end, inValue, rank } = hit;
  // A click in a document's cell places the caret, so it is meant for the words.
  const isWords = isProse(element) || element.role === 'link' || element.line !== undefined;
  // A field's label may stand beside it, and a click is meant for the field.
  const isNamed = !inValue && !isWords && (rank === 0 || element.role === 'field');
  if (!inValue && !element.text) return element.box;
  if (isNamed || element.glyphs) return isNamed ? element.box : quickBox(hit);
  const exact = await element.range?.(start, end, inValue).catch(() => undefined);
  if (exact || !isWords) return exact ?? element.box;
  const unit = element.box.width / element.text.length;
  return { ...element.box, x: element.box.x + start * unit, width: (end - start) * unit };
}

export function describeHits(progress: Progress, hits: Hit[], reading: WindowText | undefined): Promise<Found[]> {
  const inReach = new Set(hits.length > 0 ? reachable(reading?.elements ?? []) : []);
  const describe = async (hit: Hit): Promise<Found> => {
    const { element, start, end } = hit;
    return {
      text: textOfHit(hit).slice(Math.max(0, start - 40), end + 40),
      role: element.ocr ? undefined : element.role,
      visible: inReach.has(element) ? visiblePart(element, await boxOf(hit)) : undefined,
    };
  };
  return progress.bounded(() => Promise.all(hits.slice(0, MOST_MATCHES).map(describe)));
}

/** A match that is not in the frame has no position, so that it cannot be clicked blind. */
export function toMatch(frame: Mapping | undefined, { text, role, visible }: Found): Match {
  if (!frame || !visible || !contains(frame.area, centre(visible))) return { text, role, outOfView: true };
  const { x, y } = toPixels(frame, centre(visible));
  return { text, role, at: [Math.floor(x), Math.floor(y)] };
}
