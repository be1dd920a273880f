import { randomInt } from 'node:crypto';
import type { Point } from '../../../../../src-shared/geometry.ts';
import type { Button } from '../../../../../src-shared/protocol/requests.ts';
import { utf16 } from '../native/core-foundation.ts';
import type { Ref } from '../native/library.ts';
import { BUTTONS, EVENT, FIELD, STATE, TAP } from '../native/quartz.ts';
import type { System } from '../system.ts';
import { MODIFIER_STROKES } from './key-codes.ts';

/** Marks this process's events. It is random, so that no other program's events carry it. */
export const OUR_TAG = randomInt(1, 2 ** 47);

const LINES = 1;

/** One event of ours. */
export interface Sending {
  type: number;
  /** Where it puts the pointer. */
  to?: Point;
  /** The key or button that it presses or releases. */
  changes?: { what: number | Button; down: boolean };
}

export interface MouseDetails {
  flags: number;
  clickCount: number;
  eventNumber: number;
  delta?: Point;
}

export function pointerPosition({ cf, quartz }: System): Point {
  return cf.with(quartz.CGEventCreate(null), quartz.CGEventGetLocation);
}

/** Builds and posts events. It remembers nothing. */
export class Events {
  readonly #system: System;
  /** Hears of each event just before it goes out. */
  readonly announce: (sending: Sending) => void;

  constructor(system: System, announce: (sending: Sending) => void = () => {}) {
    this.#system = system;
    this.announce = announce;
  }

  /** With `text`, the key gives that in place of its own character. */
  key(code: number, down: boolean, flags: number, text?: string): void {
    const { quartz } = this.#system;
    const isModifier = Object.values(MODIFIER_STROKES).some((stroke) => stroke.code === code);
    const type = isModifier ? EVENT.flagsChanged : down ? EVENT.keyDown : EVENT.keyUp;
    this.#post({ type, changes: { what: code, down } }, flags, (source) => {
      const event: Ref = quartz.CGEventCreateKeyboardEvent(source, code, down);
      if (text) quartz.CGEventKeyboardSetUnicodeString(event, text.length, utf16(text));
      return event;
    });
  }

  mouse(action: 'down' | 'up' | 'dragged' | 'moved', button: Button, at: Point, details: MouseDetails): void {
    const { quartz } = this.#system;
    const type = action === 'moved' ? EVENT.moved : BUTTONS[button][action];
    const isPress = action === 'down' || action === 'up';
    const sending = isPress ? { type, changes: { what: button, down: action === 'down' } } : { type, to: at };
    this.#post(sending, details.flags, (source) => {
      const event: Ref = quartz.CGEventCreateMouseEvent(source, type, at, BUTTONS[button].number);
      quartz.CGEventSetIntegerValueField(event, FIELD.clickCount, details.clickCount);
      quartz.CGEventSetIntegerValueField(event, FIELD.eventNumber, details.eventNumber);
      // From macOS 26, a drag without deltas counts as a button held still.
      for (const set of [quartz.CGEventSetIntegerValueField, quartz.CGEventSetDoubleValueField]) {
        set(event, FIELD.deltaX, details.delta?.x ?? 0);
        set(event, FIELD.deltaY, details.delta?.y ?? 0);
      }
      return event;
    });
  }

  /** Positive lines show what is further up and left, whatever the Natural Scrolling setting says. */
  wheel(lines: Point, flags: number): void {
    this.#post({ type: EVENT.wheel }, flags, (source) =>
      this.#system.quartz.CGEventCreateScrollWheelEvent2(source, LINES, 2, lines.y, lines.x, 0),
    );
  }

  /** Presses and releases a key in one process. The window server's key state and its taps hear nothing of it. */
  keyTo(pid: number, code: number, flags: number, text?: string): void {
    const { quartz } = this.#system;
    for (const down of [true, false]) {
      this.#post(pid, flags, (source) => {
        const event: Ref = quartz.CGEventCreateKeyboardEvent(source, code, down);
        if (text) quartz.CGEventKeyboardSetUnicodeString(event, text.length, utf16(text));
        return event;
      });
    }
  }

  /** `to` is a process, or else describes an event that goes in as the hardware's do. */
  #post(to: Sending | number, flags: number, create: (source: Ref) => Ref | null): void {
    const { cf, quartz } = this.#system;
    const source: Ref | null = quartz.CGEventSourceCreate(STATE.session);
    if (source === null) throw new Error('macOS takes no input. Start Chaperone in a logged-in desktop session.');
    cf.with(source, () => {
      quartz.CGEventSourceSetUserData(source, OUR_TAG);
      // The person's own keyboard and mouse must never go dead after an event of ours.
      quartz.CGEventSourceSetLocalEventsSuppressionInterval(source, 0);
      const event = create(source);
      if (event === null) throw new Error('macOS did not create the input event.');
      cf.with(event, () => {
        // Setting all flags also keeps Caps Lock out.
        quartz.CGEventSetFlags(event, flags);
        if (typeof to === 'number') return quartz.CGEventPostToPid(to, event);
        this.announce(to);
        quartz.CGEventPost(TAP.hardware, event);
      });
    });
  }
}
