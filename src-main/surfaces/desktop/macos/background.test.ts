// These run against stand-ins for macOS. They prove our marshalling and parsing, not what macOS does.
import { expect, test } from 'vitest';
import { compileMac, listed, rect, signal } from '../../../../test-support/macos/mac.ts';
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

test('no key goes to a process once another of its windows is the key one', async () => {
  const { desktop, events } = await withApp([], { AXFocusedWindow: frame([], { window: 71 }) });
  await expect(desktop.background.chord(WINDOW, ['backspace'])).rejects.toThrow('Another window');
  const typing = { signal, check: async () => {}, sent() {} };
  await expect(desktop.background.type(WINDOW, 'a', typing)).rejects.toThrow('Another window');
  expect(events()).toEqual([]);
});

test("Escape still closes the app's open menu", async () => {
  const windows = [listed(90, 7, 'Notes', 101, rect(100, 100, 200, 300))];
  const { desktop, events } = await openMac({ windows, apps: { 7: element({ pid: 7 }) } });
  await desktop.background.chord(WINDOW, ['escape']);
  expect(events()).toMatchObject([10, 11].map((type) => ({ pid: 7, type, code: 0x35 })));
});

const FOCUS = 'AXFocused=true';
const [ALL, END] = ['AXSelectedTextRange=0+3', 'AXSelectedTextRange=3+0'];

test.each([
  ['AXTextField', { kind: 'focus' }, {}, true, [FOCUS, END]],
  ['AXTextField', { kind: 'setText', text: 'a' }, {}, true, [FOCUS, ALL, 'AXSelectedText=a']],
  ['AXTextField', { kind: 'setText', text: 'a' }, { settable: ['AXValue'] }, false, [FOCUS]],
  ['AXTextField', { kind: 'insertText', text: 'b', atEnd: true }, {}, true, [FOCUS, END, 'AXSelectedText=b']],
  ['AXTextField', { kind: 'insertText', text: 'b' }, { AXFocused: true }, true, ['AXSelectedText=b']],
  ['AXTextField', { kind: 'confirm' }, {}, true, ['AXConfirm']],
  ['AXTextArea', { kind: 'focus' }, {}, true, [FOCUS]],
  ['AXTextArea', { kind: 'setText', text: 'a' }, {}, true, [ALL, 'AXSelectedText=a']],
])('an %s takes %j as an edit, or not at all (%j)', async (role, action, more, isSent, notes) => {
  const settable = ['AXValue', 'AXSelectedText'];
  const field = node(role, [10, 50], { name: 'field', AXValue: 'old', AXNumberOfCharacters: 3, settable, ...more });
  const { mac } = await withApp([field], { AXFocusedUIElement: field });
  const reader = readerOn(mac);
  const { ref } = await reader.focused(WINDOW, signal);
  expect(await reader.quietly.act(WINDOW, { ...action, ref }, signal)).toBe(isSent);
  expect(mac.notes().filter((note) => note.endsWith('field'))).toEqual(notes.map((what) => `${what} on field`));
});

test("a point under another of the app's windows means the task's own control, and scrolls no other", async () => {
  const windowWith = (AXTitle, window) => {
    const button = node('AXButton', [10, 50], { AXTitle });
    const AXVerticalScrollBar = node('AXScrollBar', [590, 30], { name: 'bar', AXValue: 0 });
    return [
      frame([node('AXScrollArea', [0, 30, 600, 400], { AXChildren: [button], AXVerticalScrollBar })], { window }),
      button,
    ];
  };
  const [[own], [upper, hit]] = [windowWith('Ours', 70), windowWith('Theirs', 71)];
  const { mac } = await withApp([], { AXWindows: [upper, own], hit });
  const reader = readerOn(mac);
  const point = { x: 20, y: 60 };
  const scroll = { kind: 'scroll', point, direction: 'down', notches: 2 };
  expect(await reader.at(WINDOW, point, signal)).toMatchObject({ text: 'Ours' });
  expect(await reader.quietly.act(WINDOW, scroll, signal)).toBe(false);
  expect(await reader.quietly.act({ ...WINDOW, id: '71' }, scroll, signal)).toBe(true);
  expect(mac.notes().filter((note) => note.endsWith('bar'))).toEqual(['AXValue=0.1 on bar']);
});
