// Importing this folder loads X11's libraries, so import it on Linux only.
import { Mutex } from 'async-mutex';
import { intersect, subtract, type Rect } from '../../../../src-shared/geometry.ts';
import type { Window } from '../../surface.ts';
import { partOfWindow } from '../../window-part.ts';
import type { Desktop } from '../desktop.ts';
import { AddressedKeys } from './addressed-keys.ts';
import { backgroundOf } from './background.ts';
import { Camera } from './capture.ts';
import { Connection } from './connection.ts';
import { pidOf } from './describe.ts';
import { listDisplays } from './displays.ts';
import { readDesktopEntries } from './entries.ts';
import { Keyboard } from './keyboard.ts';
import { documents, openApp, openUrl } from './launch.ts';
import { listen } from './listen.ts';
import { bind } from './native.ts';
import { loadNut } from './nut.ts';
import { DRAIN_MS, Pinger } from './ping.ts';
import { Mouse } from './pointer.ts';
import { InputWatch } from './presence.ts';
import { releaseLeftovers } from './release.ts';
import { Session } from './session.ts';
import { isStopped } from './threads.ts';
import { Typist } from './typing.ts';
import { holdsWithin } from './wait.ts';
import { Windows } from './windows.ts';
import { findXtestDevices } from './xtest.ts';

const xlib = bind('libX11.so.6', {
  XGetSelectionOwner: 'ulong (void *, ulong)',
  XSetSelectionOwner: 'int (void *, ulong, ulong, ulong)',
});

const WAYLAND = 'This is a Wayland session, which hides other apps and their input. Log in to an X11 (Xorg) session.';
const NO_EXTENSIONS = 'The X server lacks the XTEST, XKEYBOARD or XInput 2.2 extension. Start it with all three.';
const NO_TREE =
  'This window gives no accessibility tree, so only its pixels can be read. A browser, a mail app or a Qt app has one if "open" starts it: have the user quit it, and open it again.';

/** The X11 display that DISPLAY names. */
export async function openX11(): Promise<Desktop> {
  const entries = await readDesktopEntries();
  const x = new Connection();
  const windows = new Windows(x, entries);
  const session = new Session(x, windows);
  const pinger = new Pinger(x);
  const camera = new Camera(x, pinger);
  // A second capture of a covered window would find the first one's picture before the app had repainted it.
  const oneAtATime = new Mutex();
  const input = session.isWayland ? undefined : openInput(x, pinger, windows);
  const cannotSee = session.isWayland ? WAYLAND : camera.pixels.problem;
  const cannotOperate = input ? undefined : session.isWayland ? WAYLAND : NO_EXTENSIONS;

  function hands() {
    if (!input) throw new Error(cannotOperate);
    return input;
  }

  async function coveredParts({ id, bounds }: Window): Promise<Rect[]> {
    const stack = await windows.list();
    const position = stack.findIndex((window) => window.id === id);
    const under = stack.slice(0, position).flatMap((above) => intersect(above.bounds, bounds) ?? []);
    return [...under, ...subtract(bounds, x.geometry(x.root))];
  }

  const spareKeys = new Mutex();
  const keys = input && new AddressedKeys(x, pinger, input.typist, spareKeys);

  return {
    kind: 'desktop',
    mod: 'ctrl',
    noTreeAdvice: NO_TREE,
    presence: {
      async read() {
        // The slow import comes before the reading that allows the first input, and not between the two.
        if (input) await loadNut();
        return input?.watch.read();
      },
      presses: input && (async () => input.watch.presses()),
    },
    background: keys && backgroundOf({ x, windows, session, pinger, keys }),

    health: async () => ({ ...(await session.lock()), cannotSee, cannotOperate }),
    displays: async () => listDisplays(x),
    windows: () => windows.list(),
    front: () => windows.front(),
    windowAt: async (point) => windows.at(point),
    allTitles: async () => windows.managed(),
    isGrabbed: async () => (await windows.grabber()) !== undefined,

    capture: (area, signal, spare) => camera.capture(area, signal, spare),
    captureWindow: (window, signal, part) =>
      oneAtATime.runExclusive(
        async () =>
          (await camera.keptPart(window, part)) ??
          partOfWindow(await camera.captureWindow(window, await coveredParts(window), signal, true), window, part),
      ),

    listen: (hear) => listen(x, hear),
    pointer: async () => x.pointer().at,
    move: async (to) => hands().mouse.move(to),
    // On X11 each app tells a double click by its timing, so the count is not sent.
    button: async (button, down) => hands().mouse.button(button, down),
    // This is Chromium's time. GTK and Qt allow 400 ms unless the person has changed that.
    doubleClickMs: 500,
    scroll: async (direction) => hands().mouse.scroll(direction),
    hasKey: (key) => input?.keyboard.has(key) ?? false,
    key: async (key, down) => (down ? hands().keyboard.press(key) : hands().keyboard.release(key)),
    type: (text, typing) =>
      spareKeys.runExclusive(async () => hands().typist.type(text, typing, await session.hasInputMethod())),
    async drain(signal) {
      const deadline = performance.now() + DRAIN_MS;
      // A ping would overtake a click that the window manager is still holding back.
      await holdsWithin(DRAIN_MS, () => input?.watch.caughtUp() ?? true, signal);
      const client = windows.focusedClient();
      const hasAnswered = await pinger.ping(client, deadline - performance.now(), signal);
      if (pinger.takesPings(client)) return hasAnswered;
      return isStopped(pidOf(x, client)) ? false : undefined;
    },

    async focus(window, signal) {
      signal.throwIfAborted();
      windows.focus(window);
    },
    openApp,
    openUrl,
    documents,

    claim() {
      if (!claim(x)) return false;
      // An app that was killed together with its watchdog has left its keys down.
      releaseLeftovers();
      return true;
    },
    close() {
      input?.typist.endLoan();
      input?.watch.close();
      camera.close();
      session.close();
      windows.close();
      x.close();
    },
  };
}

function openInput(x: Connection, pinger: Pinger, windows: Windows) {
  const devices = x.has('XKEYBOARD') ? findXtestDevices(x) : undefined;
  const watch = devices && InputWatch.open(devices);
  if (!watch) return undefined;
  const keyboard = new Keyboard(x, watch, devices.keyboard);
  return { watch, keyboard, mouse: new Mouse(x, watch), typist: new Typist(x, keyboard, pinger, windows) };
}

/** The server frees a selection when its owner's connection ends, so no stale claim can outlive a crash. */
function claim(x: Connection): boolean {
  const selection = x.atom('_CHAPERONE_SUPERVISOR');
  const owner = () => xlib.XGetSelectionOwner(x.display, selection);
  return x.atomically(() => {
    if (!owner()) xlib.XSetSelectionOwner(x.display, selection, x.hiddenWindow, 0);
    return owner() === x.hiddenWindow;
  });
}
