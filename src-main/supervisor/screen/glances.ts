import { sleep } from '../clock.ts';
import type { PassingText } from './passing-text.ts';
import type { ScreenText } from './text.ts';

const TICK_MS = 100;
/** A toast shows for a second or two. A plain click is over sooner than this. */
const GAP_MS = 600;
/** An app that is slow to read gets this many times as long to itself. */
const REST = 5;

/**
 * Reads the front window now and then while a call only waits, so that `passing` hears of what shows meanwhile. It
 * uses no OCR, and no step waits for it. Returns the function that ends it.
 */
export function glanceWhileWaiting(text: ScreenText, passing: PassingText, mayLook: () => boolean): () => void {
  const { progress, frames } = text.screen;
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, progress.signal]);

  async function watch(): Promise<void> {
    for (;;) {
      const { epoch } = frames;
      await sleep(progress.clock, TICK_MS, signal);
      const isDue = progress.now() - passing.readAt >= Math.max(GAP_MS, REST * frames.readMs);
      if (isDue && epoch === frames.epoch && !text.isBusy && mayLook()) await text.glance(signal);
    }
  }
  // A reader that fails is a limit of the frame that follows, which asks it again.
  watch().catch(() => {});
  return () => ending.abort();
}
