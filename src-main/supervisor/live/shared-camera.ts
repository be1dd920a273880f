import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { intersect, rectToPixels, type Rect, type Size } from '../../../src-shared/geometry.ts';
import type { Surface, Window } from '../../surfaces/surface.ts';
import type { Bitmap } from '../../vision/bitmap.ts';
import { waitFor, type Clock } from '../clock.ts';
import { shrink } from './shrink.ts';

/** The live view's picture on a Retina display. */
const MOST: Size = { width: 640, height: 400 };
/** A task that watches the screen captures it again within this time. */
const BETWEEN_CAPTURES_MS = 120;

/** A live capture was given up, because a task wanted one. */
export class GaveWay extends Error {}

/**
 * Shares a surface's captures between tasks and the live view, so that no task waits for a live frame. Most surfaces take
 * one capture at a time, and some take long over it. While a task is capturing, the live view copies one of its pictures.
 * Otherwise it takes its own, and gives that up as soon as a task wants one.
 */
export class SharedCamera {
  /** The same surface, but for telling this of each capture. */
  readonly forTasks: Surface;
  readonly surface: Surface;
  readonly #clock: Clock;
  readonly #tasks = new EventEmitter<{ capture: [target: Rect | Window, taking: Promise<Bitmap>] }>();
  #taking = 0;
  #tookAt = -Infinity;
  /** The last live capture at its full size. Capturing into it again spares the garbage collector. */
  #spare: WeakRef<Bitmap> | undefined;

  constructor(surface: Surface, clock: Clock) {
    this.surface = surface;
    this.#clock = clock;
    const captures: Partial<Surface> = {
      capture: (area, ...rest) => this.#announce(area, surface.capture(area, ...rest)),
      captureWindow: (window, signal, part) =>
        this.#announce({ ...window, bounds: part ?? window.bounds }, surface.captureWindow(window, signal, part)),
    };
    this.forTasks = new Proxy(surface, {
      get(_, name: keyof Surface) {
        const value = captures[name] ?? surface[name];
        // A surface may be a class with private fields, which a proxy does not have.
        return typeof value === 'function' ? value.bind(surface) : value;
      },
    });
  }

  /** An area, or a window whatever covers it, as it is after this call. The picture is small, and not masked. */
  async captureLive(target: Rect | Window, signal: AbortSignal): Promise<Bitmap> {
    const isInUse = this.#taking > 0 || this.#clock.now() - this.#tookAt < BETWEEN_CAPTURES_MS;
    const { copy } = isInUse ? await this.#copyOfNext(target, signal) : {};
    if (copy) return copy;
    signal.throwIfAborted();
    if (this.#taking > 0) throw new GaveWay();

    const wanted = new AbortController();
    const giveWay = (): void => wanted.abort(new GaveWay());
    const either = AbortSignal.any([signal, wanted.signal]);
    this.#tasks.once('capture', giveWay);
    const spare = this.#spare?.deref();
    this.#spare = undefined;
    try {
      const { surface } = this;
      const full = await ('id' in target
        ? surface.captureWindow(target, either)
        : surface.capture(target, either, spare));
      this.#spare = new WeakRef(full);
      return shrink(full, MOST);
    } catch (error) {
      throw either.aborted ? either.reason : error;
    } finally {
      this.#tasks.off('capture', giveWay);
    }
  }

  async #announce(target: Rect | Window, taking: Promise<Bitmap>): Promise<Bitmap> {
    this.#taking++;
    // A listener gets the picture first, before the task paints its masks into it or uses its memory again.
    this.#tasks.emit('capture', target, taking);
    try {
      return await taking;
    } finally {
      this.#taking--;
      this.#tookAt = this.#clock.now();
    }
  }

  /** Has no `copy` if no task soon begins a capture that takes in the target. */
  #copyOfNext(target: Rect | Window, signal: AbortSignal): Promise<{ copy?: Promise<Bitmap> }> {
    const area = areaOf(target);
    return waitFor(signal, (resolve) => {
      const listener = (taken: Rect | Window, taking: Promise<Bitmap>): void => {
        if (idOf(taken) !== idOf(target) || !isDeepStrictEqual(intersect(areaOf(taken), area), area)) return;
        this.#tasks.off('capture', listener);
        resolve({ copy: taking.then((size) => shrink(size, MOST, rectToPixels({ area: areaOf(taken), size }, area))) });
      };
      this.#tasks.on('capture', listener);
      const cancel = this.#clock.after(BETWEEN_CAPTURES_MS, () => resolve({}));
      return () => {
        cancel();
        this.#tasks.off('capture', listener);
      };
    });
  }
}

const areaOf = (target: Rect | Window): Rect => ('id' in target ? target.bounds : target);

const idOf = (target: Rect | Window): string | undefined => ('id' in target ? target.id : undefined);
