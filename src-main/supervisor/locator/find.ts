// The first stage of making a target ready: which element it means, as the window is now.
import { centre, contains, type Rect } from '../../../src-shared/geometry.ts';
import { looksLikeFile } from '../../../src-shared/plain-text.ts';
import type { SelectorTarget, TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Window } from '../../surfaces/surface.ts';
import { Blocked, quote } from '../blocked.ts';
import {
  boxOf,
  describeHits,
  MOST_MATCHES,
  quickBox,
  rankedHits,
  similarTo,
  textOfHit,
  type Hit,
} from '../screen/hits.ts';
import { noteUnreadText, type ScreenText, type Thrift, type WindowText } from '../screen/text.ts';
import type { ReadElement } from '../screen/tree.ts';
import { boxAmongLines, drawnAmongLines, isAmongLines } from './among-lines.ts';
import { cellAt } from './cell.ts';
import { cellToActOn } from './column.ts';
import { anchorsOf, bestHits, type Sought } from './search.ts';

export interface Match {
  /** The words that it was found by. */
  name: string;
  element: ReadElement;
  /** The part of the element that is meant. */
  box: Rect;
  /** The texts that its `near` stands for. */
  anchors: Rect[];
  reading: WindowText;
  /** That reading is of the whole window, by its best reader. */
  isWhole?: boolean;
}

/** Returns the blocks that time may mend, and throws the others. */
export function find(text: ScreenText, window: Window, target: Sought | SelectorTarget): Promise<Match | Blocked> {
  return 'text' in target ? byText(text, window, target) : bySelector(text, window, target);
}

async function byText(text: ScreenText, window: Window, target: Sought): Promise<Match | Blocked> {
  const { progress, scope } = text.screen;
  const cell = await cellAt(text, window, target);
  if (cell) return cell instanceof Blocked ? cell : { ...cell, name: target.text, box: cell.element.box, anchors: [] };
  const { hits, reading, nearMisses, readings, best } = await search(text, window, target);
  const name = quote(target.text);
  if (hits.length > 1) {
    // A list that is too long starts where the hits are in view.
    const isInView = ({ element }: Hit): boolean => !!element.visible;
    const first = hits.findLastIndex(isInView) < MOST_MATCHES ? 0 : hits.findIndex(isInView);
    const advice = `Add role, near or nth, or click a position. The first candidate is nth ${first + 1}.`;
    throw new Blocked('ambiguous', `${hits.length} places say ${name}. ${advice}`, {
      found: await describeHits(progress, hits.slice(first), reading),
    });
  }
  const [hit] = hits;
  if (hit && reading && target.column !== undefined) {
    const found = await cellToActOn(text, window, target.column, { element: hit.element, name: target.text, reading });
    if (found instanceof Blocked) return found;
    return { ...found, name: found.element.text || target.column, box: found.element.box, anchors: [] };
  }
  if (hit && reading) {
    const anchors = target.near === undefined ? [] : anchorsOf(reading.elements, target.near).map(quickBox);
    const box = await progress.bounded(async () => (isAmongLines(hit) ? boxAmongLines(hit) : boxOf(hit)));
    const isWhole = reading === best && reading.source !== 'ocr';
    if (box || target.role)
      return { name: target.text, element: hit.element, box: box ?? hit.element.box, anchors, reading, isWhole };
    const drawn = await drawnAmongLines(text, window, hit, target.text);
    if (drawn) return { ...drawn, name: target.text, anchors: [] };
    const advice = 'Scroll to it, or use the app\'s own search. For the field as a whole, add role "field".';
    throw new Blocked('unreadable', `The field does not tell where in it ${name} stands. ${advice}`, {
      found: await describeHits(progress, hits, reading),
    });
  }
  const place = `In ${quote(scope.nameOf(window).title)}`;
  const alike =
    nearMisses.length > 0 ? undefined : readings.find(({ elements }) => similarTo(elements, target.text)[0]);
  const found = await describeHits(
    progress,
    alike ? similarTo(alike.elements, target.text) : nearMisses,
    alike ?? reading,
  );
  for (const each of readings) noteUnreadText(progress, each);
  const gap = gapIn(readings, nearMisses.length > 0);
  if (gap)
    return new Blocked('unreadable', `${place}, Chaperone cannot tell whether ${name} is there. ${gap}`, { found });
  const [part] = target.whole && reading ? bestHits(reading.elements, { ...target, whole: false }) : [];
  if (part) {
    const mend = 'Write the whole label in the recipe, or add exact: false to the target.';
    return new Blocked('not-found', `${place}, ${name} is only part of ${quote(textOfHit(part))}. ${mend}`, { found });
  }
  const how = target.exact ? 'as a whole label with that role, near or nth' : 'with that role, near or nth';
  const what = nearMisses.length > 0 ? `is there, but not ${how}` : 'is not there';
  const doubt = found.length > 0 && alike?.shot ? ' OCR may have misread it as one of the candidates.' : '';
  return new Blocked('not-found', `${place}, ${name} ${what}.${doubt}`, { found });
}

