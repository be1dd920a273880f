import { contains, distance, type Point } from '../../../src-shared/geometry.ts';
import type { Button, Direction } from '../../../src-shared/protocol/requests.ts';
import type { RawInput } from '../../surfaces/surface.ts';
import { isOrdinary } from '../access/scope.ts';
import { moved } from '../blocked.ts';
import type { Screen } from '../screen/screen.ts';
import type { FrontWindow } from './front-window.ts';
import type { InputGuard } from './guard.ts';
import type { Aim, PointGuard } from './point-guard.ts';

const ARRIVAL_MS = 150;
/** In points: the last stretch of a move. A page that follows the pointer ignores one that merely turns up. */
const LAST_STRETCH = 2;
/** Apps begin a drag only after real motion, and pick a drop target from what the pointer passes over. */
const DRAG_STRIDE = 12;
const DRAG_MOVES = { least: 8, most: 30 };
const DRAG_MOVE_MS = 12;
/** In points. A sortable list makes room only once the pointer has passed a row's middle. */
const OVERSHOOT = 3;
/** An app agrees on a drop with its target in several messages, and drops nothing until it has. */
const DWELL_MS = 60;
const NOTCH_MS = 8;
/** In points: how far apart the presses of a double click may lie. */
const SAME_SPOT = 8;

/** Where a task last put a surface's pointer. It outlasts the call. */
export interface PointerMemory {
  at?: Point;
  pressed?: { point: Point; button: Button; windowId?: string; time: number };
}

export class PointerDriver {
  readonly #input: RawInput;
  readonly #guard: InputGuard;
  readonly #points: PointGuard;
  readonly #front: FrontWindow;
  readonly #screen: Screen;
  readonly #memory: PointerMemory;
  /** Where each button that is down was pressed. */
  readonly #pressedAt = new Map<Button, Point>();

  constructor(
    input: RawInput,
    guard: InputGuard,
    points: PointGuard,
    front: FrontWindow,
    screen: Screen,
    memory: PointerMemory,
  ) {
    this.#input = input;
    this.#guard = guard;
    this.#points = points;
    this.#front = front;
    this.#screen = screen;
    this.#memory = memory;
  }

  get isFinger(): boolean {
    return this.#input.touch !== undefined;
  }

  async moveTo({ point: to, window }: Aim): Promise<void> {
    const { progress } = this.#screen;
    const from = this.#memory.at;
    if (this.#pressedAt.size === 0 || !from) {
      if (!this.isFinger)
        await this.#move({
          x: to.x + (to.x - LAST_STRETCH < (window?.bounds.x ?? to.x) ? LAST_STRETCH : -LAST_STRETCH),
          y: to.y,
        });
      return this.#move(to);
    }
    const moves = Math.min(DRAG_MOVES.most, Math.max(DRAG_MOVES.least, Math.ceil(distance(from, to) / DRAG_STRIDE)));
    for (let i = 1; i <= moves; i++) {
      await this.#move(between(from, to, i / moves));
      await progress.sleep(DRAG_MOVE_MS);
    }
    await progress.bounded((signal) => this.#input.drain(signal));
  }

  /** Takes what is held to a target as a hand would: a little past it, back, and to rest. */
  async carry(aim: Aim): Promise<void> {
    const { progress } = this.#screen;
    const [from, to] = [this.#memory.at!, aim.point];
    await this.moveTo(aim);
    const past = between(from, to, 1 + OVERSHOOT / distance(from, to));
    if (this.isFinger || !aim.window || !contains(aim.window.bounds, past)) return;
    for (const point of [past, to]) {
      await progress.sleep(DWELL_MS);
      await this.#move(point);
      await progress.bounded((signal) => this.#input.drain(signal));
    }
    await progress.sleep(DWELL_MS);
  }

  /**
   * Waits until a press here can no longer make a double click with the last one, and says whether it had to. Each of the
   * two was judged as a single click, which selects a program where a double click would run it.
   */
  async outwaitDoubleClick({ point, window }: Aim, button: Button): Promise<boolean> {
    const { progress } = this.#screen;
    const last = this.#memory.pressed;
    if (last?.button !== button || last.windowId !== window?.id || distance(last.point, point) > SAME_SPOT)
      return false;
    const left = last.time + (this.#input.doubleClickMs ?? 0) - progress.now();
    if (left > 0) await progress.sleep(left);
    return left > 0;
  }

  /** Presses only if the pointer is still where we put it. `count` says which click of a double click this is. */
  async press(aim: Aim, button: Button, count = 1): Promise<void> {
    const toggle = (down: boolean): Promise<void> => {
      if (down) this.#pressedAt.set(button, aim.point);
      else this.#pressedAt.delete(button);
      return this.#input.button(button, down, count);
    };
    await this.#guard.hold(`button ${button}`, 'act', toggle, async () => {
      await this.#points.reachAgain(aim);
      await this.#requirePointer(aim.point);
    });
    this.#memory.pressed = { point: aim.point, button, windowId: aim.window?.id, time: this.#screen.progress.now() };
    if (aim.window && isOrdinary(aim.window)) this.#front.bring(aim.window);
    else if (aim.window) this.#front.address(aim.window);
  }

  release(button: Button): Promise<void> {
    return this.#guard.release(`button ${button}`);
  }

  /** The drop is an act of its own, so it has its own last look at the person and the target. */
  async drop(aim: Aim, button: Button): Promise<void> {
    await this.#points.reachAgain(aim);
    await this.#guard.checkPerson();
    await this.release(button);
  }

  async scroll({ point }: Aim, direction: Direction, notches: number): Promise<void> {
    const { progress, frames } = this.#screen;
    for (let i = 0; i < notches; i++) {
      if (i > 0) await progress.sleep(NOTCH_MS);
      await this.#guard.send(
        'act',
        () => this.#input.scroll(direction),
        () => this.#requirePointer(point),
      );
      frames.movedAt = progress.now();
    }
  }

  /** Takes a refused drag back to where it began, so that letting go drops nothing. */
  async retreat(): Promise<void> {
    const [start] = this.#pressedAt.values();
    if (start) await this.#move(start);
  }

  #move(to: Point): Promise<void> {
    return this.#guard.send('move', () => this.#input.move((this.#memory.at = to)));
  }

  async #requirePointer(at: Point): Promise<void> {
    const { progress } = this.#screen;
    const isThere = async (): Promise<boolean> => distance(await progress.bounded(() => this.#input.pointer()), at) < 1;
    if (!(await progress.poll(ARRIVAL_MS, isThere))) throw moved('The pointer did not stay on the target.');
  }
}

const between = (from: Point, to: Point, part: number): Point => ({
  x: Math.round(from.x + (to.x - from.x) * part),
  y: Math.round(from.y + (to.y - from.y) * part),
});
