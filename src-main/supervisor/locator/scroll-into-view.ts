import { bottom, centre, distance, right, rounded, type Point, type Rect } from '../../../src-shared/geometry.ts';
import type { Direction } from '../../../src-shared/protocol/requests.ts';
import type { Node } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { ElementDriver } from '../input/element-driver.ts';
import type { InputGuard } from '../input/guard.ts';
import { belongsTo, covered, type PointGuard } from '../input/point-guard.ts';
import type { PointerDriver } from '../input/pointer-driver.ts';
import type { Screen } from '../screen/screen.ts';
import { ancestorsOf } from '../screen/tree.ts';
import type { Settling } from '../verify/settling.ts';
import type { Match } from './find.ts';

/** A notch scrolls up to this many points, so dividing by it does not overshoot. */
export const NOTCH = 120;
export const MOST_NOTCHES = 30;
const MOST_SCROLLS = 20;
/** A notch that is longer than the scroller jumps over the target, back and forth. */
const MOST_TURNS = 3;
/** Chromium's tree gives positions from halfway through a scroll, and the last one some time after. */
const STEADY_MS = 500;
const STUCK_MS = 2_000;
/** A ticker never comes to rest. */
const RESTLESS_MS = 8_000;
/** A wheel over one of these changes its value, and scrolls nothing. */
const TURNS_WITH_WHEEL = ['select', 'slider', 'field', 'tab'];

/** How far the scrolling to one target has got. */
export interface ScrollState {
  /** The last try, and where the target was before it. */
  last?: { box: Rect; at: number; direction?: Direction };
  /** Where the target has been since, and from when. */
  seen?: { box: Rect; since: number };
  /** How many scrollers around the target have not helped. */
  stuckScrollers: number;
  scrolls: number;
  turns: number;
}

/** Brings a target into view: by asking its app, or else by the wheel over each scroller around it, from the innermost. */
export class ScrollIntoView {
  readonly #elements: ElementDriver;
  readonly #pointer: PointerDriver;
  readonly #points: PointGuard;
  readonly #guard: InputGuard;
  readonly #settling: Settling;
  readonly #screen: Screen;

  constructor(
    elements: ElementDriver,
    pointer: PointerDriver,
    points: PointGuard,
    guard: InputGuard,
    settling: Settling,
    screen: Screen,
  ) {
    this.#elements = elements;
    this.#pointer = pointer;
    this.#points = points;
    this.#guard = guard;
    this.#settling = settling;
    this.#screen = screen;
  }

  /** Takes one step, which may be to let the last scroll come to rest. False once scrolling cannot help. */
  async advance(window: Window, match: Match, state: ScrollState): Promise<boolean> {
    const { progress, frames } = this.#screen;
    const { box } = match;
    const { last } = state;
    if (this.#guard.isInGesture) return false;
    if (last) {
      if (!state.seen || distance(state.seen.box, box) >= 1) state.seen = { box, since: progress.now() };
      const isStuck = distance(last.box, box) < 1;
      if (progress.now() - state.seen.since < (isStuck ? STUCK_MS : STEADY_MS))
        return progress.now() - last.at <= RESTLESS_MS;
      if (isStuck && last.direction) state.stuckScrollers++;
    }
    const scrollers = scrollersOf(match, window);
    const scroller = scrollers[state.stuckScrollers];
    if (!scroller || state.turns > MOST_TURNS || ++state.scrolls > MOST_SCROLLS) return false;

    const direction = await this.#guard.gesture(async () => {
      if (!last && (await this.#elements.act(window, match.element, { kind: 'scrollTo' }))) return undefined;
      return this.#turnWheel(window, match, scroller);
    });
    frames.movedAt = progress.now();
    await this.#settling.settle();
    if (last?.direction && direction !== last.direction) state.turns++;
    Object.assign(state, { last: { box, at: progress.now(), direction }, seen: undefined });
    return true;
  }

  /** Turns the wheel at a point, and waits for the window to rest. False while something is held. */
  async turn(window: Window, point: Point, direction: Direction, notches: number): Promise<boolean> {
    if (this.#guard.isInGesture) return false;
    await this.#guard.gesture(() => this.#wheelAt(window, point, direction, notches));
    this.#screen.frames.movedAt = this.#screen.progress.now();
    await this.#settling.settle();
    return true;
  }

  async #turnWheel(window: Window, { box, element, reading }: Match, scroller: Node): Promise<Direction> {
    const view = scroller.visible!;
    // A scroller that is itself out of view has to come first.
    const wanted = ancestorsOf(element).findLast((inner) => inner.scrolls && !inner.visible)?.box ?? box;
    const [from, to] = [centre(view), centre(wanted)];
    const isSideways = to.y >= view.y && to.y < bottom(view) && (to.x < view.x || to.x >= right(view));
    const gap = isSideways ? to.x - from.x : to.y - from.y;
    const direction = isSideways ? (gap > 0 ? 'right' : 'left') : gap > 0 ? 'down' : 'up';

    const [content] = reading.elements
      .filter((other) => other.visible && !TURNS_WITH_WHEEL.includes(other.role))
      .filter(
        (other) => ancestorsOf(other).find(({ scrolls }) => scrolls) === ('role' in scroller ? scroller : undefined),
      )
      .map(({ visible }) => centre(visible!))
      .toSorted((a, b) => distance(a, from) - distance(b, from));
    await this.#wheelAt(window, rounded(content ?? from), direction, Math.max(1, Math.floor(Math.abs(gap) / NOTCH)));
    return direction;
  }

  async #wheelAt(window: Window, point: Point, direction: Direction, notches: number): Promise<void> {
    const aim = await this.#points.reach(point);
    if (!belongsTo(aim.window, window)) throw covered(aim.window);
    await this.#pointer.moveTo(aim);
    await this.#pointer.scroll(aim, direction, Math.min(MOST_NOTCHES, notches));
  }
}

/** What could be scrolled to show a match, from the innermost. An editor scrolls its own text. */
function scrollersOf({ element }: Match, { bounds }: Window): Node[] {
  const known = [...(element.multiline ? [element] : []), ...ancestorsOf(element).filter(({ scrolls }) => scrolls)];
  const shown = known.filter(({ visible }) => visible);
  return shown.length > 0 ? shown : [{ text: '', box: bounds, visible: bounds }];
}
