import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Typing } from '../../surface.ts';
import type { Connection } from './connection.ts';
import { pidOf } from './describe.ts';
import { findInputMethodProcesses, keysReturned } from './input-method.ts';
import { lendSpareKeys, MAX_LEAD, PATIENCE_MS, requireSpareKeys, stoppedReading } from './key-loan.ts';
import type { Keyboard } from './keyboard.ts';
import { keysymNamed, type Keymap, type Stroke } from './keymap.ts';
import { keyboardState, unlock } from './locks.ts';
import type { Pinger } from './ping.ts';
import { descendantsOf, thoseThatRest } from './threads.ts';
import type { Windows } from './windows.ts';

/** In a longer text, an app's other processes are waited for too: a browser answers a ping before its page has the keys. */
const LONG_TEXT = 4 * MAX_LEAD;
/** A process that stays busy for this long is busy with something other than our keys. */
const OTHERWISE_BUSY_MS = 250;
/** How long typing that was cut short waits for the layout to be put back before it leaves that to the background. */
const TIDY_MS = 50;

const WHITESPACE = new Map([
  ['\n', keysymNamed('Return')],
  ['\t', keysymNamed('Tab')],
  [' ', keysymNamed('space')],
]);
const UNICODE_KEYSYMS = 0x1000000;

/**
 * Types with key events alone, so the clipboard is never touched. A character that the layout lacks is lent a spare key.
 * An app looks a key up only when it gets round to the event, so a loan must not end before the app has caught up.
 */
export class Typist {
  readonly #x: Connection;
  readonly #keyboard: Keyboard;
  readonly #pinger: Pinger;
  readonly #windows: Windows;
  /** The windows that may have keys of ours still to read. */
  readonly #readers = new Set<number>();
  #tidying: Promise<void> = Promise.resolve();
  #onLoan: Keymap | undefined;
  /** The processes that keys pass through on their way into an app. */
  #inputMethod: number[] = [];

  constructor(x: Connection, keyboard: Keyboard, pinger: Pinger, windows: Windows) {
    this.#x = x;
    this.#keyboard = keyboard;
    this.#pinger = pinger;
    this.#windows = windows;
  }

  async type(text: string, typing: Typing, hasInputMethod: boolean): Promise<void> {
    const keysyms = Array.from(text, keysymOfCharacter);
    await this.#catchUp(typing);
    await this.#tidying;
    this.#inputMethod = hasInputMethod ? await findInputMethodProcesses() : [];
    const { group, modifierHeld } = keyboardState(this.#x);
    // The check has the better words for a person's hand on the keyboard.
    if (modifierHeld) await typing.check();
    if (modifierHeld) throw new Error('Text cannot be typed while a modifier key is held. Release it first.');

    const keymap = this.#keyboard.keymap();
    const relock = unlock(this.#x, group);
    try {
      const layout = keymap.strokes(group);
      // A Korean input method composes by a key's position, and lets keys through whose position it does not know.
      const usable = hasInputMethod ? [...WHITESPACE.values()] : [...layout.keys()];
      await this.#send(keysyms, new Map([...layout].filter(([keysym]) => usable.includes(keysym))), keymap, typing);
    } finally {
      this.#x.sync();
      relock();
      this.#tidying = this.#tidy(keymap);
      await Promise.race([this.#tidying, sleep(TIDY_MS)]);
    }
  }

  /** Resolves once the last text has no key on loan. */
  get tidied(): Promise<void> {
    return this.#tidying;
  }

  /** Puts the layout back at once. */
  endLoan(): void {
    this.#onLoan?.lend([]);
    this.#onLoan = undefined;
  }

  async #send(keysyms: number[], layout: Map<number, Stroke>, keymap: Keymap, typing: Typing): Promise<void> {
    if (keysyms.some((keysym) => !layout.has(keysym))) requireSpareKeys(keymap);
    let pages = keysyms.length > LONG_TEXT ? await this.#restingPages(typing) : [];
    let lent = new Map<number, Stroke>();
    for (const [index, keysym] of keysyms.entries()) {
      const needsLoan = !layout.has(keysym) && !lent.has(keysym);
      // A busy Firefox drops a key whose twin has not come back from the input method yet.
      const isTwin = this.#inputMethod.length > 0 && keysym === keysyms[index - 1];
      if (needsLoan || isTwin || index % MAX_LEAD === 0) await this.#catchUp(typing);
      if (index % MAX_LEAD === 0) pages = await thoseThatRest(pages, PATIENCE_MS, typing.signal);
      if (needsLoan) {
        const lacking = keysyms.slice(index).filter((later) => !layout.has(later));
        this.#onLoan = keymap;
        lent = await lendSpareKeys(keymap, lacking, () => {
          this.#readers.add(this.#windows.focusedClient());
          return this.#catchUp(typing);
        });
      }
      await nextTurn();
      const checkedAt = performance.now();
      await typing.check();
      typing.signal.throwIfAborted();
      this.#readers.add(this.#windows.focusedClientSince(checkedAt));
      this.#keyboard.tap(layout.get(keysym) ?? lent.get(keysym)!);
      typing.sent(1);
    }
    if (this.#onLoan || keysyms.length > MAX_LEAD) await this.#catchUp(typing);
    // A page draws nothing while keys are waiting, and so would pass for one that has finished.
    if (keysyms.length > MAX_LEAD) await this.#restingPages(typing);
  }

  #restingPages({ signal }: Typing): Promise<string[]> {
    return thoseThatRest(descendantsOf(pidOf(this.#x, this.#windows.focusedClient())), OTHERWISE_BUSY_MS, signal);
  }

  async #catchUp({ signal }: { signal?: AbortSignal }): Promise<void> {
    for (const window of this.#readers) {
      const answered = await this.#hasRead(window, signal);
      this.#readers.delete(window);
      if (!answered) throw stoppedReading();
    }
  }

  async #hasRead(window: number, signal?: AbortSignal): Promise<boolean> {
    const ping = () => this.#pinger.ping(window, PATIENCE_MS, signal);
    if (!(await ping())) return false;
    if (this.#inputMethod.length === 0) return true;
    // Chromium looks a key up once more when the input method hands it back.
    const carriers = [pidOf(this.#x, window), ...this.#inputMethod];
    return (await keysReturned(carriers, PATIENCE_MS, signal)) && ping();
  }

  async #tidy(keymap: Keymap): Promise<void> {
    try {
      if (this.#onLoan) await this.#catchUp({}).finally(() => this.endLoan());
    } catch {
      // The app hung or the display closed. Nobody is waiting to hear of it, and the next typing reclaims the keys.
    }
    this.#readers.clear();
    keymap.free();
  }
}

export function keysymOfCharacter(char: string): number {
  const whitespace = WHITESPACE.get(char);
  if (whitespace) return whitespace;
  const point = char.codePointAt(0)!;
  if (/[\p{Control}\p{Surrogate}]/u.test(char)) {
    throw new Error(`U+${point.toString(16).toUpperCase().padStart(4, '0')} is not a character that can be typed.`);
  }
  return point < 0x100 ? point : UNICODE_KEYSYMS + point;
}
