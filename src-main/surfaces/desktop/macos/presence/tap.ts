import koffi from 'koffi';
import { distance, type Point } from '../../../../../src-shared/geometry.ts';
import { OUR_TAG, pointerPosition } from '../input/events.ts';
import { bind, type Bound, type Ref } from '../native/library.ts';
import { marked } from '../native/marked.ts';
import { FIELD, KEY_EVENTS, MOVE_EVENTS, PRESS_EVENTS, TAP, TAP_CALLBACK } from '../native/quartz.ts';
import type { System } from '../system.ts';

const RUN_LOOP = [
  'Ref CFRunLoopGetCurrent()',
  'Ref CFMachPortCreateRunLoopSource(Ref allocator, Ref port, long order)',
  'void CFMachPortInvalidate(Ref port)',
  'void CFRunLoopAddSource(Ref loop, Ref source, Ref mode)',
  'void CFRunLoopRemoveSource(Ref loop, Ref source, Ref mode)',
  'int32_t CFRunLoopRunInMode(Ref mode, double seconds, Boolean returnAfterOne)',
] as const;

const HEAD_INSERT = 0;
const LISTEN_ONLY = 1;
const HANDLED_SOURCE = 4;
const DISABLED = [0xffff_fffe, 0xffff_ffff];
const MASK = [...MOVE_EVENTS, ...PRESS_EVENTS].reduce((mask, type) => mask + 2 ** type, 0);

/** macOS can withhold keys from a tap without a word, so they are proven apart from the rest. */
export type Channel = 'keys' | 'rest';

export const channelOf = (type: number): Channel => (KEY_EVENTS.includes(type) ? 'keys' : 'rest');

/**
 * A listen-only event tap. It never reads which key was pressed. Its source sits in a run loop mode of its own, so it
 * is heard only inside `pump`, and running that mode runs nothing of Electron's.
 */
export class Tap {
  /** The channels on which an event of ours has come back, and none has gone missing since. */
  readonly proven = new Set<Channel>();
  /** The channels on which an event of ours is still to come back. */
  readonly awaited = new Set<Channel>();
  /** Events may have been missed. Whoever has made up for that clears it. */
  hadGap = true;

  readonly #system: System;
  readonly #loop: Bound<typeof RUN_LOOP>;
  readonly #onOthers: (type: number) => void;
  readonly #deaf = new Set<Channel>();
  #open?: { port: Ref; source: Ref; mode: Ref; callback: bigint };
  #pointer: Point = { x: 0, y: 0 };

  constructor(system: System, onOthers: (type: number) => void) {
    this.#system = system;
    this.#loop = marked(bind(system.libraries.coreFoundation, RUN_LOOP), system.mark);
    this.#onOthers = onOthers;
  }

  /** Does nothing if it runs already or macOS refuses. */
  start(): void {
    const { ax, cf, quartz } = this.#system;
    // Without Accessibility, asking for a tap would bring up the Input Monitoring alert.
    if (this.#open || !ax.isTrusted()) return;
    const callback = koffi.register((_: unknown, type: number, event: Ref) => this.#hear(type, event), TAP_CALLBACK);
    const port: Ref | null = quartz.CGEventTapCreate(TAP.session, HEAD_INSERT, LISTEN_ONLY, MASK, callback, null);
    if (port === null) return koffi.unregister(callback);
    const source: Ref = this.#loop.CFMachPortCreateRunLoopSource(null, port, 0);
    const mode = cf.createString('ChaperonePresence');
    this.#loop.CFRunLoopAddSource(this.#loop.CFRunLoopGetCurrent(), source, mode);
    this.#open = { port, source, mode, callback };
    this.#pointer = pointerPosition(this.#system);
  }

  stop(): void {
    if (!this.#open) return;
    const { port, source, mode, callback } = this.#open;
    this.#open = undefined;
    this.#loop.CFRunLoopRemoveSource(this.#loop.CFRunLoopGetCurrent(), source, mode);
    this.#loop.CFMachPortInvalidate(port);
    for (const object of [source, port, mode]) this.#system.cf.native.CFRelease(object);
    koffi.unregister(callback);
    this.#forget();
  }

  /** Takes in the events that are waiting. */
  pump(): void {
    if (!this.#open) return;
    while (this.#loop.CFRunLoopRunInMode(this.#open.mode, 0, 1) === HANDLED_SOURCE);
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

  #hear(type: number, event: Ref): Ref {
    if (DISABLED.includes(type)) {
      this.#enable();
      return event;
    }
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
    return event;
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
