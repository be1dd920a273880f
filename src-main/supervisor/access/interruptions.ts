import type { Surface } from '../../surfaces/surface.ts';
import type { Authority } from './authority.ts';
import type { Clock } from '../clock.ts';
import { personsTurn } from './rules/state.ts';

/** A spell in which the person had their hands on the computer by our leave: a prompt was open, or they had paused. */
export interface Interruption {
  /** The id of the window that had the keyboard when it began. */
  front: Promise<string | undefined>;
  endedAt?: number;
  /** Its side effects have been undone. A window that takes the keyboard after that is not the answer's doing. */
  isUndone?: boolean;
}

/** Keeps the latest interruption, so that answering is not taken for interference and its side effects can be undone. */
export class Interruptions {
  latest: Interruption | undefined;
  /** When the person last answered anything. The hands-off notice interrupts no other task, but takes a hand too. */
  answeredAt = -Infinity;

  constructor(authority: Authority, desktop: Surface, clock: Clock) {
    authority.subscribe((event) => {
      if (event.type === 'answered') this.answeredAt = clock.now();
      if (event.type !== 'status') return;
      const ongoing = this.latest && this.latest.endedAt === undefined ? this.latest : undefined;
      if (!personsTurn(authority.state)) {
        if (ongoing) ongoing.endedAt = clock.now();
      } else if (!ongoing) {
        const front = desktop.front().then(
          (window) => window?.id,
          () => undefined,
        );
        this.latest = { front };
      }
    });
  }
}
