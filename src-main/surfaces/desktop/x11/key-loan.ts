import { Refused } from '../../surface.ts';
import type { Keymap, Stroke } from './keymap.ts';

/** The app may fall this many characters behind, so that a stop leaves few of them still to appear. */
export const MAX_LEAD = 64;
/** An app that reads no key for this long has hung. */
export const PATIENCE_MS = 10_000;

export const stoppedReading = (): Refused => new Refused('not-responding', 'The app stopped reading keys.');

export function requireSpareKeys(keymap: Keymap): void {
  if (keymap.room === 0)
    throw new Error('The keyboard layout lacks some of these characters and has no unused key to put them on.');
}

/** Puts as many of the characters as fit on unused keys, and waits until the app knows of that. */
export async function lendSpareKeys(
  keymap: Keymap,
  keysyms: number[],
  catchUp: () => Promise<void>,
): Promise<Map<number, Stroke>> {
  const lent = keymap.lend([...new Set(keysyms)].slice(0, keymap.room));
  // Chromium reads the layout over a second connection, which gets its turn between two pings.
  for (let pings = 0; pings < 2; pings++) await catchUp();
  return lent;
}
