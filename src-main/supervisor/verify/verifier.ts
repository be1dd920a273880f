import { intersect } from '../../../src-shared/geometry.ts';
import type { Condition } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Ocr } from '../../vision/ocr/types.ts';
import type { Permit } from '../access/permit.ts';
import { isOrdinary } from '../access/scope.ts';
import type { Blocked } from '../blocked.ts';
import type { FrontWindow } from '../input/front-window.ts';
import type { InputGuard } from '../input/guard.ts';
import { appearedBetween, type Appeared } from '../screen/appeared.ts';
import { differs } from '../screen/shot.ts';
import type { ScreenText } from '../screen/text.ts';
import { awaitCondition, CONDITION_MS, watch } from './conditions.ts';
import type { Settling } from './settling.ts';
import { readBack, type ReadBack } from './read-back.ts';

/** A button's pressed look has faded by then. */
const PRESS_FADE_MS = 600;

export interface Expected {
  condition: Condition;
  timeoutMs?: number;
  /** The window that the step acts on. */
  window?: Window;
  /** `pause`: the step only waits. `raise`: it brings a window forward, in which the condition may have held all along. */
  kind: 'input' | 'scroll' | 'pause' | 'raise';
  /** The pointer has just arrived, and its hover colour must not pass for the step's doing. */
  isHovering: boolean;
}

/** `isUntouched`: in all the wait, nothing on the screen had changed. */
export type Outcome = { isMet: true } | { isMet: false; block: Blocked; isUntouched: boolean };

/** The last stage: looks again, to see what a step has brought about. */
export class Verifier {
  readonly settling: Settling;
  readonly #text: ScreenText;
  readonly #guard: InputGuard;
  readonly #front: FrontWindow;
  readonly #permit: Permit;
  readonly #ocr: Pick<Ocr, 'read'>;

  constructor(
    settling: Settling,
    text: ScreenText,
    guard: InputGuard,
    front: FrontWindow,
    permit: Permit,
    ocr: Pick<Ocr, 'read'>,
  ) {
    this.settling = settling;
    this.#text = text;
    this.#guard = guard;
    this.#front = front;
    this.#permit = permit;
    this.#ocr = ocr;
  }

  /** Notes how things stand before a step's input. The function that it gives waits for the condition. */
  async expect({
    condition,
    timeoutMs = CONDITION_MS,
    window,
    kind,
    isHovering,
  }: Expected): Promise<() => Promise<Outcome>> {
    const { screen } = this.#text;
    const { settling } = this;
    const { area } = await screen.scene({ of: 'screen' });
    let untouched = isHovering ? await settling.restingShot() : undefined;
    const beforeEachLook = (): Promise<void> => this.#guard.checkPerson().then(() => this.#permit.admit('view'));
    const watched = await watch(this.#text, condition, {
      // A clock in the corner of the screen is no effect of a step in a window.
      area: (window?.kind === 'normal' && intersect(window.bounds, area)) || area,
      acted: window && isOrdinary(window) ? window : undefined,
      proves: kind === 'input' || kind === 'scroll',
      scrolls: kind === 'scroll',
      beforeEachLook,
    });

    return async () => {
      // What is so at once may be left from before the last input. A "Loading" has to come before it can go.
      const mayBeEarly = kind === 'pause' && !('changed' in condition) && !this.#guard.isHeld() && !settling.isSettled;
      const isEarly = mayBeEarly && (await watched.check()).answer === 'yes';
      if (isEarly) await settling.settle();
      const start = screen.progress.now();
      const each = async (): Promise<void> => {
        await beforeEachLook();
        const hasFaded = screen.progress.now() - start >= Math.min(PRESS_FADE_MS, timeoutMs);
        if (untouched && hasFaded && differs(untouched, await screen.shoot(untouched.area))) untouched = undefined;
      };
      const block = isEarly && 'text' in condition ? undefined : await awaitCondition(screen, watched, timeoutMs, each);
      if (block) return { isMet: false, block, isUntouched: untouched !== undefined };
      const front = 'title' in condition ? await screen.front() : undefined;
      if (front) this.#front.bring(front);
      settling.markAnswered();
      return { isMet: true };
    };
  }

  /** Whether the field that had the focus now holds the typed text. Throws where it is seen not to. */
  async readBack(window: Window, field: Element | undefined, typed: string): Promise<ReadBack> {
    await this.settling.drain();
    return readBack(this.#text, () => this.#guard.checkPerson(), window, field, typed);
  }

  /** What the input since the screen last stood still has drawn in a window. */
  async appearedIn(window: Window, isLast: boolean): Promise<Appeared> {
    // A key that is down repeats, so nothing is waited for then.
    if (this.#guard.isHeld()) return { lines: async () => [] };
    const before = await this.settling.lastSeen();
    await this.settling.settle(isLast);
    return appearedBetween(
      before,
      await this.settling.lastSeen(),
      window.bounds,
      this.#ocr,
      this.#text.screen.progress.clock,
    );
  }

  /** Waits for a window that the task may see and that passes the test, in front or not. */
  awaitWindow(test: (window: Window) => boolean, ms: number): Promise<Window | undefined> {
    const { screen } = this.#text;
    return screen.progress.poll(ms, async () => {
      await this.#guard.checkPerson();
      return screen.scope.nameable(await screen.windows()).find(test);
    });
  }

  /** Lets time pass, and ends early if the person steps in. */
  async pause(ms: number, each: () => Promise<void>): Promise<void> {
    await this.#text.screen.progress.poll(ms, () =>
      this.#guard
        .checkPerson()
        .then(each)
        .then(() => undefined),
    );
  }
}
