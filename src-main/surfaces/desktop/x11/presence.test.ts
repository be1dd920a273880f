import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { openMousepad } from '../../../../test-support/desktop/apps.ts';
import { TestDesktop, until } from '../../../../test-support/desktop/desktop.ts';
import { Connection } from './connection.ts';
import { openX11 } from './index.ts';
import { bind } from './native.ts';
import { releaseLeftovers } from './release.ts';
import { enter, signal, setUpRig } from '../../../../test-support/x11/rig.ts';

const rig = setUpRig();
const read = () => rig.surface.presence.read();
const xdotool = (...args) => rig.desktop.run('xdotool', ...args);
let editor;

beforeAll(async () => {
  editor = await openMousepad(rig.desktop);
});

test('none of 6,000 events of our own is taken for a person', async () => {
  const { surface } = rig;
  const { bounds } = await surface.front();
  for (let i = 0; i < 300; i++) {
    await rig.click({ x: bounds.x + 100 + i, y: bounds.y + 200 });
    await surface.scroll('down');
    await rig.chord('shift+left');
    expect((await read()).holding).toBe(false);
  }
  expect((await rig.type('aB한 '.repeat(400))).chars).toBe(1_600);
  await surface.drain(signal);
  expect(await read()).toEqual({ count: 0, quietMs: Infinity, holding: false });
});

test('a key that we hold until it repeats is still ours', async () => {
  await rig.chord('ctrl+a');
  await rig.surface.key('x', true);
  await rig.surface.button('left', true, 1);
  await sleep(900);
  const reading = await read();
  await rig.surface.button('left', false, 1);
  await rig.surface.key('x', false);
  expect(reading).toMatchObject({ count: 0, holding: false });
  await rig.chord('ctrl+s');
  await expect.poll(editor.saved, { timeout: 15_000 }).toContain('xx');
});

test.each([
  ["the person's key", () => rig.person.press('Shift_L')],
  ["the person's move", () => rig.person.nudge(1, 0)],
  ["the person's click", () => (rig.person.buttonDown(), rig.person.buttonUp())],
  ["another program's key", () => xdotool('key', 'shift')],
  ["another program's click", () => xdotool('click', '1')],
  ["another program's warp", () => xdotool('mousemove', '500', '400')],
])('%s counts, also between our own', async (_, act) => {
  const ours = async () => {
    await rig.chord('shift');
    await rig.click({ x: 600, y: 400 });
    // While the window manager handles a click, the server holds everyone's pointer input back.
    await rig.surface.drain(signal);
  };
  await ours();
  const before = await read();
  await act();
  await ours();
  expect((await read()).count).toBeGreaterThan(before.count);
});

test('the person pressing a key that we hold counts', async () => {
  await rig.surface.key('shift', true);
  const before = await read();
  rig.person.press('Shift_L');
  await rig.surface.key('shift', false);
  expect((await read()).count).toBeGreaterThan(before.count);
});

test('a move in the middle of long text stops it at the next character', async () => {
  await rig.chord('ctrl+a');
  const { count } = await read();
  const text = 'abc 한글 '.repeat(100);
  let chars = 0;
  const { error } = await rig.type(text, {
    sent: () => ++chars === 62 && rig.person.nudge(3, 3),
    async check() {
      if ((await read()).count > count) throw new Error('user-active');
    },
  });
  expect([error.message, chars]).toEqual(['user-active', 62]);
  await rig.expectSaved(editor, text.slice(0, 62));
});

test.each([
  ['a key', () => rig.person.press('Shift_L')],
  ['a warp', () => xdotool('mousemove', '510', '410')],
])('quiet is counted from %s, not from the next reading', async (_, act) => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const surface = await openX11();
  onTestFinished(() => (surface.close(), vi.useRealTimers()));
  const start = performance.now();
  await act();
  vi.runOnlyPendingTimers();
  const noticed = performance.now();
  await sleep(50);
  const asked = performance.now();
  const { quietMs } = await surface.presence.read();
  expect(quietMs).toBeGreaterThanOrEqual(asked - noticed);
  expect(quietMs).toBeLessThan(performance.now() - start);
});

test('holding follows what is down, even from before the surface was opened', async () => {
  rig.person.keyDown('Shift_L');
  const later = await openX11();
  expect((await later.presence.read()).holding).toBe(true);
  later.close();
  await expect(later.windows()).rejects.toThrow('closed');
  rig.person.keyUp('Shift_L');
  expect((await read()).holding).toBe(false);
  rig.person.buttonDown();
  await until('the button', async () => (await read()).holding);
  rig.person.buttonUp();
  await until('its release', async () => !(await read()).holding);
});

test('a key that Slow Keys puts down some time after its press is held', async () => {
  const { XkbChangeEnabledControls } = bind('libX11.so.6', {
    XkbChangeEnabledControls: 'int (void *, uint, uint, uint)',
  });
  const [CORE_KEYBOARD, SLOW_KEYS] = [0x100, 2];
  const x = new Connection();
  const enable = (controls) => (XkbChangeEnabledControls(x.display, CORE_KEYBOARD, SLOW_KEYS, controls), x.sync());
  enable(SLOW_KEYS);
  rig.person.keyDown('Shift_L');
  try {
    await expect.poll(read, { timeout: 15_000 }).toMatchObject({ holding: true });
  } finally {
    rig.person.keyUp('Shift_L');
    enable(0);
    x.close();
  }
  await until('its release', async () => !(await read()).holding);
});

test("what a dead program left down is released, and the person's key is not", async () => {
  rig.person.keyDown('Control_R');
  const persons = rig.person.held();
  await xdotool('keydown', 'shift', 'mousedown', '1');
  await expect.poll(() => rig.person.held()).toEqual({ keys: [50, ...persons.keys], buttons: [1] });
  releaseLeftovers();
  await expect.poll(() => rig.person.held()).toEqual(persons);
  rig.person.keyUp('Control_R');
});

test('a Wayland session has no presence and takes no input', async () => {
  vi.stubEnv('XDG_SESSION_TYPE', 'wayland');
  const surface = await openX11();
  enter(rig.desktop);
  expect(await surface.presence.read()).toBeUndefined();
  const wayland = expect.stringContaining('Wayland');
  expect(await surface.health()).toMatchObject({ cannotSee: wayland, cannotOperate: wayland });
  await expect(surface.key('a', true)).rejects.toThrow('Wayland');
  surface.close();
});

test('a bare server has no presence and takes no input, but can be seen', async () => {
  const without = ['XTEST', 'MIT-SHM', 'RANDR', 'Composite', 'X-Resource', 'MIT-SCREEN-SAVER'];
  const bare = await TestDesktop.start({ serverArgs: without.flatMap((name) => ['-extension', name]) });
  enter(bare);
  const surface = await openX11();
  try {
    await bare.run('xsetroot', '-solid', '#102030');
    expect(await surface.presence.read()).toBeUndefined();
    expect(await surface.health()).toMatchObject({ locked: false, cannotOperate: expect.stringContaining('XTEST') });
    await expect(surface.move({ x: 1, y: 1 })).rejects.toThrow('XTEST');
    const { data } = await surface.capture({ x: 5, y: 5, width: 1, height: 1 }, signal);
    expect([...data]).toEqual([0x30, 0x20, 0x10, 255]);
    const { process } = await openMousepad(bare);
    expect((await surface.front()).pid).toBe(process.pid);
  } finally {
    surface.close();
    enter(rig.desktop);
    await bare.close();
  }
});
