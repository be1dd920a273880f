// These run against stand-ins for the Mac's tools. They prove what we send, not what a real Simulator does.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { whole } from '../../../src-shared/geometry.ts';
import { clipboard } from '../../shell/clipboard.ts';
import { simulatorSource } from './index.ts';
import { screenOf } from '../../../test-support/simulator/screens.ts';
import { bmpOf, PHONE, StandInMac } from '../../../test-support/simulator/stand-in-mac.ts';
import { turned } from './turn.ts';

const electron = vi.hoisted(() => ({}));
vi.mock('electron', () => ({ default: electron }));

/** A stand-in for the clipboard of Electron 44 and later, over the stand-in Mac's. */
function clipboardOf(mac) {
  class ClipboardItem {
    constructor(data) {
      Object.assign(this, { data, types: Object.keys(data), getType: async (type) => data[type] });
    }
  }
  const read = async ({ text, picture } = mac.clipboard) => [
    new ClipboardItem({ ...(text && { 'text/plain': text }), ...(picture && { 'image/png': picture }) }),
  ];
  const write = async ([{ data }]) => (mac.clipboard = { text: data['text/plain'] ?? '', picture: data['image/png'] });
  const clear = () => (mac.clipboard = { text: '' });
  return { ClipboardItem, clipboard: { read, write, clear, readText: async () => mac.clipboard.text } };
}

const { signal } = new AbortController();
const QUIETLY = { check: async () => {}, sent() {} };
const PORTRAIT = screenOf();
const CHANGED = screenOf({ seed: 2 });
const LANDSCAPE = screenOf({ width: 874, height: 402 });

/** The tools are on no PATH, as for an app that was started from Finder. */
async function start({
  orientation = 'Portrait',
  screen = PORTRAIT,
  lie = 0,
  app = screen.size,
  lines = screen.lines,
} = {}) {
  const bmp = bmpOf(lie ? await turned(screen.bitmap, lie) : screen.bitmap);
  const phone = {
    orientation,
    buttons: [],
    pressed: [],
    // Whatever is pressed changes the screen.
    screenshot: () => (phone.pressed.length % 2 ? bmpOf(CHANGED.bitmap) : bmp),
    describe: () => ({ type: 'Application', frame: whole(app), children: lines.map((frame) => ({ frame })) }),
    stroke: vi.fn(),
    open() {},
    press: (chord, pasteboard) => phone.pressed.push(chord === 'Meta+v' ? pasteboard : chord),
  };
  const mac = await StandInMac.start(phone);
  onTestFinished(() => mac.close());
  Object.assign(electron, clipboardOf(mac));
  const desktop = { presence: {}, health: async () => ({ locked: false }), windows: async () => [] };
  const source = simulatorSource({ desktop, clipboard }, { PATH: '' }, [mac.bin]);
  return { mac, phone, source, open: async () => (await source.open('task')).surface };
}

async function tap(surface, at, between = async () => {}) {
  await surface.move(at);
  await surface.button('left', true, 1);
  await between();
  await surface.button('left', false, 1);
}

test('without Xcode it says so, and never runs the xcrun that would offer an installation', async () => {
  const { mac, source } = await start();
  const onlyTools = join(mac.bin, 'CommandLineTools');
  mkdirSync(onlyTools);
  for (const folder of [undefined, '/Applications/Removed.app/Contents/Developer', onlyTools]) {
    mac.developerFolder = folder;
    expect(await source.problem()).toContain('xcode-select --switch');
  }
  expect(mac.calls.map(([tool]) => tool)).not.toContain('xcrun');
  mac.uninstall('xcrun');
  expect(await source.problem()).toContain('needs a Mac with Xcode');
});

