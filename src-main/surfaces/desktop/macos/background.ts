// Operates a window of an app that is not active, with public calls only. So there are keys, and no pointer.
import { setTimeout as sleep } from 'node:timers/promises';
import { isModifier, type Key } from '../../../../src-shared/protocol/keys.ts';
import type { Background, Window } from '../../surface.ts';
import type { Events } from './input/events.ts';
import { findStroke } from './input/key-codes.ts';
import { openBehind } from './launch.ts';
import type { Locations } from './locations.ts';
import type { Carbon } from './native/carbon.ts';
import type { Windows } from './windows/windows.ts';

const CONTROL_KEYS: Record<string, Key> = { '\n': 'return', '\t': 'tab' };
/** Chromium loses characters that come with no pause at all. */
const PAUSE_MS = 4;

interface Parts {
  locations: Locations;
  carbon: Carbon;
  events: Events;
  windows: Windows;
  /** Throws if macOS would discard input. */
  assertReady(this: void): void;
}

export function backgroundOf({ locations, carbon, events, windows, assertReady }: Parts): Background {
  /** A process gives its keys to its own key window, which may be another of the app's. */
  const takesKeys = async ({ id, pid }: Window): Promise<boolean> =>
    String(await windows.focus.keyWindowOf(pid)) === id;

  /** The person may go into another of them between any two keys. */
  async function requireKeys(window: Window): Promise<void> {
    if (!(await takesKeys(window))) throw new Error('Another window of that app has taken its keys.');
  }

  return {
    takesKeys,
    async chord(window, keys) {
      // An open menu takes its app's keys, whichever window is the key one.
      const closesMenu = keys.join() === 'escape' && (await windows.front())?.kind === 'popup';
      if (!closesMenu) await requireKeys(window);
      assertReady();
      const strokes = keys.map((key) => findStroke(carbon, key, keys.includes('cmd') && !isModifier(key)));
      if (!strokes.every((stroke) => stroke !== undefined))
        throw new Error(`This keyboard has no keys for "${keys.join('+')}".`);
      events.keyTo(
        window.pid,
        strokes.at(-1)!.code,
        strokes.reduce((flags, stroke) => flags | stroke.flags, 0),
      );
    },
    async type(window, text, typing) {
      for (const character of text) {
        await typing.check();
        await requireKeys(window);
        typing.signal.throwIfAborted();
        assertReady();
        const named = CONTROL_KEYS[character];
        const { code, flags } = findStroke(carbon, named ?? character, false) ?? { code: 0, flags: 0 };
        events.keyTo(window.pid, code, flags, named ? undefined : character);
        typing.sent(1);
        await sleep(PAUSE_MS);
      }
    },
    drain: ({ pid }, signal) => windows.focus.drain(signal, pid),
    open: (app, file, signal) => openBehind(locations, app.path, file, signal),
    giveBack: (window) => windows.raise(window),
  };
}
