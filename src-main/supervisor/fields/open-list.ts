// What an open list offers, by a reader or else by its pixels.
import { bottom, centre, contains, intersect, right, union, type Rect } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { findSpans, findSpansInOcr } from '../../vision/text/match.ts';
import type { ScreenText } from '../screen/text.ts';
import { closest, isSameNode, type ReadElement } from '../screen/tree.ts';

export interface OpenList {
  /** Those that are scrolled away have no `visible`. */
  options: ReadElement[];
  /** The part of the list that shows. */
  view: Rect;
  /** A list that the system draws has a window of its own. */
  popup?: Window;
  /** Scrolling may bring up options that were not read. */
  mayHaveMore: boolean;
}

/** In points. A menu that is too long has an arrow at each end, which covers a row. */
const ARROW = 20;
/** In points. */
const BORDER = 3;
/** No popup scrolls that shows fewer options than this. */
const LONG_LIST = 10;
const SUGGESTIONS_HEIGHT = 400;

const isOption = ({ role, text }: Element): boolean => (role === 'option' || role === 'menuitem') && text !== '';

/** The list that has opened in a window which showed `before`. Undefined if none has. */
export async function readOpenList(text: ScreenText, window: Window, before: Element[]): Promise<OpenList | undefined> {
  const [popup] = await text.screen.popupsOf(window);
  for await (const { elements, source } of text.readings(window, false)) {
    // A page does not see the list that its browser draws.
    if (popup && source === 'page') continue;
    const shown = elements.filter((each) => isOption(each) && each.visible);
    const isNew = (each: Element): boolean =>
      !before.some((old) => old.visible && isSameNode(old, each) && old.text === each.text);
    // Qt gives the options of a closed list as if they showed, and a popup may lie over another list.
    const isInPopup = (each: Element, { bounds }: Window): boolean =>
      !!intersect(each.box, bounds) && (isNew(each) || Math.abs(each.box.x - bounds.x) <= BORDER);
    const fresh = shown.filter((each) => (popup ? isInPopup(each, popup) : isNew(each)));
    const first = fresh.find(({ parent }) => !before.some((old) => old.visible && old.parent?.ref === parent?.ref));
    if (fresh.length > 0) return listAround(first ?? fresh[0]!, elements, popup);
    if (!popup) return undefined;
  }
  const pixels = popup && (await text.shootWindow(window, popup.bounds));
  const options = pixels && (await text.readArea(pixels.shot, popup.bounds))?.elements;
  return options?.length ? { options, view: popup!.bounds, popup, mayHaveMore: true } : undefined;
}

/** The lines that have come up right below a field, for a page that gives its suggestions no role. */
export async function readSuggestions(
  text: ScreenText,
  window: Window,
  { box }: Element,
  before: Element[],
): Promise<OpenList | undefined> {
  const { elements = [] } = (await text.best(window, false)) ?? {};
  const view = { ...box, y: bottom(box), height: SUGGESTIONS_HEIGHT };
  const options = elements.filter(
    (each) => each.visible && intersect(each.visible, view) && !before.some((old) => isSameNode(old, each)),
  );
  return options.length > 0 ? { options, view, mayHaveMore: false } : undefined;
}

/** The list that an option belongs to. */
export function listAround(option: Element, elements: Element[], popup?: Window): OpenList {
  const holderOf = (each: Element) => closest(each, 'list') ?? each.parent;
  const holder = holderOf(option);
  // Chromium puts the options of a popup that are out of view in a box of their own.
  const isInColumn = ({ box, visible }: Element): boolean =>
    !!popup && !visible && box.x === option.box.x && right(box) === right(option.box);
  const members = elements.filter((each) => isOption(each) && (holderOf(each) === holder || isInColumn(each)));
  if (!popup) {
    const view = members.flatMap(({ visible }) => visible ?? []).reduce(union, option.visible ?? option.box);
    return { options: members, view, mayHaveMore: !!holder?.scrolls && holder.role !== 'document' };
  }
  const { bounds } = popup;
  const rim = members.every(({ box }) => contains(bounds, centre(box))) ? 0 : ARROW;
  const view = { ...bounds, y: bounds.y + rim, height: bounds.height - 2 * rim };
  const shownOf = ({ box, visible }: Element): Rect | undefined => {
    const part = visible && intersect(box, bounds);
    return part && contains(view, centre(part)) ? part : undefined;
  };
  // Firefox gives only the options that show.
  const mayHaveMore = members.length >= LONG_LIST && members.every(({ visible }) => visible);
  return { options: members.map((each) => ({ ...each, visible: shownOf(each) })), view, popup, mayHaveMore };
}

/** The options that a name means best, and whether it is their whole label. */
export function optionsNamed(options: ReadElement[], name: string): { named: ReadElement[]; isWhole: boolean } {
  const exact = options.filter(({ text }) => text === name);
  if (exact.length > 0) return { named: exact, isWhole: true };
  const rankOf = ({ text, ocr }: ReadElement): number => {
    // The chosen option may have a tick before it.
    const spans = ocr ? findSpansInOcr(text.replace(/^[^\p{L}\p{N}]+ /u, ''), name) : findSpans(text, name);
    const isWords = ({ start, end }: { start: number; end: number }): boolean =>
      !/[\p{L}\p{N}-]/u.test(text.charAt(start - 1) + text.charAt(end));
    return Math.min(2, ...spans.map((span) => (span.rank === 0 ? 0 : isWords(span) ? 1 : 2)));
  };
  const best = Math.min(1, ...options.map(rankOf));
  return { named: options.filter((each) => rankOf(each) === best), isWhole: best === 0 };
}