/** Why these readings do not show that a text is absent. `isElsewhere`: it was found, though not as the target says. */
function gapIn(readings: WindowText[], isElsewhere: boolean): string | undefined {
  const exact = readings.filter(({ source }) => source !== 'ocr');
  if (exact.length > 0 && exact.every(({ cut }) => cut))
    return "The window holds more than could be read. Scroll, or use the app's own search.";
  const isCovered = isElsewhere || readings.some(({ source, unread }) => source === 'ocr' || !unread?.length);
  return isCovered ? undefined : 'Not all that the window shows could be read.';
}

/** The best hits of the first source that has any. */
async function search(
  text: ScreenText,
  window: Window,
  target: TextTarget,
): Promise<{ hits: Hit[]; reading?: WindowText; nearMisses: Hit[]; readings: WindowText[]; best?: WindowText }> {
  const menus = await text.screen.popupsOf(window);
  const isInMenu = ({ box }: ReadElement): boolean => menus.some(({ bounds }) => contains(bounds, centre(box)));
  const readings: WindowText[] = [];
  let last: { hits: Hit[]; reading?: WindowText; nearMisses: Hit[] } = { hits: [], nearMisses: [] };
  let best: WindowText | undefined;
  for await (const first of text.readingsOnceLoaded(window, menus.length > 0 || labelsFirst(target))) {
    best ??= first;
    // An open menu has the next click, so what it offers goes first. The page under it cannot see it.
    const offered = first.source === 'page' ? [] : bestHits(first.elements.filter(isInMenu), target);
    if (offered.length > 0) return { hits: offered, reading: first, nearMisses: [], readings, best };
    if (last.hits.length > 0) continue;
    const reading = await widened(text, window, first, target);
    readings.push(reading);
    const nearMisses = rankedHits(reading.elements, target.text);
    if (nearMisses.length > 0) last = { hits: bestHits(reading.elements, target), reading, nearMisses };
    // OCR knows no roles, so it must not overrule a source that found the text under another role.
    if (nearMisses.length > 0 && (menus.length === 0 || reading.source !== 'page')) break;
  }
  return { ...last, readings, best };
}

/** A whole label beats any words in a longer line, so OCR need not read those once it has found one. */
function labelsFirst(target: Sought): Thrift {
  // The text that `near` names, and the rest of a file's name, can be in a line of any length.
  if (target.near !== undefined || (target.whole && looksLikeFile(target.text))) return {};
  const suffice = (elements: ReadElement[]): boolean => bestHits(elements, target)[0]?.rank === 0;
  return { labels: { length: target.text.length, suffice } };
}

/** Looks beyond a reading's cut, and then in the pixels that it left unread, while a better match could lie there. */
export async function widened(
  text: ScreenText,
  window: Window,
  first: WindowText,
  target: TextTarget,
): Promise<WindowText> {
  if (first.source === 'ocr' || (!first.cut && !first.unread?.length)) return first;
  const { near, nth } = target;
  // A formula bar or a search field repeats what the pixels have as a label.
  const isFinal = ({ rank, inValue }: Hit): boolean => rank === 0 && !(inValue && !target.role && first.unread?.length);
  const wholeHitsIn = ({ elements }: WindowText): Hit[] =>
    nth === undefined && (near === undefined || anchorsOf(elements, near).some(({ rank }) => rank < 2))
      ? bestHits(elements, target).filter(isFinal)
      : [];
  if (wholeHitsIn(first).some(({ element }) => element.visible)) return first;
  const reading = await text.beyondCut(window, first, near ?? target.text);
  return wholeHitsIn(reading).length > 0 ? reading : text.filled(window, reading);
}

async function bySelector(
  text: ScreenText,
  window: Window,
  { selector, nth }: SelectorTarget,
): Promise<Match | Blocked> {
  const reading = await text.selected(window, selector);
  const name = quote(selector);
  if (!reading)
    return new Blocked(
      'unreadable',
      `${quote(text.screen.scope.nameOf(window).title)} cannot be read as a page, so no selector can be tried.`,
    );
  const found = reading.elements.filter(({ matched }) => matched);
  if (found.length > 1 && nth === undefined) {
    throw new Blocked('ambiguous', `${found.length} elements match ${name}. Add nth (from 1).`, {
      found: found.slice(0, MOST_MATCHES),
    });
  }
  const element = found[(nth ?? 1) - 1];
  if (element) return { name: selector, element, box: element.box, anchors: [], reading };
  return new Blocked('not-found', `Nothing that is drawn matches ${name}, or that is no CSS selector.`);
}
