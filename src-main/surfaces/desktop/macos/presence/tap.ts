import { distance, type Point } from '../../../../../src-shared/geometry.ts';
import { OUR_TAG, pointerPosition } from '../input/events.ts';
import { openTap, TAP_DISABLED, type EventTap } from '../native/event-tap.ts';
import type { Ref } from '../native/library.ts';
import { FIELD, KEY_EVENTS, MOVE_EVENTS, PRESS_EVENTS } from '../native/quartz.ts';
import type { System } from '../system.ts';

/** macOS can withhold keys from a tap without a word, so they are proven apart from the rest. */
export type Channel = 'keys' | 'rest';

export const channelOf = (type: number): Channel => (KEY_EVENTS.includes(type) ? 'keys' : 'rest');

/** A listen-only event tap, which is heard only inside `pump`. It never reads which key was pressed. */
export class Tap {
  /** The channels on which an event of ours has come back, and none has gone missing since. */
  readonly proven = new Set<Channel>();
  /** The channels on which an event of ours is still to come back. */
  readonly awaited = new Set<Channel>();
  /** Events may have been missed. Whoever has made up for that clears it. */
  hadGap = true;

  readonly #system: System;
  readonly #onOthers: (type: number) => void;
  readonly #deaf = new Set<Channel>();
  #open?: EventTap;
  #pointer: Point = { x: 0, y: 0 };

  constructor(system: System, onOthers: (type: number) => void) {
    this.#system = system;
    this.#onOthers = onOthers;
  }

  /** Does nothing if it runs already or macOS refuses. */
  start(): void {
    // Without Accessibility, asking for a tap would bring up the Input Monitoring alert.
    if (this.#open || !this.#system.ax.isTrusted()) return;
    const types = [...MOVE_EVENTS, ...PRESS_EVENTS];
    this.#open = openTap(this.#system, 'ChaperonePresence', types, (type, event) => this.#hear(type, event));
    this.#pointer = pointerPosition(this.#system);
  }

  stop(): void {
    if (!this.#open) return;
    this.#open.close();
    this.#open = undefined;
    this.#forget();
  }

  /** Takes in the events that are waiting. */
  pump(): void {
    this.#open?.pump();
  }

  /** The notice that a tap was disabled can itself be lost. */
  revive(): void {
    if (this.#open && !this.#system.quartz.CGEventTapIsEnabled(this.#open.port)) this.#enable();
  }

  expect(type: number): void {
    const channel = channelOf(type);
    if (this.#open && !this.#deaf.has(channel)) this.awaited.add(channel);
  }

  /** Stops trusting, and stops waiting for, the channels on which our events have not come back. */
  giveUp(): void {
    for (const channel of this.awaited) {
      this.proven.delete(channel);
      this.#deaf.add(channel);
    }
    this.awaited.clear();
  }

  #hear(type: number, event: Ref): void {
    if (TAP_DISABLED.includes(type)) return this.#enable();
    const { CGEventGetIntegerValueField: field, CGEventGetLocation } = this.#system.quartz;
    const from = this.#pointer;
    if (MOVE_EVENTS.includes(type)) this.#pointer = CGEventGetLocation(event);

    // nut-js sets no tag, so its moves are known by their process.
    if (field(event, FIELD.userData) === OUR_TAG || field(event, FIELD.sourcePid) === process.pid) {
      const channel = channelOf(type);
      this.proven.add(channel);
      this.awaited.delete(channel);
      this.#deaf.delete(channel);
    } else if (!MOVE_EVENTS.includes(type) || distance(from, this.#pointer) > 0) {
      // macOS itself sends moves that go nowhere.
      this.#onOthers(type);
    }
  }

  #enable(): void {
    this.#system.quartz.CGEventTapEnable(this.#open!.port, true);
    this.#forget();
  }

  #forget(): void {
    this.hadGap = true;
    for (const channels of [this.proven, this.awaited, this.#deaf]) channels.clear();
  }
}
