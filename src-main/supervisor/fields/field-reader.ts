import { rectToSurface, snap, type Rect } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { changedBox, isCaret } from '../../vision/change.ts';
import type { ElementDriver } from '../input/element-driver.ts';
import type { InputGuard } from '../input/guard.ts';
import type { ScreenText } from '../screen/text.ts';
import { pair, scaleOf } from '../screen/shot.ts';
import type { Settling } from '../verify/settling.ts';

/** A reader has this long, since its answer last changed, to show what the input has done. */
const LAG_MS = 1_000;
/** What never stops changing is given up after this long. */
const RESTLESS_MS = 10_000;
const EVERY_MS = 20;
const DRAWN_MS = 50;

/** Gives the box of what has changed since it was made, apart from a caret. Undefined where that cannot be seen. */
export type PixelWatch = () => Promise<Rect | 'nothing' | undefined>;

/** Follows a control while a step works on it. */
export class FieldReader {
  readonly text: ScreenText;
  readonly #guard: InputGuard;
  readonly #settling: Settling;
  readonly #elements: ElementDriver;

  constructor(text: ScreenText, guard: InputGuard, settling: Settling, elements: ElementDriver) {
    this.text = text;
    this.#guard = guard;
    this.#settling = settling;
    this.#elements = elements;
  }

  /** Reads until the answer is right or has stopped changing, and gives the last one. */
  async until<T>(read: () => Promise<T>, isRight: (answer: T) => boolean, ms = LAG_MS): Promise<T> {
    const { progress } = this.text.screen;
    await this.#settling.awaitApp();
    const start = progress.now();
    let [last, changedAt] = ['', start];
    for (;;) {
      const began = progress.now();
      const answer = await read();
      if (isRight(answer)) return answer;
      const told = JSON.stringify(answer) ?? '';
      if (told !== last) [last, changedAt] = [told, began];
      if (began - changedAt >= ms || began - start >= Math.max(ms, RESTLESS_MS)) return answer;
      await progress.sleep(EVERY_MS);
      await this.#guard.checkPerson();
    }
  }

  /** Waits until the app has drawn what the input so far has done. */
  async settle(): Promise<void> {
    await this.#settling.awaitApp();
    await this.text.screen.progress.sleep(DRAWN_MS);
  }

  /** Asks the app to bring an element into view, between two steps. */
  async scrollTo(window: Window, element: Element): Promise<void> {
    await this.#guard.gesture(() => this.#elements.act(window, element, { kind: 'scrollTo' }));
    await this.#settling.settle();
  }

  /** What OCR reads in a part of a window. */
  async linesIn(window: Window, box: Rect): Promise<string[]> {
    const pixels = await this.text.shootWindow(window, snap(box));
    return (pixels && (await this.text.readArea(pixels.shot, box)))?.elements.map(({ text }) => text) ?? [];
  }

  async watchPixels(window: Window): Promise<PixelWatch> {
    const shoot = async () => (await this.text.shootWindow(window, window.bounds))?.shot;
    const before = await shoot();
    return async () => {
      const now = await shoot();
      const bitmaps = before && now && pair(before, now, now.area);
      if (!bitmaps) return undefined;
      const change = changedBox(...bitmaps);
      if (!change || isCaret(change, scaleOf(now))) return 'nothing';
      return rectToSurface({ area: now.area, size: bitmaps[0] }, change);
    };
  }
}
