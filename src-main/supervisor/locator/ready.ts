// The one loop that makes a target ready: find it, scroll to it, see it stand still, and see that a click would reach it.
import {
  bottom,
  centre,
  contains,
  distance,
  grow,
  intersect,
  right,
  rounded,
  snap,
  type Point,
  type Rect,
} from '../../../src-shared/geometry.ts';
import type { SelectorTarget, TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { fold } from '../../vision/text/fold.ts';
import { Blocked, moved, quote } from '../blocked.ts';
import { nameOfElement } from '../screen/render.ts';
import type { ScreenText, WindowText } from '../screen/text.ts';
import {
  ancestorsOf,
  closest,
  isInside,
  isProse,
  isSameNode,
  modalIn,
  reachable,
  visiblePart,
} from '../screen/tree.ts';
import { isUnchanged } from '../screen/unmoved.ts';
import { find, type Match } from './find.ts';
import { leafThrough } from './leaf-through.ts';
import type { ScrollIntoView, ScrollState } from './scroll-into-view.ts';

const EVERY_MS = 100;
/** For this long after a motion, a browser's tree gives positions from before it or from halfway through. */
const TREE_LAG = { least: 600, most: 3_000 };
/** What moves by itself gets this long to come to rest, even where nothing else is waited for. */
const MOVING_MS = 3_000;
/** A page has drawn again by then. */
const FRAME_MS = 17;
/** In points. */
const EXPANDER = { width: 48, height: 17 };
/** A click on one of these is of no use unless it lands on it. */
const PRESSED = ['button', 'link', 'checkbox', 'radio', 'tab'];

export interface Ready {
  window: Window;
  point: Point;
  element: Element;
  /** The reading that it was found in. */
  elements: Element[];
  /** The same, if it can serve as the target's surroundings. */
  whole?: WindowText;
}

/** Waits up to `patience` for a target that has yet to appear. `where` gives the window to look in at the time. */
export async function makeReady(
  text: ScreenText,
  scroller: ScrollIntoView,
  target: TextTarget | SelectorTarget,
  where: () => Promise<Window>,
  patience: number,
): Promise<Ready> {
  const { progress, frames } = text.screen;
  const scrolling: ScrollState = { stuckScrollers: 0, scrolls: 0, turns: 0 };
  let start = progress.now();
  let lastBox: Rect | undefined;
  let hasLeafed = false;

  async function attempt(): Promise<Ready | Blocked | 'again'> {
    const sinceMotion = progress.now() - frames.movedAt;
    const window = await where();
    const match = await find(text, window, target);
    if (match instanceof Blocked) return match;
    const { element, box, name, reading } = match;

    const modal = modalIn(reading.elements);
    const isBehindDialog = modal && !isInside(element, modal) && !reachable(reading.elements).includes(element);
    if (isBehindDialog) return new Blocked('not-found', `${quote(name)} lies behind a dialog. Answer that first.`);
    // Nobody watches a recipe, which would go on as if the button had worked.
    if ('whole' in target && element.disabled && ['button', 'menuitem'].includes(element.role))
      return new Blocked('not-found', `${quote(name)} is disabled.`);
    const shown = visiblePart(element, box);
    if (!shown) {
      if (!(await scroller.advance(window, match, scrolling))) {
        throw new Blocked('not-found', `${quote(name)} is out of view, and scrolling did not bring it in.`);
      }
      start = progress.now();
      return 'again';
    }

    const isAsBefore = lastBox !== undefined && distance(lastBox, box) < 1;
    lastBox = box;
    const mayLag = isPagesTree(match) && sinceMotion < TREE_LAG.most;
    if (mayLag && !(isAsBefore && sinceMotion >= TREE_LAG.least)) return 'again';
    const isStable = element.ocr
      ? await showsTheSame(text, window, match)
      : isAsBefore || (await isInTheSamePlace(text, window, match));
    if (!isStable) return moved(`${quote(name)} keeps moving.`);

    const point = element.ocr ? rounded(centre(shown)) : await hitTest(text, window, match, shown);
    if (!(point instanceof Blocked))
      return { window, point, element, elements: reading.elements, whole: match.isWhole ? reading : undefined };
    // A tree does not know of a bar that is fixed over the page, and scrolling brings the target out from under it.
    const mayBeUnderBar = isAsBefore && scrolling.scrolls < 2 && ancestorsOf(element).some(({ scrolls }) => scrolls);
    if (!mayBeUnderBar || !(await scroller.advance(window, match, scrolling))) return point;
    start = progress.now();
    return 'again';
  }

  for (; ; await progress.sleep(EVERY_MS)) {
    const waited = progress.now() - start;
    const outcome = await attempt();
    if (outcome === 'again') continue;
    if (!(outcome instanceof Blocked)) return outcome;
    if (waited < Math.max(patience, outcome.reason === 'target-moved' ? MOVING_MS : 0)) continue;
    const mayLieFurther = outcome.reason === 'unreadable' && 'text' in target && !hasLeafed;
    if (!mayLieFurther || !(await leafThrough(text, scroller, await where(), target))) throw outcome;
    [hasLeafed, start] = [true, progress.now()];
  }
}

const isPagesTree = ({ reading, element }: Match): boolean =>
  !element.ocr && reading.source === 'tree' && reading.url !== undefined;

/** OCR takes time, and a list may have scrolled by itself meanwhile. Only the words that name the target matter. */
async function showsTheSame(text: ScreenText, window: Window, { box, anchors, reading }: Match): Promise<boolean> {
  const now = (await text.shootWindow(window, 'wholly'))?.shot;
  // An anchor that a reader gave may lie outside the pixels.
  const read = [box, ...anchors.filter((anchor) => intersect(anchor, reading.shot!.area))];
  return !!now && read.every((part) => isUnchanged(reading.shot!, now, snap(grow(part, 2))));
}

async function isInTheSamePlace(text: ScreenText, window: Window, { element, reading }: Match): Promise<boolean> {
  if (reading.source === 'page') await text.screen.progress.sleep(FRAME_MS);
  const now = element.ref === undefined ? undefined : await text.refresh(window, element.ref);
  return now !== undefined && distance(now.box, element.box) < 1;
}

/** Where a click reaches the match: in the middle of what shows, or at an edge, where a tree does not know of a banner. */
async function hitTest(text: ScreenText, window: Window, match: Match, shown: Rect): Promise<Point | Blocked> {
  const { name, element, box } = match;
  const isIt = (other: Element | undefined): boolean => {
    if (!other || isSameNode(other, element)) return !!other;
    // An editable list takes a click in its field.
    if (element.role === 'select' && other.role === 'field' && contains(element.box, centre(other.box))) return true;
    // A click on a line's words may rightly go to the link or the control that has those words.
    const mayDiffer = isProse(element) || isProse(other) || element.role === 'cell' || says(other) === says(element);
    const saysIt =
      mayDiffer && says(other) !== '' && (says(other).includes(fold(name)) || says(element).includes(says(other)));
    return saysIt && intersect(other.box, box) !== undefined;
  };
  // A page may lay a huge, unseen control over a small button, and clip it to that.
  const frame = element.parent?.box;
  const isClipped = frame && box.width > 2 * frame.width && box.height > 2 * frame.height;
  // GTK's expander is as wide as its dialog, and takes a click only on its arrow and words.
  const isExpander =
    element.role === 'button' && element.expanded !== undefined && !element.hasPopup && !closest(element, 'document');
  const head = isExpander && intersect(shown, { ...box, ...EXPANDER });
  const middle = rounded(centre(head || (isClipped && intersect(shown, frame)) || shown));
  const under = await text.at(window, middle);
  if (isIt(under)) return middle;
  for (const edge of isPagesTree(match) ? edgesOf(shown, middle) : [])
    if (isIt(await text.at(window, edge))) return edge;
  const isCover = under && !element.matched && (says(under) !== '' || PRESSED.includes(element.role));
  if (isCover) return moved(`${quote(nameOfElement(under))} lies where ${quote(name)} should be.`);
  const isMissed = !under && isPagesTree(match) && PRESSED.includes(element.role);
  return isMissed ? moved(`A click would not reach ${quote(name)}. Scroll it fully into view.`) : middle;
}

const says = ({ text, value = '' }: Element): string => fold(text + value);

const edgesOf = (box: Rect, { x, y }: Point): Point[] =>
  [
    { x, y: box.y + 1 },
    { x, y: bottom(box) - 2 },
    { x: box.x + 1, y },
    { x: right(box) - 2, y },
  ].map(rounded);
