import type { Rect } from '../../../../src-shared/geometry.ts';
import { lendClipboard } from '../../lend-clipboard.ts';
import type { Health } from '../../surface.ts';
import { partOfWindow } from '../../window-part.ts';
import type { Clipboard, Desktop } from '../desktop.ts';
import { backgroundOf } from './background.ts';
import { Capture, CAPTURE_TIMES, type CaptureTimes, type Pictures } from './capture.ts';
import { claim } from './claim.ts';
import { gaugesOf } from './gauges.ts';
import { Events, pointerPosition } from './input/events.ts';
import { Keyboard } from './input/keyboard.ts';
import { Pointer, type NutMouse } from './input/pointer.ts';
import { PASTE_TIMES, Typist, type PasteTimes } from './input/typist.ts';
import { documentsOf, openApp, openUrl } from './launch.ts';
import { listen } from './listen.ts';
import { systemLocations, type Locations } from './locations.ts';
import { marked, type Mark } from './native/marked.ts';
import { Permissions } from './permissions.ts';
import { MacPresence } from './presence/presence.ts';
import { bindSystem } from './system.ts';
import { Windows } from './windows/windows.ts';

const LOCKED = 'The screen is locked. Unlock it to go on.';
const ASLEEP = 'The displays are asleep. Wake the Mac to go on.';
const SECURE_INPUT = 'An app has turned on secure keyboard entry, as a password field does. It may ignore sent keys.';

export interface MacosOptions {
  clipboard: Clipboard;
  /** `electronPictures` from electron.ts. */
  pictures: Pictures;
  /** Where our icon in the menu bar is, while there is one. */
  trayBounds(): Rect | undefined;
  /** From `guardAgainstHangs`. */
  mark?: Mark;
  locations?: Locations;
  mouse?: NutMouse;
  times?: CaptureTimes & PasteTimes;
}

/** The Mac's own desktop. Open and use it on the main thread. Opening asks for no permission and sends no input. */
export async function openMacos(options: MacosOptions): Promise<Desktop> {
  const { clipboard, pictures, locations = systemLocations(), times = { ...CAPTURE_TIMES, ...PASTE_TIMES } } = options;
  const system = bindSystem(locations.libraries, options.mark);
  const mouse = marked(options.mouse ?? (await import('@nut-tree-fork/nut-js')).mouse, system.mark);
  const { appKit, carbon, screen } = system;
  const permissions = new Permissions(locations, system);
  const presence = new MacPresence(system);
  const windows = new Windows(system, locations.commands.activeWin, () => options.trayBounds());
  const events = new Events(system, (sending) => presence.announce(sending));
  const keyboard = new Keyboard(carbon, events);
  const pointer = new Pointer(system, events, keyboard, mouse);
  const typist = new Typist({ carbon, keyboard, focus: windows.focus, clipboard, times, assertReady });
  const capture = new Capture({ locations, pictures, times, assertVisible });
  let unclaim: (() => void) | undefined;

  async function health(): Promise<Health> {
    const locked = screen.isLocked();
    // The lock screen hides the window titles that show the permission to be live.
    const cannotSee = locked ? undefined : !(await permissions.hasScreen()) ? permissions.cannotSee : whyDark();
    return {
      locked,
      ...(cannotSee && { cannotSee }),
      ...(!permissions.hasAccessibility() && {
        cannotOperate: permissions.cannotOperate,
        obstacle: 'permission' as const,
      }),
      limits: [carbon.isSecureInputOn() && SECURE_INPUT, windows.apps.failure].filter(
        (limit) => typeof limit === 'string',
      ),
    };
  }

  function whyDark(): string | undefined {
    return screen.displays().length === 0 ? ASLEEP : undefined;
  }

  async function assertVisible(): Promise<void> {
    const { locked, cannotSee } = await health();
    if (locked || cannotSee) throw new Error(cannotSee ?? LOCKED);
  }

  /** Without the permission macOS drops events without a word, and nut-js brings up an alert on every call. */
  function assertReady(): void {
    if (!permissions.hasAccessibility()) throw new Error(permissions.cannotOperate);
    if (screen.isLocked()) throw new Error(LOCKED);
  }

  return {
    kind: 'desktop',
    mod: 'cmd',
    presence,
    background: backgroundOf({
      locations,
      carbon,
      events,
      windows,
      assertReady,
    }),
    health,
    displays: async () => screen.displays(),
    windows: () => windows.list(),
    front: () => windows.front(),
    windowAt: (point) => windows.at(point),
    allTitles: () => windows.allTitles(),
    capture: async (area, signal) => capture.area(area, screen.displays(), signal),
    captureWindow: async (window, signal, part) => partOfWindow(await capture.window(window, signal), window, part),

    listen: (hear) => listen(system, hear),
    pointer: async () => pointerPosition(system),
    async move(to) {
      assertReady();
      await pointer.move(to);
    },
    // A release is always tried, so that nothing stays down behind the lock screen.
    async button(button, down, count) {
      if (!down) return pointer.release(button);
      assertReady();
      pointer.press(button, count);
    },
    async scroll(direction) {
      assertReady();
      pointer.scroll(direction);
    },
    hasKey: (key) => keyboard.has(key),
    async key(key, down) {
      if (!down) return keyboard.release(key);
      assertReady();
      keyboard.press(key);
    },
    type: (text, typing) => typist.type(text, typing),
    clipboard: lendClipboard((text) => clipboard.borrow(text)),
    drain: (signal) => windows.focus.drain(signal),

    async focus(window, signal) {
      signal.throwIfAborted();
      assertReady();
      await windows.raise(window);
    },
    openApp: (name, signal) => openApp(locations, name, signal),
    openUrl: (url, signal) => openUrl(locations, url, signal),
    documents: documentsOf(locations, (path) => appKit.defaultApp(system.cf, path)),

    gauges: gaugesOf(system, events, () => options.trayBounds()),
    claim() {
      unclaim ??= claim(locations);
      return unclaim !== undefined;
    },
    close() {
      presence.rest();
      typist.close();
      unclaim?.();
      unclaim = undefined;
    },
  };
}
