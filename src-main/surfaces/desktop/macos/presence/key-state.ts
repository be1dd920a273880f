import type { Button } from '../../../../../src-shared/protocol/requests.ts';
import { within } from '../../../waiting.ts';
import { inBackground } from '../native/library.ts';
import { BUTTONS, STATE, type Quartz } from '../native/quartz.ts';

const ANSWER_MS = 1_000;
const CAPS_LOCK = 0x39;

/** A key's code, or a button. */
export type Pressable = number | Button;

/** Caps Lock reads as down for as long as it is on. */
export const EVERYTHING: Pressable[] = [
  ...(Object.keys(BUTTONS) as Button[]),
  ...[...Array(0x80).keys()].filter((code) => code !== CAPS_LOCK),
];

/** Asks what is held down. On the main thread that can deadlock, so it is asked on a pool thread, one at a time. */
export class KeyState {
  readonly #quartz: Quartz;
  #stuck = 0;

  constructor(quartz: Quartz) {
    this.#quartz = quartz;
  }

  /** Undefined if the window server does not answer. No more is asked then until it has, since the pool is small. */
  async isDown(what: Pressable): Promise<boolean | undefined> {
    if (this.#stuck > 0) return undefined;
    const answer =
      typeof what === 'number'
        ? inBackground<boolean>(this.#quartz.CGEventSourceKeyState, STATE.session, what)
        : inBackground<boolean>(this.#quartz.CGEventSourceButtonState, STATE.session, BUTTONS[what].number);
    try {
      return await within(ANSWER_MS, 'no answer', answer);
    } catch {
      this.#stuck++;
      const free = (): number => this.#stuck--;
      answer.then(free, free);
      return undefined;
    }
  }
}
