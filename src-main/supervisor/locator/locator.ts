import { centre, contains, distance, rounded, type Point } from '../../../src-shared/geometry.ts';
import type { SelectorTarget, Target, TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { isOrdinary } from '../access/scope.ts';
import { Blocked, moved } from '../blocked.ts';
import type { FrontWindow } from '../input/front-window.ts';
import { belongsTo, covered, isInSamePlace, type Aim, type PointGuard } from '../input/point-guard.ts';
import type { PointerMemory } from '../input/pointer-driver.ts';
import { pointOf, type Frame } from '../screen/frames.ts';
import { isSolid } from '../screen/masks.ts';
import type { Screen } from '../screen/screen.ts';
import type { ScreenText } from '../screen/text.ts';
import { isUnmoved, patchAround } from '../screen/unmoved.ts';
import { makeReady } from './ready.ts';
import type { ScrollIntoView } from './scroll-into-view.ts';
import { forRecipe } from './search.ts';
import { rewriteTarget } from './write-target.ts';

/** Where in its call a step stands. */
export interface Moment {
  /** Nothing has been sent yet, so the pixels must still be the frame's. */
  isFresh: boolean;
  /** How long to wait for a text target to appear. */
  patience: number;
  /** Where the call's earlier steps have left the pointer. */
  pointer?: Aim;
}

/** The first stage: turns a call's targets into points, and checks that they still mean what the model meant. */
export class Locator {
  readonly screen: Screen;
  /** The only kinds of address that the surface opens. Absent: any. */
  readonly schemes: string[] | undefined;
  /** The call is a recipe's, whose targets are whole labels. */
  isForRecipe = false;
  readonly #text: ScreenText;
  readonly #frame: Frame;
  readonly #front: FrontWindow;
  readonly #points: PointGuard;
  readonly #scroller: ScrollIntoView;
  readonly #pointer: PointerMemory;

  constructor(
    text: ScreenText,
    frame: Frame,
    front: FrontWindow,
    points: PointGuard,
    scroller: ScrollIntoView,
    pointer: PointerMemory,
    schemes?: string[],
  ) {
    this.schemes = schemes;
    this.screen = text.screen;
    this.#text = text;
    this.#frame = frame;
    this.#front = front;
    this.#points = points;
    this.#scroller = scroller;
    this.#pointer = pointer;
  }

  /** With no target, it is where the call or the frame had the pointer, and not where a hand has nudged it since. */
  async aim(target: Target | undefined, moment: Moment): Promise<Aim> {
    const frame = this.#frame;
    if (!target) {
      if (moment.pointer) return this.#points.reachAgain(moment.pointer);
      const left = this.#pointer.at;
      if ((left && distance(left, frame.pointer) > 1) || !contains(frame.area, frame.pointer)) {
        throw moved('The pointer is not where you left it, or not in the frame. Give "at".');
      }
      return this.#inFrame(frame.pointer, moment);
    }
    if ('text' in target || 'selector' in target) return this.#byText(target, moment);
    return this.#inFrame(
      'mark' in target ? rounded(centre(frame.marks[target.mark - 1]!)) : pointOf(frame, target),
      moment,
    );
  }

  /** A point in the front window: the pointer's if it is there, wherever the person may have left it since. */
  async inFrontWindow({ pointer }: Moment): Promise<Aim> {
    const { bounds } = await this.#front.forKeys();
    const point = pointer?.point ?? this.#pointer.at;
    return this.#points.reach(point && contains(bounds, point) ? point : rounded(centre(bounds)));
  }

  /** The window that keys go to, and what has the focus there, where that can be read. */
  async keyboard(): Promise<{ window: Window; field?: Element }> {
    const window = await this.#front.forKeys();
    return { window, field: await this.#text.focused(window) };
  }

  /** An element that was found, as it is now. What OCR found cannot be asked again. */
  async refresh(window: Window, element: Element): Promise<Element | undefined> {
    return element.ref === undefined ? element : this.#text.refresh(window, element.ref);
  }

  async #byText(target: TextTarget | SelectorTarget, { isFresh, patience }: Moment): Promise<Aim> {
    const where = (): Promise<Window> => this.#front.forReading(isFresh);
    const sought = this.isForRecipe ? forRecipe(target) : target;
    const {
      point,
      element,
      elements,
      whole,
      window: read,
    } = await makeReady(this.#text, this.#scroller, sought, where, patience);
    const { window } = await this.#points.reach(point);
    if (!belongsTo(window, read)) throw covered(window);
    return {
      point,
      window,
      element,
      reading: window!.id === read.id ? whole : undefined,
      written: 'text' in target ? rewriteTarget(elements, target, element, point) : undefined,
    };
  }

  async #inFrame(point: Point, { isFresh }: Moment): Promise<Aim> {
    const frame = this.#frame;
    if (isFresh) await this.#front.requireStill();
    const aim = await this.#points.reach(point);
    const { front } = frame;
    if (this.isForRecipe && front) {
      // Its position counts from the front window, which may be smaller than it was.
      const isOwn = aim.window?.kind === 'system' || aim.window?.pid === front.pid;
      if (!contains(front.bounds, point) && !(isOwn && aim.window!.kind === 'popup'))
        throw new Blocked('not-found', 'That position lies outside the window. Make the window larger.');
      if (!isOwn) throw covered(aim.window);
    }
    if (frame.shot?.masks.some(({ rect }) => contains(rect, point)))
      throw moved('That point was masked in the frame, and is in view now.');

    const { window } = aim;
    const shown = frame.covered
      ? frame.subject
      : frame.windows.find((other) => this.#isDrawn(other) && contains(other.bounds, point));
    // Rectangles do not say which of the docks and panels takes a click, so the pixels must speak for those.
    const isFurniture = !window || window.kind === 'system' || (isFresh && window.kind === 'popup');
    const inFrame = isFurniture ? frame.windows.find(({ id }) => id === window?.id) : shown;
    const isAsShown = (isFurniture && (isFresh || !shown)) || isInSamePlace(window, inFrame);
    if (!isAsShown && !this.#points.isOpenedMenu(window)) throw covered(window);
    if (!isFresh) return aim;

    const before = await frame.shot?.open();
    if (!before) throw new Blocked('no-permission', 'The frame has no picture, so a coordinate cannot be checked.');
    const now = await this.screen.shootAgain(before, patchAround(point));
    const within = window && isOrdinary(window) ? window.bounds : frame.area;
    if (!isUnmoved(before, now, point, within)) throw moved('What is under that point has changed since the frame.');
    return aim;
  }

  /** Where a frame does not mask one of Chaperone's own windows, it shows the window under that. */
  #isDrawn(window: Window): boolean {
    return isSolid(window) && this.screen.scope.exclusionOf(window) !== 'own';
  }
}
