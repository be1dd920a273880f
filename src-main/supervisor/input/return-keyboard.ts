import type { Surface } from '../../surfaces/surface.ts';
import { sleep, type Clock } from '../clock.ts';
import type { OwnInterface } from '../controls.ts';
import { isOrdinary } from '../access/scope.ts';

const RETURN_MS = 500;
const EVERY_MS = 10;

/**
 * Gives the keyboard back after a click on one of our panels has taken it. The click has raised no other app's window,
 * so the topmost of them is the one that had it. The person's answer waits for this, so it neither fails nor lasts.
 */
export async function returnKeyboard(surface: Surface, own: OwnInterface, clock: Clock): Promise<void> {
  const over = new AbortController();
  const { signal } = over;

  async function focusTheirs(): Promise<void> {
    const [front, windows] = await Promise.all([surface.front(), surface.windows()]);
    const theirs = windows.find((window) => isOrdinary(window) && window.pid !== own.pid);
    if (!theirs || (front && front.pid !== own.pid)) return;
    await surface.focus(theirs, signal);
    while ((await surface.front())?.id !== theirs.id) await sleep(clock, EVERY_MS, signal);
  }

  // A window that cannot be focused costs the person one click, and no task is harmed: each checks the front itself.
  await Promise.race([focusTheirs(), sleep(clock, RETURN_MS, signal)]).catch(() => {});
  over.abort();
}
