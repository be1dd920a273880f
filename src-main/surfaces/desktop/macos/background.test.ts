// These run against stand-ins for macOS. They prove our marshalling and parsing, not what macOS does.
import { expect, test } from 'vitest';
import { compileMac, signal } from '../../../../test-support/macos/mac.ts';
import { element } from '../../../../test-support/macos/stand-in.ts';
import { frame, node, readerOn, WINDOW } from '../../../../test-support/macos/tree.ts';

const openMac = compileMac();
const [SHIFT, COMMAND] = [0x2_0002, 0x10_0008];

/** The app has process 7, and another is active. */
function withApp(children = [], more = {}) {
  const window = frame(children);
  const app = element({ pid: 7, AXWindows: [window], AXFocusedWindow: window, ...more });
  return openMac({ frontmost: 8, apps: { 7: app } });
}

test('keys go to the process, and only while the window is its key window', async () => {
  const { desktop, events } = await withApp();
  const before = (await desktop.presence.read()).count;
  await desktop.background.chord(WINDOW, ['cmd', 'shift', 's']);
  await desktop.background.type(WINDOW, '가\n', { signal, check: async () => {}, sent() {} });
  expect(events().filter(({ type }) => type === 10)).toEqual([
    { pid: 7, type: 10, code: 1, flags: COMMAND | SHIFT, text: '' },
    { pid: 7, type: 10, code: 0, flags: 0, text: '가' },
    { pid: 7, type: 10, code: 0x24, flags: 0, text: '' },
  ]);
  expect(events().filter(({ pid, type }) => pid === 7 && type === 11)).toHaveLength(3);
  expect((await desktop.presence.read()).count).toBe(before);
  expect(await desktop.background.takesKeys({ ...WINDOW, id: '71' })).toBe(false);
});

test('an app is opened without being activated', async () => {
  const { desktop, script, calls } = await openMac();
  script('open', '');
  await desktop.background.open({ name: 'Notes', path: '/Applications/Notes.app' }, '/tmp/a b.txt', signal);
  expect(calls('open')).toEqual([['-g', '-a', '/Applications/Notes.app', '/tmp/a b.txt']]);
});

test("the person's keys and clicks are told apart", async () => {
  const { desktop, input } = await openMac();
  input(10, { code: 4 });
  expect(await desktop.presence.presses()).toMatchObject({
    key: { count: 1 },
    click: { count: 0 },
    switch: { count: 0 },
  });
  input(1);
  input(10, { code: 0x37 });
  expect(await desktop.presence.presses()).toMatchObject({ click: { count: 1 }, switch: { count: 1 } });
});

test("a closed menu's items are listed and pressed, without the Apple menu", async () => {
  const item = (AXTitle, more = {}) => node('AXMenuItem', [0, 0], { AXTitle, name: AXTitle, ...more });
  const menu = (AXTitle, items) =>
    node('AXMenuBarItem', [0, 0], { AXTitle, AXChildren: [node('AXMenu', [0, 0], { AXChildren: items })] });
  const titles = [
    menu('Apple', [item('Shut Down')]),
    menu('File', [item('Save'), item(''), item('Print', { AXEnabled: false })]),
  ];
  const { mac } = await withApp([], { AXMenuBar: node('AXMenuBar', [0, 0], { AXChildren: titles }) });
  const { quietly } = readerOn(mac);
  const items = await quietly.itemsOf(WINDOW, undefined, signal);
  expect(items).toMatchObject([
    { role: 'menu', text: 'File' },
    { role: 'menuitem', text: 'Save' },
    { text: 'Print', disabled: true },
  ]);
  expect(await quietly.itemsOf({ ...WINDOW, id: '71' }, undefined, signal)).toEqual([]);
  expect(await quietly.refreshItem(WINDOW, items[1].ref, signal)).toEqual(items[1]);
  expect(await quietly.refreshItem({ ...WINDOW, id: '71' }, items[1].ref, signal)).toBeUndefined();
  expect(await quietly.act(WINDOW, { kind: 'press', ref: items[1].ref }, signal)).toBe(true);
  expect(mac.notes()).toEqual(['AXPress on Save']);
});

test('a field is focused, set, added to and confirmed', async () => {
  const field = node('AXTextField', [10, 50], {
    name: 'field',
    AXValue: 'old',
    settable: ['AXValue', 'AXSelectedText'],
  });
  const { mac } = await withApp([field], { AXFocusedUIElement: field });
  const reader = readerOn(mac);
  const { ref } = await reader.focused(WINDOW, signal);
  for (const action of [
    { kind: 'focus' },
    { kind: 'setText', text: 'a' },
    { kind: 'insertText', text: 'b' },
    { kind: 'confirm' },
  ])
    expect(await reader.quietly.act(WINDOW, { ...action, ref }, signal)).toBe(true);
  expect(mac.notes().filter((note) => note.endsWith('field'))).toEqual(
    ['AXFocused=true', 'AXValue=a', 'AXSelectedText=b', 'AXConfirm'].map((what) => `${what} on field`),
  );
});
