import type { Rect } from '../../../src-shared/geometry.ts';
import type { Screen } from './screen.ts';
import { differs, isIdentical, type Shot } from './shot.ts';

/** How long an app may take to begin showing its answer, after it has taken the input. */
const REACTION_MS = 250;
/** How long the screen must then stand still: about five frames of a display. */
const STILL_MS = 80;
/** A video or a spinner never stands still. */
const PATIENCE_MS = 1_200;
const EVERY_MS = 16;

export interface Settled {
  shot: Shot;
  still: boolean;
}

interface Watching {
  /** The area as it was. */
  before?: Shot;
  /** The shot may become a picture, so what lies under Chaperone's own windows is watched too. */
  uncovers?: boolean;
  /** Can use the wait. It gets the shot that will be the result unless the screen changes again. */
  meanwhile?: (shot: Shot) => unknown;
}

/** Watches `area` until it has answered the input and stands still. */
export async function settle(
  screen: Screen,
  area: Rect,
  { before, uncovers, meanwhile }: Watching = {},
): Promise<Settled> {
  const { progress, frames } = screen;
  let takenAt = 0;
  const shoot = async (into = frames.takeSpare()): Promise<Shot> => {
    const taken = await screen.shoot(area, into);
    takenAt = progress.now();
    return uncovers ? screen.uncoverIfPossible(taken) : taken;
  };
  const start = progress.now();
  let shot = await shoot();
  let took = progress.now() - start;
  let spare: Shot | undefined;
  let changedAt = before && !differs(before, shot) ? undefined : takenAt;
  let changes = 0;
  const due = (): number => (changedAt === undefined ? start + REACTION_MS : changedAt + STILL_MS);
  for (;;) {
    const left = due() - progress.now();
    // A slow capture that began early would outlast the wait, and yet could not end it.
    const isSlow = took + EVERY_MS >= Math.max(left, STILL_MS);
    await progress.sleep(left > 2 * EVERY_MS && !isSlow ? EVERY_MS : Math.max(0, left + 1));
    // The time is read first, so that a slow capture does not pass for a still screen.
    const now = progress.now();
    const next = await shoot(spare?.bitmap);
    took = progress.now() - now;
    const isSame = isIdentical(shot, next);
    if (!isSame && differs(shot, next)) {
      changedAt = takenAt;
      if (++changes > 1) frames.movedAt = changedAt;
    }
    [shot, spare] = isSame ? [shot, next] : [next, shot];
    if (now >= due() || now - start >= PATIENCE_MS) {
      frames.giveSpare(spare.bitmap);
      return { shot, still: now >= due() };
    }
    if (isSame && changedAt !== undefined) await meanwhile?.(shot);
  }
}
