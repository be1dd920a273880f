import type { Key } from '../../../../src-shared/protocol/keys.ts';
import type { Connection } from './connection.ts';
import { Keymap, keysymNamed, type Stroke } from './keymap.ts';
import { keyboardState, unlock } from './locks.ts';
import { throughNut } from './nut.ts';
import type { InputWatch } from './presence.ts';
import { fake, fakeUnconfirmed, type Change } from './xtest.ts';

/** The keys that are the same under every layout, which nut-js gets right: X's name for each, and nut-js's. */
const PLAIN = new Map<Key, [string, keyof typeof import('@nut-tree-fork/nut-js').Key]>([
  ['return', ['Return', 'Return']],
  ['tab', ['Tab', 'Tab']],
  ['space', ['space', 'Space']],
  ['delete', ['Delete', 'Delete']],
  ['insert', ['Insert', 'Insert']],
  ['up', ['Up', 'Up']],
  ['down', ['Down', 'Down']],
  ['left', ['Left', 'Left']],
  ['right', ['Right', 'Right']],
  ['home', ['Home', 'Home']],
  ['end', ['End', 'End']],
  ['pageup', ['Prior', 'PageUp']],
  ['pagedown', ['Next', 'PageDown']],
]);

/** X's names for the keys that layout options move about. */
const MOVABLE = new Map<Key, string>([
  ['ctrl', 'Control_L'],
  ['alt', 'Alt_L'],
  ['shift', 'Shift_L'],
  ['cmd', 'Super_L'],
  ['backspace', 'BackSpace'],
  ['escape', 'Escape'],
  ['menu', 'Menu'],
]);

export const GROUPS = [0, 1, 2, 3];

const changes = (codes: number[], down: boolean): Change[] => codes.map((code) => ({ device: 'keyboard', code, down }));

export class Keyboard {
  readonly #x: Connection;
  readonly #watch: InputWatch;
  readonly #device: number;
  /** What each key that we hold has pressed, so that its release is right even if the layout changes meanwhile. */
  readonly #held = new Map<Key, Stroke>();

  constructor(x: Connection, watch: InputWatch, device: number) {
    this.#x = x;
    this.#watch = watch;
    this.#device = device;
  }

  /** Each keyboard has a map of its own, and apps read our keys by that of the XTEST keyboard. */
  keymap(): Keymap {
    return new Keymap(this.#x, this.#device);
  }

  has(key: Key): boolean {
    return this.#find(key) !== undefined;
  }

  async press(key: Key): Promise<void> {
    const found = this.#find(key);
    if (!found) throw new Error(`The keyboard layout has no key for "${key}". Use a type step for characters.`);
    const pressing = changes(this.#notHeld(found.stroke), true);
    this.#held.set(key, found.stroke);
    const relock = unlock(this.#x, found.group);
    try {
      await this.#sendKey(key, pressing);
    } finally {
      relock();
    }
  }

  async release(key: Key): Promise<void> {
    const stroke = this.#held.get(key) ?? [];
    this.#held.delete(key);
    await this.#sendKey(key, changes(this.#notHeld(stroke).toReversed(), false));
  }

  /** Presses and releases in one go, so that nothing is ever down between two characters. */
  tap(stroke: Stroke): void {
    const sent = [...changes(stroke, true), ...changes(stroke.toReversed(), false)];
    this.#watch.announce(sent);
    fakeUnconfirmed(this.#x, sent);
  }

  /** Shift may be down both as a key of its own and for a character that needs it. */
  #notHeld(stroke: Stroke): number[] {
    const held = [...this.#held.values()].flat();
    return stroke.filter((code) => !held.includes(code));
  }

  async #sendKey(key: Key, sent: Change[]): Promise<void> {
    const name = PLAIN.get(key)?.[1];
    if (!name || sent.length !== 1) return this.#send(sent);
    await throughNut(({ providerRegistry, Key }) => {
      this.#watch.announce(sent);
      return providerRegistry.getKeyboard()[sent[0]!.down ? 'pressKey' : 'releaseKey'](Key[name]);
    });
  }

  #send(sent: Change[]): void {
    this.#watch.announce(sent);
    fake(this.#x, sent);
  }

  /** Looks in the active layout first. With Russian active, the "s" of ctrl+s is found in the person's other one. */
  #find(key: Key): { stroke: Stroke; group: number } | undefined {
    const keysym = keysymOfKey(key);
    if (!keysym) return undefined;
    const keymap = this.keymap();
    try {
      for (const group of new Set([keyboardState(this.#x).group, ...GROUPS])) {
        const stroke = keymap.strokes(group).get(keysym);
        if (stroke) return { stroke, group };
      }
      return undefined;
    } finally {
      keymap.free();
    }
  }
}

export function keysymOfKey(key: Key): number {
  if (/^[!-~]$/.test(key)) return key.charCodeAt(0);
  const name = /^f\d+$/.test(key) ? key.toUpperCase() : (PLAIN.get(key)?.[0] ?? MOVABLE.get(key));
  return name ? keysymNamed(name) : 0;
}