test('needs exactly one booted device, and captures nothing in choosing it', async () => {
  const { mac, open } = await start();
  const pad = { udid: 'C4E8', name: 'iPad Air', state: 'Booted' };
  mac.devices = [{ ...PHONE, state: 'Shutdown' }];
  await expect(open()).rejects.toMatchObject({
    obstacle: 'no-device',
    message: expect.stringContaining('simctl boot'),
  });
  mac.devices = [PHONE, pad];
  await expect(open()).rejects.toThrow(/iPhone 17 \(5D1F.*iPad Air \(C4E8\).*simctl shutdown/);
  mac.devices = [PHONE, { ...pad, state: 'Shutdown' }];
  const first = await open();
  expect(await open()).toBe(first);
  await first.health();
  expect(mac.calls.flat()).not.toContain('screenshot');

  mac.devices = [{ ...PHONE, state: 'Shutdown' }, pad];
  await expect(first.openUrl('shop://a', signal)).rejects.toThrow('current state: Shutdown');
  expect(await open()).not.toBe(first);
});

test('only the window route shares the pointer, and it says when there is no window', async () => {
  const { mac, open } = await start();
  expect((await open()).presence).toBeUndefined();
  mac.uninstall('axe');
  const surface = await open();
  expect(surface.presence).toBeDefined();
  expect(await surface.health()).toMatchObject({
    obstacle: 'no-window',
    cannotOperate: expect.stringMatching(/iPhone 17 has no window.*brew install/),
  });
});

test.each([
  ['Landscape Left', LANDSCAPE, 0],
  ['Landscape Left', LANDSCAPE, 1],
  ['Landscape Left', LANDSCAPE, 3],
  ['Portrait Upside Down', PORTRAIT, 2],
])('%s is upright and in points, however the screenshot lies (%#)', async (orientation, screen, lie) => {
  const surface = await (await start({ orientation, screen, lie })).open();
  const [{ bounds }] = await surface.displays();
  expect(bounds).toEqual(whole(screen.size));
  expect((await surface.capture(bounds, signal)).data.equals(screen.bitmap.data)).toBe(true);
});

test('does not guess which way is up, nor tap into an app that lies sideways', async () => {
  const unlabelled = await start({ orientation: 'Landscape Right', screen: LANDSCAPE, lie: 1, lines: [] });
  await expect((await unlabelled.open()).displays()).rejects.toThrow('which way up');
  const { mac, open } = await start({ app: LANDSCAPE.size });
  await expect(tap(await open(), { x: 9, y: 9 })).rejects.toThrow('lies sideways');
  expect(mac.axeInput()).toEqual([]);
});

test("aims in the app's points on a phone that shrinks them", async () => {
  const { mac, open } = await start({
    screen: screenOf({ width: 360, height: 780 }),
    app: { width: 375, height: 812 },
  });
  await tap(await open(), { x: 180, y: 720 });
  expect(mac.axeInput()).toEqual(['tap -x 187.5 -y 750.0 --tap-style physical']);
});

test('taps, swipes, scrolls and holds, and a drag that is taken back sends nothing', async () => {
  const { mac, open } = await start();
  const surface = await open();
  const at = { x: 30, y: 860 };
  // How long the finger is down tells a tap from a long press, so the machine's own pace must not count.
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  await tap(surface, at);
  await tap(surface, at, () => surface.move({ x: 300, y: 400 }));
  await tap(surface, at, () => surface.move({ x: 300, y: 400 }).then(() => surface.move(at)));
  await surface.scroll('down');
  await surface.scroll('right');
  await tap(surface, at, () => clock.mockReturnValue(800));
  await expect(surface.move({ x: 402, y: 0 })).rejects.toThrow("off the device's screen");
  expect(mac.axeInput()).toEqual([
    'tap -x 30.0 -y 860.0 --tap-style physical',
    'drag --start-x 30.0 --start-y 860.0 --end-x 300.0 --end-y 400.0 --duration 0.4',
    'drag --start-x 30.0 --start-y 824.0 --end-x 30.0 --end-y 724.0 --duration 0.4',
    'drag --start-x 150.0 --start-y 860.0 --end-x 50.0 --end-y 860.0 --duration 0.4',
    'touch -x 30.0 -y 860.0 --down --up --delay 0.80',
  ]);
});

test('presses keys and hardware buttons', async () => {
  const { mac, open } = await start();
  const surface = await open();
  for (const chord of ['home', 'cmd+l', 'alt+shift+cmd+h', 'backspace', 'shift+cmd+z']) {
    for (const key of chord.split('+')) await surface.key(key, true);
    for (const key of chord.split('+').toReversed()) await surface.key(key, false);
  }
  const buttons = ['button home', 'button lock', 'button siri'];
  expect(mac.axeInput()).toEqual([...buttons, 'key 42', 'key-combo --modifiers 225,227 --key 29']);
  expect(surface.hasKey('f5')).toBe(false);
});

test('a tap arrives under Xcode 27', async () => {
  const { phone, open } = await start();
  vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => vi.restoreAllMocks());
  await tap(await open(), { x: 30, y: 60 });
  expect(phone.stroke.mock.calls).toEqual([[[{ x: 30, y: 60 }]]]);
});

