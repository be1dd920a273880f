import { setTimeout as sleep } from 'node:timers/promises';
import type { Presence, PresenceReading, Presses } from '../../../surface.ts';
import { PressLog } from '../../press-log.ts';
import type { Sending } from '../input/events.ts';
import { BUTTONS, EVENT, PRESS_EVENTS } from '../native/quartz.ts';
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
const CLICKS = Object.values(BUTTONS).map(({ down }) => down);
/** Command-Tab and Command-` switch windows. */
const COMMAND_KEYS = [0x36, 0x37];

/** Whatever the tap or the ledger notices counts. Among events of ours, a tap that is proven to hear has the last word. */
export class MacPresence implements Presence {
  readonly #system: System;
  readonly #tap: Tap;
  readonly #ledger: Ledger;
  readonly #presses = new PressLog();
  #count = 0;
  #lastAt = -Infinity;
  #wasSecure = false;
  /** When nothing was last found to be held. */
  #allUp?: { count: number; at: number };
  /** The count when Command was last found up. */
  #commandUpAt?: number;
  #pumping?: NodeJS.Timeout;
  #resting?: NodeJS.Timeout;

  constructor(system: System) {
    this.#system = system;
    this.#tap = new Tap(system, (type) => this.#notice(performance.now(), type));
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

  /** The ledger is enough for this, so it does not wake the tap. */
  async presses(): Promise<Presses> {
    this.#tap.pump();
    this.#settle();
    const count = this.#count;
    if (this.#commandUpAt !== count) {
      if (await this.#ledger.isOtherHolding(COMMAND_KEYS)) this.#presses.note('switch');
      else this.#commandUpAt = count;
    }
    return this.#presses.read();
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
      if (surplus && !(surplus.isAmongOurs && heard[channelOf(type)])) this.#notice(surplus.at, type);
    }
    this.#notice(this.#ledger.drift());
    return heard;
  }

  #notice(at: number | undefined, type = EVENT.moved): void {
    if (at === undefined) return;
    if (type === EVENT.keyDown || CLICKS.includes(type))
      this.#presses.note(CLICKS.includes(type) ? 'click' : 'key', at);
    this.#count++;
    if (at > this.#lastAt) this.#lastAt = at;
  }
}
