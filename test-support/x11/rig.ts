import { afterAll, beforeAll, expect, vi } from 'vitest';
import { TestDesktop, until } from '../desktop/desktop.ts';
import { Person } from '../desktop/person.ts';
import { parseChord } from '../../src-shared/protocol/keys.ts';
import type { Desktop } from '../../src-main/surfaces/desktop/desktop.ts';
import { openX11 } from '../../src-main/surfaces/desktop/x11/index.ts';

export const signal = new AbortController().signal;

/** Makes a desktop's environment this process's own. */
export function enter(desktop: TestDesktop) {
  const noSystemBus = `unix:path=${desktop.folder}/no-system-bus`;
  const unset = { LANG: undefined, XDG_SESSION_TYPE: undefined, XDG_DATA_HOME: undefined, XDG_DATA_DIRS: undefined };
  const env = { ...unset, ...desktop.env, DBUS_SYSTEM_BUS_ADDRESS: noSystemBus };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
}

/** The surface on a private desktop, with a person. There is one to a file, since nut-js keeps its first display. */
export function setUpRig() {
  const rig = {
    desktop: undefined as TestDesktop,
    surface: undefined as Desktop,
    person: undefined as Person,

    async chord(chord: string) {
      const keys = parseChord(chord, 'ctrl');
      for (const key of keys) await rig.surface.key(key, true);
      for (const key of keys.toReversed()) await rig.surface.key(key, false);
    },

    async click(point, button = 'left') {
      await rig.surface.move(point);
      for (const down of [true, false]) await rig.surface.button(button, down, 1);
    },

    /** Gives how many characters went out, and what stopped them if anything did. */
    async type(text: string, options = {}) {
      let chars = 0;
      const typing = { signal, check: async () => {}, sent: (more) => (chars += more), ...options };
      const error = await rig.surface.type(text, typing).catch((error) => error);
      return { chars, error };
    },

    /** Saves with ctrl+s, and expects the file to hold exactly this. */
    async expectSaved(editor, text: string) {
      await rig.chord('ctrl+s');
      await expect.poll(editor.saved, { timeout: 15_000 }).toBe(text);
    },

    window: (matches) => until('a window', async () => (await rig.surface.windows()).find(matches)),
  };

  beforeAll(async () => {
    rig.desktop = await TestDesktop.start();
    enter(rig.desktop);
    rig.person = new Person(rig.desktop.env.DISPLAY);
    rig.surface = await openX11();
  });
  afterAll(async () => {
    rig.surface.close();
    rig.person.close();
    await rig.desktop.close();
  });
  return rig;
}
