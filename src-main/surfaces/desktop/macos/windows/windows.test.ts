// These run against stand-ins for macOS. They prove our marshalling and parsing, not what macOS does.
import { describe, expect, test } from 'vitest';
import { compileMac, listed, NOTE, rect, signal, withMenuBar } from '../../../../../test-support/macos/mac.ts';
import { element } from '../../../../../test-support/macos/stand-in.ts';

const openMac = compileMac();
const SCREEN = rect(0, 0, 1512, 982);
const NOWHERE = rect(0, 0, 0, 0);

const OTHER_NOTE = listed(71, 7, '메모', 0, rect(650, 100, 600, 400), { title: 'Other' });
const SHEET = listed(72, 7, '메모', 0, rect(200, 130, 300, 200));
const SPOTLIGHT = listed(90, 9, 'Spotlight', 23, rect(400, 200, 600, 52));
const WINDOWS = [
  listed(1, 1, 'Window Server', 2 ** 31 - 18, rect(0, 0, 20, 20), { takesClicks: NOWHERE }),
  listed(2, 5, 'Dimmer', 1000, SCREEN, { takesClicks: NOWHERE }),
  listed(3, 7, '메모', 101, rect(700, 450, 200, 200)),
  listed(4, 4, 'Control Center', 25, rect(1300, 0, 40, 24)),
  listed(5, 1, 'Window Server', 24, rect(0, 0, 1512, 24)),
  listed(6, 3, 'Dock', 20, SCREEN, { takesClicks: rect(400, 920, 700, 62) }),
  listed(7, 7, '메모', 0, rect(0, 600, 100, 100), { alpha: 0, takesClicks: NOWHERE }),
  listed(73, 7, '메모', 0, rect(120, 400, 200, 60)),
  SHEET,
  NOTE,
  listed(8, 1, 'Wallpaper', -(2 ** 31) + 24, SCREEN),
];

function notes(focused, children = []) {
  const windows = {
    70: element({ window: 70, AXTitle: 'Plans', AXSubrole: 'AXStandardWindow', AXChildren: children }),
    71: element({ window: 71, AXMinimized: true }),
  };
  return { 7: element({ pid: 7, AXWindows: Object.values(windows), AXFocusedWindow: windows[focused] }) };
}
const WITH_SHEET = notes(70, [element({ AXRole: 'AXButton' }), element({ AXRole: 'AXSheet', window: 72 })]);

/** Prints what active-win's program prints for these owners. */
const activeWin = (...owners) =>
  `echo '${JSON.stringify(owners.map((owner) => ({ platform: 'macos', title: '', id: 1, bounds: SCREEN, owner })))}'`;
const NOTES_APP = { name: '메모', processId: 7, bundleId: 'com.apple.Notes', path: '/System/Applications/Notes.app' };
const SPOTLIGHT_APP = {
  processId: 9,
  bundleId: 'com.apple.Spotlight',
  path: '/System/Library/CoreServices/Spotlight.app',
};
const SIRI_APP = { processId: 10, bundleId: 'com.apple.campo', path: '/System/Applications/Siri AI.app' };

describe('windows()', () => {
  test('names the newer Numbers as the older one', async () => {
    const { desktop, script } = await openMac();
    script('main', activeWin({ ...NOTES_APP, path: '/Applications/Numbers Creator Studio.app' }));
    expect(await desktop.windows()).toMatchObject([{ app: 'Numbers' }]);
  });

  test('tells overlays, menus, icons, the menu bar, popovers and sheets apart', async () => {
    const { desktop } = await openMac({ windows: WINDOWS, apps: WITH_SHEET });
    expect((await desktop.windows()).map(({ id, kind }) => `${id} ${kind}`)).toEqual([
      '2 overlay',
      '3 popup',
      '4 popup',
      '5 system',
      '6 overlay',
      '73 popup',
      '72 dialog',
      '70 normal',
    ]);
  });

  test('names an app by its bundle, with one run of active-win that asks for no permission', async () => {
    const { desktop, script, calls } = await openMac();
    script('main', activeWin(NOTES_APP));
    const window = { id: '70', app: 'Notes', title: 'Plans', pid: 7, bounds: NOTE.bounds, kind: 'normal' };
    expect(await desktop.windows()).toEqual([window]);
    expect([await desktop.front(), await desktop.windowAt({ x: 100, y: 100 })]).toEqual([window, window]);
    expect(calls('main')).toEqual([
      ['--no-accessibility-permission', '--no-screen-recording-permission', '--open-windows-list'],
    ]);
  });

  test.each(['exit 1', 'exec sleep 60', 'echo nonsense', 'echo [{}]'])(
    'goes on after `%s` in active-win',
    async (code) => {
      const { desktop, script, calls } = await openMac();
      script('main', code);
      expect([(await desktop.front()).app, (await desktop.front()).app]).toEqual(['메모', '메모']);
      expect((await desktop.health()).limits).toEqual([expect.stringContaining('active-win')]);
      expect(calls('main')).toHaveLength(1);
    },
  );
});

