import { isDeepStrictEqual } from 'node:util';
import type { Rect } from '../../../src-shared/geometry.ts';
import type { LiveFrame } from '../../../src-shared/live-frame.ts';
import type { Bitmap } from '../../vision/bitmap.ts';
import type { Imaging } from '../../vision/imaging.ts';
import { isOwnFault } from '../blocked.ts';
import { sleep, type Clock } from '../clock.ts';
import type { Shot } from '../screen/shot.ts';
import { GaveWay } from './shared-camera.ts';

export type Pace = 'fast' | 'slow' | 'none';

type Shown = Omit<LiveFrame, 'taskId'>;

export interface FeedParts {
  pace(): Pace;
  /** A frame would take time from the task's call just now. */
  isHurried(): boolean;
  shoot(signal: AbortSignal): Promise<Shot>;
  modelArea(): Rect | undefined;
  show(frame: Shown): void;
}

/** From the end of one frame to the start of the next, so a slow surface gets fewer. */
const FAST_MS = 200;
const SLOW_MS = 1_000;
/** The gap is at least this many times as long as the last picture took to make, which grows as the machine gets busy. */
const REST_PER_WORK = 30;
/** A frame waits this long for a call that it would hold up. A long text is still seen. */
const HURRIED_MS = 1_500;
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
      for (let waited = 0; waited < HURRIED_MS && parts.isHurried(); waited += POLL_MS)
        await sleep(clock, POLL_MS, signal);
      this.review();
      signal.throwIfAborted();
      const gap = await this.#take(signal);
      await sleep(clock, gap, signal);
      for (let waited = gap; waited < SLOW_MS && parts.pace() === 'slow'; waited += FAST_MS)
        await sleep(clock, FAST_MS, signal);
    }
  }

  /** Returns how long to wait before the next. There may be no picture, as behind the lock screen or of a hung app. */
  async #take(signal: AbortSignal): Promise<number> {
    let shot: Shot;
    try {
      shot = await this.#parts.shoot(signal);
    } catch (error) {
      if (signal.aborted) throw error;
      if (error instanceof GaveWay) return FAST_MS;
      this.#amend({ stillSince: this.#last?.at });
      if (isOwnFault(error)) throw error;
      return SLOW_MS;
    }
    // The rules may have changed during the capture.
    this.review();
    signal.throwIfAborted();

    const began = this.#clock.now();
    const { bitmap } = shot;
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
    return Math.min(SLOW_MS, Math.max(FAST_MS, REST_PER_WORK * (this.#clock.now() - began)));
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
