// These run against stand-ins for macOS. They prove our marshalling and parsing, not what macOS does.
import { describe, expect, test } from 'vitest';
import { parseChord } from '../../../../../src-shared/protocol/keys.ts';
import { release } from '../release.ts';
import { DVORAK, DVORAK_QWERTY_COMMAND, FRENCH, US } from '../../../../../test-support/macos/layouts.ts';
import { compileMac, LOCKED } from '../../../../../test-support/macos/mac.ts';

const openMac = compileMac();
const [SHIFT, COMMAND, CONTROL] = [0x2_0002, 0x10_0008, 0x4_0001];

async function chord(desktop, name) {
  const keys = parseChord(name, 'cmd');
  for (const key of keys) await desktop.key(key, true);
  for (const key of keys.toReversed()) await desktop.key(key, false);
}

describe('the pointer', () => {
  test('moves through nut-js and triple-clicks there, on a display left of the primary one', async () => {
    const { desktop, mouse, events } = await openMac();
    await desktop.move({ x: -1882, y: 40 });
    for (const count of [1, 2, 3]) for (const down of [true, false]) await desktop.button('left', down, count);
    expect(mouse.setPosition.mock.calls).toEqual([[{ x: -1882, y: 40 }]]);
    expect(events()).toMatchObject(
      [1, 2, 3].flatMap((clicks) =>
        [1, 2].map((type) => ({ type, clicks, number: clicks, x: -1882, y: 40, flags: 0 })),
      ),
    );
  });

  test.each([
    ['left', 0, [1, 6, 6, 2]],
    ['right', 1, [3, 7, 7, 4]],
    ['middle', 2, [25, 27, 27, 26]],
  ])('a %s drag has deltas, and one number above the real presses', async (name, button, types) => {
    const { desktop, input, events } = await openMac();
    for (const type of [1, 2, 3, 4]) input(type, { x: 10, y: 10 });
    await desktop.button(name, true, 1);
    await desktop.move({ x: 30, y: 5 });
    await desktop.move({ x: 25, y: 45 });
    await desktop.button(name, false, 1);
    expect(events()).toMatchObject(types.map((type) => ({ type, button, number: 3, clicks: 1 })));
    expect(events().flatMap(({ delta }) => delta)).toEqual([0, 0, 20, -5, -5, 40, 0, 0]);
  });

  test('waits for a slow move before the press', async () => {
    const { desktop, mouse, input, events } = await openMac();
    mouse.setPosition.mockImplementation(async (to) => void setImmediate(() => input(5, to)));
    await desktop.move({ x: 300, y: 200 });
    await desktop.button('left', true, 1);
    expect(events()).toMatchObject([{ x: 300, y: 200 }]);
  });

  test('scrolls in all four directions', async () => {
    const { desktop, events } = await openMac();
    for (const direction of ['up', 'down', 'left', 'right']) await desktop.scroll(direction);
    expect(events().map(({ wheel }) => wheel.join())).toEqual(['0,3', '0,-3', '3,0', '-3,0']);
  });

  test('a held modifier is on every move, press, drag and scroll', async () => {
    const { desktop, events } = await openMac();
    await desktop.key('shift', true);
    await desktop.move({ x: 5, y: 5 });
    await desktop.button('left', true, 1);
    await desktop.move({ x: 9, y: 9 });
    await desktop.button('left', false, 1);
    await desktop.scroll('down');
    await desktop.key('shift', false);
    expect(events()).toMatchObject([...[12, 5, 1, 6, 2, 22].map((type) => ({ type, flags: SHIFT })), { flags: 0 }]);
  });
});

