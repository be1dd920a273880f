import { isModifier, type Key } from '../../../../../src-shared/protocol/keys.ts';
import type { Carbon } from '../native/carbon.ts';
import type { Events } from './events.ts';
import { findStroke, MODIFIER_STROKES, type Stroke } from './key-codes.ts';

const CONTROL_KEYS: Record<string, Key> = { '\n': 'return', '\t': 'tab' };

/** nut-js's keys are not used: it caches the layout for good, and releasing a modifier that is up turns it on. */
export class Keyboard {
  readonly #carbon: Carbon;
  readonly #events: Events;
  /** A key comes up where it went down, even if the layout has changed since. */
  readonly #held = new Map<Key, Stroke>();

  constructor(carbon: Carbon, events: Events) {
    this.#carbon = carbon;
    this.#events = events;
  }

  /** The modifiers that we hold. */
  get flags(): number {
    return [...this.#held].reduce((flags, [key, stroke]) => (isModifier(key) ? flags | stroke.flags : flags), 0);
  }

  has(key: Key): boolean {
    return findStroke(this.#carbon, key, false) !== undefined;
  }

  press(key: Key): void {
    const stroke = this.#find(key, this.#held.has('cmd'));
    this.#events.key(stroke.code, true, this.flags | stroke.flags);
    this.#held.set(key, stroke);
  }

  release(key: Key): void {
    const stroke = this.#held.get(key);
    this.#held.delete(key);
    if (stroke) this.#events.key(stroke.code, false, this.flags);
  }

  /** Types one code point. Held modifiers are left off, since they would turn it into a shortcut. */
  enter(character: string): void {
    const named = CONTROL_KEYS[character];
    // Some apps read the key and not the text attached to it, so the key is the right one wherever there is one.
    const { code, flags } = findStroke(this.#carbon, named ?? character, false) ?? { code: 0, flags: 0 };
    const text = named ? undefined : character;
    this.#events.key(code, true, flags, text);
    this.#events.key(code, false, this.flags, text);
  }

  /** Command-V and no other modifier, with no pause in which Command could be left down. */
  paste(): void {
    const { cmd } = MODIFIER_STROKES;
    const { code } = this.#find('v', true);
    const needsCommand = !this.#held.has('cmd');
    if (needsCommand) this.#events.key(cmd.code, true, cmd.flags);
    this.#events.key(code, true, cmd.flags);
    this.#events.key(code, false, cmd.flags);
    if (needsCommand) this.#events.key(cmd.code, false, this.flags);
  }

  #find(key: Key, withCommand: boolean): Stroke {
    const stroke = findStroke(this.#carbon, key, withCommand);
    if (!stroke) throw new Error(`This keyboard has no key for "${key}".`);
    return stroke;
  }
}