test.each([
  ['a picture', 'at once', { text: '', picture: 'cat' }],
  ['a picture with its caption', 'at once', { text: '고양이', picture: 'cat' }],
  ['a picture', 'when the Simulator is left', { text: '', picture: 'cat' }],
])("typing leaves %s on the Mac's clipboard, where the device's is passed on %s", async (_, when, copied) => {
  const { mac, phone, open } = await start();
  Object.assign(mac, { clipboard: copied, pasteboard: copied.text, pasteboardPicture: copied.picture });
  const passOn = () => (mac.clipboard = { text: mac.pasteboard, picture: mac.pasteboardPicture });
  if (when === 'at once') mac.onCopy = passOn;
  await (await open()).type('운동화', QUIETLY);
  expect([phone.pressed, mac.clipboard]).toEqual([['운동화'], copied]);
  expect(passOn()).toEqual(copied);
});

test("the Mac's clipboard comes back though the device had another text, but not over a new copy", async () => {
  const { mac, open } = await start();
  const surface = await open();
  Object.assign(mac, { clipboard: { text: 'mine', picture: 'cat' }, pasteboard: 'older' });
  mac.onCopy = () => (mac.clipboard = { text: mac.pasteboard });
  await surface.type('typed', QUIETLY);
  expect([mac.clipboard, mac.pasteboard]).toEqual([{ text: 'mine', picture: 'cat' }, 'older']);

  Object.assign(mac, { pasteboard: '', onCopy() {} });
  await surface.type('typed', { ...QUIETLY, sent: () => (mac.clipboard = { text: '', picture: 'dog' }) });
  expect(mac.clipboard).toEqual({ text: '', picture: 'dog' });
});

test("a device that does not share the Mac's clipboard is given none of it", async () => {
  const { mac, open } = await start();
  Object.assign(mac, { clipboard: { text: '', picture: 'cat' }, syncSetting: '0' });
  await (await open()).type('typed', QUIETLY);
  expect([mac.pasteboard, mac.pasteboardPicture]).toEqual(['', undefined]);
});

test.each([26, 27])(
  'Xcode %i pastes any text, never as an argument, and leaves the pasteboard as it was',
  async (xcode) => {
    const { mac, phone, open } = await start();
    mac.xcode = xcode;
    const surface = await open();
    mac.pasteboard = '원래 있던 글\n';
    let chars = 0;
    await surface.type('--udid $(id) 닭갈비 😀\n', { check: async () => {}, sent: (more) => (chars += more) });
    expect([phone.pressed, chars]).toEqual([['--udid $(id) 닭갈비 😀', 'Enter'], 19]);
    expect(mac.calls.join()).not.toContain('닭갈비');

    const check = async () => expect(mac.pasteboard, 'stopped').not.toBe('late');
    await expect(surface.type('late', { check })).rejects.toThrow('stopped');
    expect([phone.pressed.length, mac.pasteboard]).toEqual([2, '원래 있던 글\n']);

    await surface.type('mine', { check: async () => {}, sent: () => (mac.pasteboard = 'copied meanwhile') });
    expect(mac.pasteboard).toBe('copied meanwhile');
  },
);

test('a pasteboard that garbles the text is put back as it was, and nothing is pasted', async () => {
  const { mac, phone, open } = await start();
  const surface = await open();
  let held = 'before';
  Object.defineProperty(mac, 'pasteboard', {
    get: () => held,
    set(text) {
      held = text.replace('비밀', '??');
    },
  });
  await expect(surface.type('비밀 42', { check: async () => {}, sent() {} })).rejects.toThrow('did not take');
  expect([held, phone.pressed]).toEqual(['before', []]);
});

test('opens an app by name or bundle id, and tells of a link that nothing takes', async () => {
  const { mac, open } = await start();
  const surface = await open();
  const opened = [];
  for (const name of ['달빛 상점', 'com.apple.mobilesafari', '--help'])
    opened.push(await surface.openApp(name, signal));
  expect(opened).toEqual([true, true, false]);
  const launched = mac.calls.filter((words) => words[2] === 'launch').map((words) => words.at(-1));
  expect(launched).toEqual(['com.example.shop', 'com.apple.mobilesafari']);
  await expect(surface.openUrl('nobody://home', signal)).rejects.toThrow('failed to open');
});