describe('keys', () => {
  test.each([
    ['US', { layout: US }, 'cmd+a', 0x00, COMMAND],
    ['US', { layout: US }, 'cmd++', 0x18, COMMAND | SHIFT],
    ['US', { layout: US }, 'return', 0x24, 0],
    ['US', { layout: US }, 'ctrl+left', 0x7b, CONTROL | 0xa0_0000],
    ['US', { layout: US }, 'f12', 0x6f, 0x80_0000],
    ['2-Set Korean', { inputMethod: true }, 'cmd+v', 0x09, COMMAND],
    ['French', { layout: FRENCH }, 'cmd+a', 0x0c, COMMAND],
    ['French', { layout: FRENCH }, 'cmd+1', 0x12, COMMAND | SHIFT],
    ['Dvorak', { layout: DVORAK }, 'cmd+v', 0x2f, COMMAND],
    ['Dvorak - QWERTY ⌘', { layout: DVORAK_QWERTY_COMMAND }, 'cmd+v', 0x09, COMMAND],
    ['Dvorak - QWERTY ⌘', { layout: DVORAK_QWERTY_COMMAND }, 'cmd+?', 0x2c, COMMAND | SHIFT],
    ['Dvorak - QWERTY ⌘', { layout: DVORAK_QWERTY_COMMAND }, 'ctrl+v', 0x2f, CONTROL],
  ])('%s: shortcut %#', async (_, scene, name, code, flags) => {
    const { desktop, events } = await openMac(scene);
    await chord(desktop, name);
    expect(events().filter(({ type }) => type === 10)).toMatchObject([{ code, flags }]);
    expect(events().at(-1).flags).toBe(0);
  });

  test('follows a change of layout, but releases a key where it went down', async () => {
    const { desktop, mac, events } = await openMac();
    await desktop.key('a', true);
    mac.set({ layout: FRENCH });
    await desktop.key('a', false);
    await chord(desktop, 'a');
    expect(events().map(({ code }) => code)).toEqual([0, 0, 0x0c, 0x0c]);
  });

  test('knows which keys there are', async () => {
    const { desktop } = await openMac({ layout: FRENCH });
    expect(['f20', 'f21', 'insert', 'menu', '[', '?'].filter((key) => desktop.hasKey(key))).toEqual(['f20', '?']);
    await expect(desktop.key('insert', true)).rejects.toThrow('no key for "insert"');
  });

  test('releasing what is not held sends nothing and turns nothing on', async () => {
    const { desktop, events } = await openMac();
    await desktop.key('shift', false);
    await desktop.button('left', false, 1);
    await chord(desktop, 'a');
    expect(events().map(({ flags }) => flags)).toEqual([0, 0]);
  });
});

test.each([
  [{ trusted: false }, 'Privacy & Security > Accessibility'],
  [{ session: LOCKED }, 'locked'],
])('with %j every kind of input throws, and nut-js is not called', async (scene, words) => {
  const { desktop, mac, mouse, events } = await openMac();
  mac.set(scene);
  const typing = { signal: new AbortController().signal, check: async () => {}, sent: () => {} };
  await expect(desktop.move({ x: 1, y: 1 })).rejects.toThrow(words);
  await expect(desktop.button('left', true, 1)).rejects.toThrow(words);
  await expect(desktop.scroll('up')).rejects.toThrow(words);
  await expect(desktop.key('a', true)).rejects.toThrow(words);
  await expect(desktop.type('a', typing)).rejects.toThrow(words);
  expect([events(), mouse.setPosition.mock.calls]).toEqual([[], []]);
});

test('a held key still comes up after the screen has locked', async () => {
  const { desktop, mac, events } = await openMac();
  await desktop.key('shift', true);
  mac.set({ session: LOCKED });
  await desktop.key('shift', false);
  expect(events().map(({ flags }) => flags)).toEqual([SHIFT, 0]);
});

test('release() lets go of what another instance left down', async () => {
  const { desktop, open, mac } = await openMac({ layout: DVORAK_QWERTY_COMMAND });
  const keys = ['shift', 'cmd', 'v'];
  for (const key of keys) await desktop.key(key, true);
  await desktop.button('right', true, 1);
  const { presence } = await open();
  expect((await presence.read()).holding).toBe(true);
  release({ keys, buttons: ['right'] }, mac.libraries);
  expect((await presence.read()).holding).toBe(false);
});
