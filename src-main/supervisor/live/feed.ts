import { isDeepStrictEqual } from 'node:util';
import type { Rect, Size } from '../../../src-shared/geometry.ts';
import type { LiveFrame } from '../../../src-shared/live-frame.ts';
import type { Bitmap } from '../../vision/bitmap.ts';
import type { Imaging } from '../../vision/imaging.ts';
import { isOwnFault } from '../blocked.ts';
import { sleep, type Clock } from '../clock.ts';
import type { Shot } from '../screen/shot.ts';
import { GaveWay } from './shared-camera.ts';
import { shrink } from './shrink.ts';

export type Pace = 'fast' | 'slow' | 'none';

type Shown = Omit<LiveFrame, 'taskId'>;

export interface FeedParts {
  pace(): Pace;
  isInGesture(): boolean;
  shoot(signal: AbortSignal): Promise<Shot>;
  modelArea(): Rect | undefined;
  show(frame: Shown): void;
}

/** The live view's picture on a Retina display. */
const MOST: Size = { width: 640, height: 400 };
/** From the end of one frame to the start of the next, so a slow surface or a busy machine gets fewer. */
const FAST_MS = 200;
const SLOW_MS = 1_000;
/** A frame waits this long for a gesture to end. Most do, and a long text is still seen as it is typed. */
const GESTURE_MS = 200;
const POLL_MS = 50;

/** Takes the live frames of one task for as long as its pace allows, and shows those that differ from the last. */
export class Feed {
  readonly #clock: Clock;
  readonly #imaging: Imaging;
  readonly #parts: FeedParts;
  #running: AbortController | undefined;
  #last: { shown: Shown; bitmap: Bitmap; at: number } | undefined;

  constructor(clock: Clock, imaging: Imaging, parts: FeedParts) {
    this.#clock = clock;
    this.#imaging = imaging;
    this.#parts = parts;
  }

  /** Call this whenever the pace may have changed. At rest, the feed has no timer. */
  readonly review = (): void => {
    const modelArea = this.#parts.modelArea();
    if (modelArea) this.#amend({ modelArea });
    if (this.#parts.pace() === 'none') {
      this.stop();
    } else if (!this.#running) {
      const { signal } = (this.#running = new AbortController());
      // After a fault the feed stays as if it ran, so that the fault is logged once.
      this.#run(signal).catch((error: unknown) => signal.aborted || console.error('Live frames have failed.', error));
    }
  };

  stop(): void {
    this.#running?.abort();
    this.#running = undefined;
    this.#amend({ stillSince: this.#last?.at });
  }

  async #run(signal: AbortSignal): Promise<void> {
    const [clock, parts] = [this.#clock, this.#parts];
    // The call that woke the feed goes first.
    await sleep(clock, POLL_MS, signal);
    for (;;) {
      for (let waited = 0; waited < GESTURE_MS && parts.isInGesture(); waited += POLL_MS)
        await sleep(clock, POLL_MS, signal);
      this.review();
      signal.throwIfAborted();
      const hasFailed = !(await this.#take(signal));
      await sleep(clock, FAST_MS, signal);
      for (let waited = FAST_MS; waited < SLOW_MS && (hasFailed || parts.pace() === 'slow'); waited += FAST_MS)
        await sleep(clock, FAST_MS, signal);
    }
  }

  /** False if there is no picture to be had, as behind the lock screen or of an app that has hung. */
  async #take(signal: AbortSignal): Promise<boolean> {
    let shot: Shot;
    try {
      shot = await this.#parts.shoot(signal);
    } catch (error) {
      if (signal.aborted) throw error;
      if (error instanceof GaveWay) return true;
      this.#amend({ stillSince: this.#last?.at });
      if (isOwnFault(error)) throw error;
      return false;
    }
    // The rules may have changed during the capture.
    this.review();
    signal.throwIfAborted();

    const bitmap = shrink(shot.bitmap, MOST);
    const size = { width: bitmap.width, height: bitmap.height };
    const at = this.#clock.date();
    const last = this.#last;
    if (last && isDeepStrictEqual(last.shown.area, shot.area) && last.bitmap.data.equals(bitmap.data)) {
      last.at = at;
      this.#amend({ stillSince: undefined });
    } else {
      const picture = this.#imaging.encode(bitmap, size);
      this.#last = { shown: { picture, size, area: shot.area, modelArea: this.#parts.modelArea()! }, bitmap, at };
      this.#parts.show(this.#last.shown);
    }
    return true;
  }

  /** Shows the last picture again, if this changes what is said of it. */
  #amend(change: Partial<Shown>): void {
    const last = this.#last;
    if (
      !last ||
      Object.entries(change).every(([key, value]) => isDeepStrictEqual(last.shown[key as keyof Shown], value))
    )
      return;
    last.shown = { ...last.shown, ...change };
    this.#parts.show(last.shown);
  }
}
