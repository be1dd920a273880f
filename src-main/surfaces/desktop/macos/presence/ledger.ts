import { distance, type Point } from '../../../../../src-shared/geometry.ts';
import { pointerPosition, type Sending } from '../input/events.ts';
import { ARRIVAL_MS } from '../input/pointer.ts';
import { EVENT, MOVE_EVENTS, STATE } from '../native/quartz.ts';
import type { System } from '../system.ts';
import { EVERYTHING, KeyState, type Pressable } from './key-state.ts';

/** How long after we post an event the window server may still be taking it in. */
const LAG_MS = 250;

/**
 * Compares the window server's own counts, timers and states with what we sent. It needs no permission and secure
 * input does not hide it, but it cannot say who sent an event. Times are those of `performance.now()`.
 */
export class Ledger {
  readonly #system: System;
  readonly #keyState: KeyState;
  readonly #counted = new Map<number, number>();
  /** For each event type, how many of ours the counter has yet to show, and when the last one went out. */
  readonly #owed = new Map<number, { count: number; at: number }>();
  /** Until when each key code or button may be down because of us. */
  readonly #oursUntil = new Map<Pressable, number>();
  #lastSent = -Infinity;
  #pointer?: { at: Point; seen: number };
  #underWay?: { to: Point; since: number };

  constructor(system: System) {
    this.#system = system;
    this.#keyState = new KeyState(system.quartz);
  }

  record({ type, to, changes }: Sending): void {
    const now = performance.now();
    const owed = this.#owed.get(type);
    this.#owed.set(type, { count: (owed && now - owed.at < LAG_MS ? owed.count : 0) + 1, at: now });
    this.#lastSent = now;
    if (to) this.#underWay = { to, since: now };
    if (changes) this.#oursUntil.set(changes.what, changes.down ? Infinity : now + LAG_MS);
  }

  /** The timers run, and have noticed our last event. Ours reset them like any other. */
  isWorking(): boolean {
    const last = this.#lastAt(EVENT.any);
    const now = performance.now();
    return Number.isFinite(last) && last <= now && (now - this.#lastSent < LAG_MS || last > this.#lastSent - LAG_MS);
  }

  /** When the last event of this type came, if there have been more since the previous call than we sent. */
  surplus(type: number): { at: number; isAmongOurs: boolean } | undefined {
    const total: number = this.#system.quartz.CGEventSourceCounterForEventType(STATE.session, type);
    const fresh = (total - (this.#counted.get(type) ?? 0)) >>> 0;
    this.#counted.set(type, total);
    if (fresh === 0) return undefined;
    const at = this.#lastAt(type);
    const owed = this.#owed.get(type);
    if (!owed || at > owed.at + LAG_MS) return { at, isAmongOurs: false };
    const extra = fresh - owed.count;
    owed.count = Math.max(0, -extra);
    return extra > 0 ? { at, isAmongOurs: true } : undefined;
  }

  /** When the pointer moved, if since the previous call it has gone somewhere that we did not put it. */
  drift(): number | undefined {
    const now = performance.now();
    const at = pointerPosition(this.#system);
    const previous = this.#pointer;
    this.#pointer = { at, seen: now };
    if (this.#underWay && distance(at, this.#underWay.to) < 1) {
      this.#underWay = undefined;
      return undefined;
    }
    if (this.#underWay && now - this.#underWay.since > ARRIVAL_MS) {
      this.#underWay = undefined;
      return now;
    }
    if (previous && distance(at, previous.at) < 1) return undefined;
    const moved = Math.max(...MOVE_EVENTS.map((type) => this.#lastAt(type)));
    // A program can warp the pointer with no event, which leaves no time to go by.
    return previous && moved < previous.seen ? now : moved;
  }

  /** Whether someone else holds one of these down. Undefined if that cannot be told. */
  async isOtherHolding(among = EVERYTHING): Promise<boolean | undefined> {
    const isOurs = (what: Pressable): boolean => performance.now() <= (this.#oursUntil.get(what) ?? -Infinity);
    for (const what of among) {
      const isDown = !isOurs(what) && (await this.#keyState.isDown(what));
      // We may have pressed it while the question was under way.
      if (isDown !== false && !isOurs(what)) return isDown;
    }
    return false;
  }

  #lastAt(type: number): number {
    return performance.now() - this.#system.quartz.CGEventSourceSecondsSinceLastEventType(STATE.session, type) * 1000;
  }
}
