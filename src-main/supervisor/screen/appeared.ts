// What typing has drawn, where no reader can say what a field holds.
import { grow, intersect, rectToSurface, right, snap, type Rect } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import { isCaret } from '../../vision/change.ts';
import type { Ocr } from '../../vision/ocr/types.ts';
import { foldLookalikes } from '../../vision/text/fold.ts';
import { similarity } from '../../vision/text/match.ts';
import { sleep, type Clock } from '../clock.ts';
import { changeBetween, cropShot, differs, mappingOf, scaleOf, type Shot } from './shot.ts';
import { recognise } from './recognise.ts';

export interface Appeared {
  /** The smallest box around all that has changed. Absent if nothing has, or nothing could be seen. */
  box?: Rect;
  /** The lines whose pixels have changed. OCR reads them once, and may outlast the call and its task. */
  lines(): Promise<Element[]>;
}

/** In points around what changed, so that no letter is cut and the rest of a word is read too. */
const MARGIN = 8;
const LINE_HEIGHT = 44;
/** OCR takes every core, so it lets the call's reply go first. */
const YIELD_MS = 50;
const OCR_MS = 30_000;
/** In characters: the end of a text, which a narrow field still shows. */
const TAIL = 24;
const LIKE = 0.6;

export function appearedBetween(
  before: Shot | undefined,
  after: Shot | undefined,
  within: Rect,
  ocr: Pick<Ocr, 'read'>,
  clock: Clock,
): Appeared {
  const change = before && after && changeBetween(before, after, within);
  if (!change || change === 'unknown' || isCaret(change, scaleOf(after))) return { lines: async () => [] };
  const box = rectToSurface(mappingOf(before), change);
  // Only the crops are kept, since a later capture may write over a whole shot.
  const area = intersect(intersect(snap(grow(box, MARGIN)), after.area)!, before.area)!;
  const [old, now] = [cropShot(before, area), cropShot(after, area)];

  async function read(): Promise<Element[]> {
    const signal = AbortSignal.timeout(OCR_MS);
    await sleep(clock, YIELD_MS, signal);
    return (await recognise(ocr, now, { signal })).lines.filter((line) => differs(old, now, snap(line.box)));
  }
  let reading: Promise<Element[]> | undefined;
  return { box, lines: () => (reading ??= read().catch(() => [])) };
}

/** Where typed text was seen to go. Undefined if it was not, or if it shows in places that have nothing in common. */
export async function placeOfTyped(appeared: Appeared, typed: string): Promise<Rect | undefined> {
  const { box } = appeared;
  if (!box || box.height <= LINE_HEIGHT) return box;
  const tail = foldLookalikes(typed.trim().split('\n').at(-1)!).slice(-TAIL);
  const places = (await appeared.lines())
    .filter(({ text }) => similarity(tail, foldLookalikes(text)) >= LIKE)
    .map((line) => line.box);
  // Suggestions repeat the text below their field.
  const [top] = places.toSorted((a, b) => a.y - b.y);
  return places.every((place) => place.x < right(top!) + LINE_HEIGHT && top!.x < right(place) + LINE_HEIGHT)
    ? top
    : undefined;
}
