import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openMousepad } from '../../../../test-support/desktop/apps.ts';
import { CHROMIUM_FLAGS, end, until } from '../../../../test-support/desktop/desktop.ts';
import { centre } from '../../../../src-shared/geometry.ts';
import { signal, setUpRig } from '../../../../test-support/x11/rig.ts';

const rig = setUpRig();
const front = () => expect.poll(() => rig.surface.front(), { timeout: 15_000 });

test('an empty desktop has no windows', async () => {
  expect(await rig.surface.windows()).toEqual([]);
  expect(await rig.surface.front()).toBeUndefined();
  expect(await rig.surface.windowAt({ x: 5, y: 5 })).toBeUndefined();
});

test('windows are described, stacked and focused', async () => {
  const { surface, desktop } = rig;
  const first = await openMousepad(desktop, { name: '메모 😀.txt' });
  const second = await openMousepad(desktop);
  expect((await surface.windows()).map(({ id }) => id)).toEqual([second.id, first.id]);

  await desktop.run('xdotool', 'windowmove', '--sync', first.id, '30', '40');
  const window = await rig.window(({ id, bounds }) => id === first.id && bounds.x === 30 && bounds.y === 40);
  expect(window).toMatchObject({ app: 'Mousepad', pid: first.process.pid, kind: 'normal' });
  expect(window.title).toContain('메모 😀.txt');

  await surface.focus(window, signal);
  await front().toEqual(window);
  expect(await surface.windowAt({ x: 200, y: 45 })).toEqual(window);

  await desktop.run('xdotool', 'windowfocus', '--sync', second.id);
  expect((await surface.front()).id).toBe(second.id);

  for (const editor of [first, second]) await editor.close();
  await front().toBeUndefined();
  await expect(surface.focus(window, signal)).rejects.toThrow('has closed');
});

test('what is remembered of a window ends with the very change that outdates it', async () => {
  const { surface, desktop } = rig;
  const { id, close } = await openMousepad(desktop);
  const views = async () => {
    const front = await surface.front();
    return [front, (await surface.windows())[0], await surface.windowAt(centre(front.bounds))];
  };
  const set = (name, format, value) => desktop.run('xprop', '-id', id, '-f', name, format, '-set', name, value);
  const changes = [
    [() => set('_NET_WM_NAME', '8u', 'Renamed'), { title: 'Renamed' }],
    [() => set('_NET_WM_WINDOW_TYPE', '32a', '_NET_WM_WINDOW_TYPE_DIALOG'), { kind: 'dialog' }],
    [() => set('WM_CLASS', '8s', 'other'), { app: 'mousepad' }],
  ];
  for (const [change, now] of changes) {
    for (const window of await views()) expect(window).not.toMatchObject(now);
    await change();
    for (const window of await views()) expect(window).toMatchObject(now);
  }
  await desktop.run('xdotool', 'windowunmap', '--sync', id);
  await expect.poll(() => surface.windows(), { timeout: 15_000 }).toEqual([]);
  await close();
});

test("an app's menu is a popup that leaves the app in front, and its dialog is a dialog", async () => {
  const editor = await openMousepad(rig.desktop);
  const { pid } = editor.process;
  expect(await rig.surface.front()).toMatchObject({ id: editor.id, pid });
  await rig.chord('alt+f');
  const menu = await rig.window(({ kind }) => kind === 'popup');
  expect(menu).toMatchObject({ pid, app: 'Mousepad' });
  expect(await rig.surface.windowAt(centre(menu.bounds))).toEqual(menu);
  expect((await rig.surface.front()).id).toBe(editor.id);
  await rig.chord('escape');
  await until('the menu to close', async () => (await rig.surface.windows()).length === 1);
  await rig.chord('ctrl+o');
  await front().toMatchObject({ kind: 'dialog', pid });
  await editor.close();
});

test("a notification is the desktop's only where its program has no ordinary window", async () => {
  const script = join(import.meta.dirname, '../../../../test-support/x11/notification.cjs');
  for (const [args, kind] of [
    [[], 'notification'],
    [['--with-window'], undefined],
  ]) {
    const app = rig.desktop.spawn(process.execPath, [...CHROMIUM_FLAGS, script, ...args]);
    if (!kind) await rig.window(({ pid, title }) => pid === app.pid && title === 'Plain');
    const notice = await rig.window(({ pid, title }) => pid === app.pid && title === 'Notice');
    expect(notice.speaksForOthers).toBe(kind);
    await end(app);
  }
});

test("all of an Electron app's windows, its tray icon and its menu carry its pid", async () => {
  const { surface, desktop, person } = rig;
  desktop.spawn('trayer', ['--edge', 'bottom', '--align', 'left', '--widthtype', 'pixel', '--width', '200']);
  const tray = await rig.window(({ kind }) => kind === 'system');
  const app = desktop.spawn(process.execPath, [
    ...CHROMIUM_FLAGS,
    join(import.meta.dirname, '../../../../test-support/x11/own-windows.cjs'),
  ]);
  const { pid } = app;
  const own = (title, kind) => rig.window((w) => w.title === title && w.pid === pid && w.kind === kind);

  for (const window of [await own('Plain', 'normal'), await own('Unfocusable', 'popup')]) {
    expect(await surface.windowAt(centre(window.bounds))).toMatchObject({ id: window.id, pid });
  }
  expect(await surface.windowAt(centre((await own('Marker', 'overlay')).bounds))).toBeUndefined();

  const editor = await openMousepad(desktop);
  await front().toMatchObject({ id: editor.id });
  const icon = { x: tray.bounds.x + 10, y: centre(tray.bounds).y };
  await expect.poll(() => surface.windowAt(icon), { timeout: 15_000 }).toMatchObject({ pid, kind: 'popup' });
  expect(await surface.windowAt({ ...icon, x: icon.x + 150 })).toEqual(tray);
  expect([tray.speaksForOthers, (await surface.front()).speaksForOthers]).toEqual(['panel', undefined]);

  // The window manager's menu opens below the unfocusable window, and it is the menu that takes the keys.
  person.rightClick({ x: 1200, y: 300 });
  await front().toMatchObject({ kind: 'popup', app: 'openbox' });
  person.press('Escape');
  await front().toMatchObject({ id: editor.id });

  person.rightClick(icon);
  await front().toMatchObject({ pid, kind: 'popup', app: (await own('Plain', 'normal')).app });
  await end(app);
  await until('the editor', async () => (await surface.front()).id === editor.id);
});