describe('windowAt()', () => {
  test.each([
    ['under an overlay and the empty part of the Dock', 100, 100, '70 normal'],
    ['on the last row of a window', 699, 499, '70 normal'],
    ['on the Dock', 500, 950, '6 system'],
    ['on a sheet', 250, 200, '72 dialog'],
    ['on a menu', 710, 460, '3 popup'],
    ['just below a window', 699, 500, undefined],
  ])('%s', async (_, x, y, expected) => {
    const { desktop } = await openMac({ windows: WINDOWS, apps: WITH_SHEET });
    const hit = await desktop.windowAt({ x, y });
    expect(hit && `${hit.id} ${hit.kind}`).toBe(expected);
  });

  test.each([
    ['a title of its own is the frontmost app’s', 110, {}, '메모 7'],
    ['the Apple menu is the system’s', 20, {}, 'Window Server 1'],
    ['the bare bar is the system’s', 600, {}, 'Window Server 1'],
    ['an icon is its owner’s', 1310, {}, 'Control Center 4'],
    ['a hung app has no title', 110, { apps: { 7: element({ hung: 1 }) } }, 'Window Server 1'],
  ])('in the menu bar, %s', async (_, x, scene, expected) => {
    const apps = { 7: withMenuBar(rect(10, 0, 30, 24), rect(100, 0, 40, 24)) };
    const { app, pid } = await (await openMac({ windows: WINDOWS, apps, ...scene })).desktop.windowAt({ x, y: 10 });
    expect(`${app} ${pid}`).toBe(expected);
  });

  test('our icon is ours on every display, although Control Center owns its window', async () => {
    const displays = [SCREEN, rect(-1920, -300, 1920, 1080)];
    const windows = [listed(9, 4, 'Control Center', 25, rect(-212, -300, 80, 24)), ...WINDOWS];
    const { desktop } = await openMac({ windows, displays }, { trayBounds: () => rect(1300, 0, 40, 24) });
    const pidAt = async (x, y) => (await desktop.windowAt({ x, y })).pid;
    expect([await pidAt(1310, 5), await pidAt(-200, -290), await pidAt(-150, -290)]).toEqual([
      process.pid,
      process.pid,
      4,
    ]);
  });
});

describe('front()', () => {
  const frontOf = async (scene) => {
    const { desktop, script } = await openMac(scene);
    script('main', activeWin(NOTES_APP, SPOTLIGHT_APP, SIRI_APP));
    return desktop.front();
  };
  const focusIn = (pid) => element({ AXFocusedUIElement: element({ pid }) });

  test.each([
    ['the focused window, not the topmost', { windows: [OTHER_NOTE, NOTE], apps: notes(70) }, '70'],
    ['a sheet', { windows: [SHEET, NOTE], apps: WITH_SHEET }, '72'],
    ['Spotlight, over the frontmost app', { windows: [SPOTLIGHT, NOTE], systemWide: focusIn(9) }, '90'],
    ['Spotlight while it is busy', { windows: [SPOTLIGHT, NOTE], systemWide: element({ hung: 1 }) }, '90'],
    ['the Spotlight of macOS 27', { windows: [{ ...SPOTLIGHT, pid: 10, owner: 'Siri AI' }, NOTE] }, '90'],
    ['the app behind a file panel’s helper', { systemWide: focusIn(55), apps: notes(70) }, '70'],
    ['the top window of a hung app', { windows: [OTHER_NOTE, NOTE], apps: { 7: element({ hung: 1 }) } }, '71'],
    ['the top window without Accessibility', { trusted: false }, '70'],
    ['nothing for an app without windows', { frontmost: 12 }, undefined],
    ['nothing for a window on another Space', { apps: notes(71) }, undefined],
  ])('is %s', async (_, scene, id) => expect((await frontOf(scene))?.id).toBe(id));

  test('has a title without Screen Recording', async () => {
    expect((await frontOf({ windows: [{ ...NOTE, title: undefined }], apps: notes(70) })).title).toBe('Plans');
  });

  test.each([
    ['panel with the keyboard', 1000, { ownKeyWindow: 30 }],
    ['menu', 101, {}],
  ])('is our own %s, with no accessibility message that could land in our process', async (_, level, scene) => {
    const windows = [listed(30, process.pid, 'Chaperone', level, rect(0, 0, 300, 200)), NOTE];
    const { desktop, mac } = await openMac({ windows, ...scene });
    expect(await desktop.front()).toMatchObject({ id: '30', pid: process.pid });
    expect(mac.call('int StandInMessages()')).toBe(0);
  });

  test('is not our panel while that only shows', async () => {
    const windows = [listed(30, process.pid, 'Chaperone', 1000, rect(0, 0, 300, 200)), NOTE];
    expect((await frontOf({ windows })).id).toBe('70');
  });
});

describe('focus()', () => {
  test('raises the window that a sheet hangs from, then its app', async () => {
    const { desktop, mac } = await openMac({ windows: [SHEET, NOTE], apps: WITH_SHEET });
    await desktop.focus(await desktop.front(), signal);
    expect(mac.notes()).toEqual(['AXMain=true on 70', 'AXRaise on 70', 'AXFrontmost=true on 7']);
  });

  test('brings a window back from the Dock', async () => {
    const { desktop, mac } = await openMac({ apps: notes(70) });
    await desktop.focus({ id: '71', pid: 7 }, signal);
    expect(mac.notes()[0]).toBe('AXMinimized=false on 71');
  });

  test('says so when the app does not answer', async () => {
    const { desktop } = await openMac({ apps: { 7: element({ hung: 1 }) } });
    await expect(desktop.focus({ id: '70', pid: 7, app: 'Notes' }, signal)).rejects.toThrow('Notes did not answer');
  });
});

test('drain() gives up on a hung app', async () => {
  const { desktop } = await openMac({ apps: { 7: element({ hung: 1 }) } });
  await expect(desktop.drain(signal)).resolves.toBe(false);
});
