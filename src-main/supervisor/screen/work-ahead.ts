import { contains, intersect, type Point, type Rect } from '../../../src-shared/geometry.ts';
import type { Ocr } from '../../vision/ocr/types.ts';
import { sleep, type Clock } from '../clock.ts';
import type { Frame } from './frames.ts';
import type { Screen } from './screen.ts';
import { cropShot, type Shot } from './shot.ts';
import { recognise } from './text.ts';

/** No call has come for this long, so a model is thinking. */
const THINKING_MS = 300;
/** In characters. Few controls have a longer label. */
const LABEL = 24;

/**
 * Does work on a frame before a step needs it. It captures nothing. What OCR finds goes only into OCR's own memory, which
 * answers for the very same ink alone, so no verdict rests on an old picture.
 */
export class WorkAhead {
  readonly #ocr: Pick<Ocr, 'read' | 'remembersLines'>;
  readonly #clock: Clock;
  #ending = new AbortController();

  constructor(ocr: Pick<Ocr, 'read' | 'remembersLines'>, clock: Clock) {
    this.#ocr = ocr;
    this.#clock = clock;
  }

  stop(): void {
    this.#ending.abort();
  }

  /** Gets the memory for the next captures, and reads the labels of the frame's window. */
  whileModelThinks(screen: Screen, frame: Frame, life: AbortSignal): void {
    if (screen.isSlowToCapture) return;
    this.#begin(frame, life, THINKING_MS, async (shot, signal) => {
      screen.frames.stockSpares(shot.bitmap);
      const area = this.#areaForOcr(screen, frame);
      if (area) await recognise(this.#ocr, cropShot(shot, area), { signal, longest: LABEL });
    });
  }

  /** Reads what a call's later presses will land on, while its first is judged. */
  readAt(screen: Screen, frame: Frame, points: Point[]): void {
    const area = points.length > 0 && this.#areaForOcr(screen, frame);
    if (!area) return;
    this.#begin(frame, screen.progress.signal, 0, async (shot, signal) => {
      for (const near of points) if (contains(area, near)) await recognise(this.#ocr, shot, { signal, near });
    });
  }

  /** Only a window that has needed OCR before is worth the work. */
  #areaForOcr({ frames }: Screen, { subject, front, area }: Frame): Rect | undefined {
    const window = subject ?? front;
    const isWorthIt = window && window.id === frames.readByOcr && this.#ocr.remembersLines;
    return isWorthIt ? intersect(window.bounds, area) : undefined;
  }

  #begin(frame: Frame, life: AbortSignal, ms: number, work: (shot: Shot, signal: AbortSignal) => Promise<void>): void {
    this.stop();
    const signal = AbortSignal.any([(this.#ending = new AbortController()).signal, life]);
    sleep(this.#clock, ms, signal)
      .then(() => frame.shot?.open())
      .then((shot) => (shot && !signal.aborted ? work(shot, signal) : undefined))
      // A failure comes again with the reading that a step needs, which has someone to tell.
      .catch(() => {});
  }
}
