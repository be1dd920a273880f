import { setTimeout as sleep } from 'node:timers/promises';
import type { Presence, PresenceReading } from '../../../surface.ts';
import type { Sending } from '../input/events.ts';
import { PRESS_EVENTS } from '../native/quartz.ts';
import type { System } from '../system.ts';
import { Ledger } from './ledger.ts';
import { channelOf, Tap, type Channel } from './tap.ts';

/** macOS disables a tap whose events are left waiting. */
const PUMP_MS = 25;
/** The tap is removed after this long without a reading. The ledger covers the time until the next. */
const REST_MS = 30_000;
/** How long one of our events may take to come back through the tap. */
const ECHO_MS = 100;
const ALL_UP_MS = 1_000;

/** Whatever the tap or the ledger notices counts. Among events of ours, a tap that is proven to hear has the last word. */
export class MacPresence implements Presence {
  readonly #system: System;
  readonly #tap: Tap;
  readonly #ledger: Ledger;
  #count = 0;
  #lastAt = -Infinity;
  #wasSecure = false;
  /** When nothing was last found to be held. */
  #allUp?: { count: number; at: number };
  #pumping?: NodeJS.Timeout;
  #resting?: NodeJS.Timeout;

  constructor(system: System) {
    this.#system = system;
    this.#tap = new Tap(system, () => this.#notice(performance.now()));
    this.#ledger = new Ledger(system);
  }

  async read(): Promise<PresenceReading | undefined> {
    this.#wake();
    // Events arrive in order, so once ours is back, all before it are in.
    const deadline = performance.now() + ECHO_MS;
    for (this.#tap.pump(); this.#tap.awaited.size > 0; this.#tap.pump()) {
      if (performance.now() > deadline) this.#tap.giveUp();
      else await sleep(1);
    }
    const heard = this.#settle();
    const holding = await this.#isOtherHolding();
    if (holding === undefined || (!(heard.keys && heard.rest) && !this.#ledger.isWorking())) return undefined;
    return { count: this.#count, quietMs: performance.now() - this.#lastAt, holding };
  }

  /** Call this just before each event of ours, which would otherwise hide an earlier one from the ledger. */
  announce(sending: Sending): void {
    this.#tap.pump();
    this.#settle();
    this.#ledger.record(sending);
    this.#tap.expect(sending.type);
  }

  /** Removes the tap and every timer, until the next reading. */
  rest(): void {
    clearInterval(this.#pumping);
    clearTimeout(this.#resting);
    this.#pumping = undefined;
    this.#tap.stop();
  }

  /** Asking about every key takes some milliseconds, and nobody comes to hold one without an event. */
  async #isOtherHolding(): Promise<boolean | undefined> {
    const count = this.#count;
    if (this.#allUp?.count === count && performance.now() - this.#allUp.at < ALL_UP_MS) return false;
    const holding = await this.#ledger.isOtherHolding();
    this.#allUp = holding === false ? { count, at: performance.now() } : undefined;
    this.#tap.pump();
    this.#settle();
    return holding;
  }

  #wake(): void {
    this.#tap.start();
    this.#pumping ??= setInterval(() => this.#tap.pump(), PUMP_MS).unref();
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.rest(), REST_MS).unref();
  }

  /** Takes in what the ledger has noticed since the last time, and says on which channels the tap could hear. */
  #settle(): Record<Channel, boolean> {
    this.#tap.revive();
    const { proven, hadGap } = this.#tap;
    const isSecure = this.#system.carbon.isSecureInputOn();
    const heard = {
      keys: proven.has('keys') && !hadGap && !isSecure && !this.#wasSecure,
      rest: proven.has('rest') && !hadGap,
    };
    this.#wasSecure = isSecure;
    this.#tap.hadGap = false;
    for (const type of PRESS_EVENTS) {
      const surplus = this.#ledger.surplus(type);
      if (surplus && !(surplus.isAmongOurs && heard[channelOf(type)])) this.#notice(surplus.at);
    }
    this.#notice(this.#ledger.drift());
    return heard;
  }

  #notice(at: number | undefined): void {
    if (at === undefined) return;
    this.#count++;
    if (at > this.#lastAt) this.#lastAt = at;
  }
}
