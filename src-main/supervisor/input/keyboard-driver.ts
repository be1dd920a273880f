import { isModifier, type Key } from '../../../src-shared/protocol/keys.ts';
import type { RawInput, Window } from '../../surfaces/surface.ts';
import type { Screen } from '../screen/screen.ts';
import type { FrontWindow } from './front-window.ts';
import type { InputGuard } from './guard.ts';

const MENU_CLOSES_MS = 6_000;

export class KeyboardDriver {
  /** How many characters have gone out in this call. */
  typed = 0;
  readonly #input: RawInput;
  readonly #guard: InputGuard;
  readonly #front: FrontWindow;
  readonly #screen: Screen;

  constructor(input: RawInput, guard: InputGuard, front: FrontWindow, screen: Screen) {
    this.#input = input;
    this.#guard = guard;
    this.#front = front;
    this.#screen = screen;
  }

  /** Returns the keys that were not held already. */
  async down(keys: Key[], window: Window): Promise<Key[]> {
    this.#front.address(window);
    const pressed = keys.filter((key) => !this.#guard.isHeld(`key ${key}`));
    for (const key of pressed) {
      const toggle = (down: boolean): Promise<void> => this.#input.key(key, down);
      await this.#guard.hold(`key ${key}`, isModifier(key) ? 'modifier' : 'act', toggle, () =>
        this.#front.requireStill(window),
      );
    }
    return pressed;
  }

  async up(keys: Key[]): Promise<void> {
    for (const key of keys.toReversed()) await this.#guard.release(`key ${key}`);
  }

  /** `beforeEach` gets the number of characters that have gone out, and can end the typing by throwing. */
  type(text: string, window: Window, beforeEach?: (sent: number) => Promise<void>): Promise<void> {
    const start = this.typed;
    this.#front.address(window);
    return this.#input.type(text, {
      signal: this.#screen.progress.signal,
      check: () =>
        this.#guard.allow(async () => {
          await beforeEach?.(this.typed - start);
          await this.#front.requireStill(window);
        }),
      sent: (chars) => {
        this.#guard.count('act');
        this.typed += chars;
      },
    });
  }

  /** A held key repeats, into whichever window has the keyboard. */
  async requireFrontWhileHeld(held: Key[]): Promise<void> {
    if (!held.every(isModifier)) await this.#front.forKeys();
  }

  /** Presses Escape until the front window's menus have closed. True if they did. */
  async closeMenus(): Promise<boolean> {
    const screen = this.#screen;
    const window = await this.#front.forKeys();
    const count = async (): Promise<number> => (await screen.popupsOf(window)).length;
    return this.#guard.gesture(async () => {
      // Some toolkits close one submenu at a time.
      for (let open = await count(); open > 0; open = (await screen.isGrabbed()) ? await count() : 0) {
        await this.up(await this.down(['escape'], window));
        const hasClosed = await screen.progress.poll(MENU_CLOSES_MS, async () => {
          await this.#guard.checkPerson();
          return (await count()) < open;
        });
        if (!hasClosed) return false;
      }
      return true;
    });
  }
}
