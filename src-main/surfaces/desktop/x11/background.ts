import { readFile } from 'node:fs/promises';
import type { Background, Window } from '../../surface.ts';
import type { AddressedKeys } from './addressed-keys.ts';
import type { Connection } from './connection.ts';
import { pidOf } from './describe.ts';
import { openBehind } from './launch.ts';
import { bind } from './native.ts';
import { DRAIN_MS, type Pinger } from './ping.ts';
import type { Session } from './session.ts';
import { isStopped } from './threads.ts';
import { idOf, type Windows } from './windows.ts';

const xlib = bind('libX11.so.6', { XSetInputFocus: 'int (void *, ulong, int, ulong)' });

const REVERT_TO_PARENT = 2;

/**
 * How a toolkit takes sent keys, by a file that its process has mapped. The first that fits counts, since Chromium and Qt
 * load GTK for their themes. GTK 4 and xterm drop such keys, and any other program may.
 */
const TOOLKITS = [
  [/\/icudtl\.dat$|\/libQt[56]Gui\./m, 'when attended'],
  [/\/libgtk-4\./, 'never'],
  [/\/libgtk-3\./, 'always'],
] as const;

interface Parts {
  x: Connection;
  windows: Windows;
  session: Session;
  pinger: Pinger;
  keys: AddressedKeys;
}

export function backgroundOf({ x, windows, session, pinger, keys }: Parts): Background {
  const hasFocus = ({ id }: Window): boolean => String(windows.focusedClient()) === id;
  /** An app has one focus for all its windows, and an input method has one for all apps. Either may be the person's. */
  const mayAttend = async ({ pid }: Window): Promise<boolean> =>
    pidOf(x, windows.focusedClient()) !== pid && !(await session.hasInputMethod());

  /** A toolkit hands all its keys to its open menu or modal dialog, whichever window they are addressed to. */
  async function isDiverted({ id, pid }: Window): Promise<boolean> {
    const others = (await windows.list()).filter((other) => other.pid === pid && other.id !== id);
    const isTheirDialog = (other: Window): boolean => other.kind === 'dialog' && hasFocus(other);
    return others.some(isTheirDialog) || (await windows.grabber())?.pid === pid;
  }

  return {
    async takesKeys(window) {
      if (await isDiverted(window)) return false;
      const files = await readFile(`/proc/${window.pid}/maps`, 'utf8').catch(() => '');
      const takes = TOOLKITS.find(([file]) => file.test(files))?.[1];
      return takes === 'always' || (takes === 'when attended' && (hasFocus(window) || (await mayAttend(window))));
    },
    async attend(window, hasKeyboard, signal) {
      if (hasKeyboard && !(await mayAttend(window))) return;
      // The person may have come into the app meanwhile, and the server has then told it the truth.
      if (pidOf(x, windows.focusedClient()) === window.pid) return;
      keys.tellFocus(Number(window.id), hasKeyboard);
      await pinger.ping(Number(window.id), DRAIN_MS, signal);
    },
    chord: async (window, chord) => keys.chord(Number(window.id), chord),
    type: async (window, text, typing) => keys.type(idOf(x, window), text, typing),
    async drain({ id, pid }, signal) {
      if (pinger.takesPings(Number(id))) return pinger.ping(Number(id), DRAIN_MS, signal);
      return isStopped(pid) ? false : undefined;
    },
    open: openBehind,
    async giveBack(window) {
      // The window manager takes some milliseconds over the request, in which keys would go astray.
      xlib.XSetInputFocus(x.display, idOf(x, window), REVERT_TO_PARENT, 0);
      windows.focus(window);
    },
  };
}
