import { intersect } from '../../../src-shared/geometry.ts';
import type { Ocr } from '../../vision/ocr/types.ts';
import { sleep, type Clock } from '../clock.ts';
import type { Frame, Frames } from './frames.ts';
import type { Screen } from './screen.ts';
import { cropShot } from './shot.ts';
import { recognise } from './recognise.ts';

/** No call has come for this long, so a model is thinking. */
const THINKING_MS = 300;
/** In characters. Few controls have a longer label. */
const LABEL = 24;

/**
 * Works on a frame while the model thinks. It captures nothing. What OCR finds goes only into OCR's own memory, which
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
  begin(screen: Screen, frame: Frame, life: AbortSignal): void {
    if (screen.isSlowToCapture) return;
    this.stop();
    this.#ending = new AbortController();
    // A failure comes again with the reading that a step needs, which has someone to tell.
    this.#work(screen.frames, frame, AbortSignal.any([this.#ending.signal, life])).catch(() => {});
  }

  async #work(frames: Frames, frame: Frame, signal: AbortSignal): Promise<void> {
    await sleep(this.#clock, THINKING_MS, signal);
    const shot = await frame.shot?.open();
    if (!shot || signal.aborted) return;
    frames.stockSpares(shot.bitmap);
    const window = frame.subject ?? frame.front;
    // Only a window that has needed OCR before is worth the work.
    const isWorthIt = window && window.id === frames.readByOcr && this.#ocr.remembersLines;
    const area = isWorthIt && intersect(window.bounds, shot.area);
    if (area) await recognise(this.#ocr, cropShot(shot, area), { signal, longest: LABEL });
  }
}
