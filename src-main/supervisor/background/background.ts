// Puts together what a call in the desktop's background has in place of the person's screen.
import type { Background as Abilities } from '../../surfaces/surface.ts';
import type { PersonWatch } from '../access/person-watch.ts';
import type { Clock } from '../clock.ts';
import type { BackgroundParts } from '../input/background-driver.ts';
import { ownOn, type Reached } from '../surfaces.ts';
import { Attention } from './attention.ts';
import { FrontKeeper } from './front-keeper.ts';
import { readersBehind, type Clicked } from './readers-behind.ts';
import { surfaceBehind } from './surface-behind.ts';
import { TaskWindow } from './task-window.ts';

export interface ReachedBehind extends Reached {
  behind: TaskWindow;
  parts: BackgroundParts;
}

interface Given {
  person: PersonWatch;
  clicked: Clicked;
  clock: Clock;
  signal: AbortSignal;
  isPaused: () => boolean;
}

/** `windowId` is that of the frame that the call goes on from. A look names its window later. */
export function reachBehind(
  { surface: desktop, readers, frames, own }: Reached,
  background: Abilities,
  windowId: string | undefined,
  { person, clicked, clock, signal, isPaused }: Given,
): ReachedBehind {
  const behind = new TaskWindow(windowId);
  const attention = new Attention(background, signal);
  const keeper = new FrontKeeper(desktop, background, person, behind, clock, isPaused);
  const surface = surfaceBehind(desktop, background, behind, attention, keeper, own.pid);
  return {
    surface,
    readers: readersBehind(readers, clicked, attention, clock),
    frames,
    own: ownOn(surface, own),
    behind,
    parts: { background, readers, person, keeper, attention, clicked },
  };
}
