import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { frontWindowOf, GTK_APP, openMousepad } from '../../../../test-support/desktop/apps.ts';
import { end } from '../../../../test-support/desktop/desktop.ts';
import { contains, right } from '../../../../src-shared/geometry.ts';
import { content, eventually, lines, middle, signal, setUpReader } from '../../../../test-support/readers/rig.ts';

const rig = setUpReader('tree');

async function mousepad(options = {}) {
  const editor = await openMousepad(rig.desktop, options);
  onTestFinished(editor.close);
  await rig.find('File');
  return editor;
}

async function start(command, ...args) {
  const app = rig.desktop.spawn(command, args);
  onTestFinished(() => end(app));
  await frontWindowOf(rig.desktop, app.pid);
  return app;
}

/** Gives what the program has printed so far, and a way to act in its window. */
async function controls() {
  let printed = '';
  (await start('/usr/bin/python3', GTK_APP, 'controls')).stdout.on('data', (more) => (printed += more));
  await rig.find('Bill 1');
  const window = await rig.surface.front();
  return { printed: () => printed, act: ({ ref }, action) => rig.reader.act(window, ref, action, signal) };
}

/** A menu's items are in the tree before its window has its place on the screen. */
const menuWindow = () => rig.window(({ kind }) => kind === 'popup');

async function expectEachAtItsPlace() {
  const shown = (await rig.elements()).filter((element) => element.visible);
  const hits = [];
  for (const element of shown) hits.push(await rig.at(middle(element)));
  expect(lines(hits)).toEqual(lines(shown));
}

test("reads an editor's text, and leaves its closed menus out", async () => {
  await mousepad({ text: '😀 한글\nsecond line' });
  const controls = (await rig.texts()).filter((line) => !line.startsWith('text '));
  expect(controls).toEqual([
    'menu File',
    'menu Edit',
    'menu Search',
    'menu View',
    'menu Document',
    'menu Help',
    'field',
  ]);
  await eventually(rig.focused).toMatchObject({ role: 'field', value: '😀 한글\nsecond line', multiline: true });
});

test('gives the box of a part of a value, counted in UTF-16', async () => {
  await mousepad({ text: '😀😀😀 ab\ncd' });
  await eventually(rig.focused).toMatchObject({ value: '😀😀😀 ab\ncd' });
  const field = await rig.focused();
  const [a, b, c] = await Promise.all([7, 8, 10].map((start) => field.range(start, start + 1, true)));
  expect(b).toMatchObject({ x: right(a), y: a.y });
  expect(c.y).toBeGreaterThan(a.y);
  expect(c.x).toBeLessThan(a.x);
});

test('reads an open menu, whose items win over what lies under them', async () => {
  await mousepad();
  await eventually(rig.focused).toMatchObject({ role: 'field' });
  await rig.press('View');
  await menuWindow();
  const item = await rig.find('Line Numbers', 'menuitem');
  const owner = (await rig.surface.windows()).find(({ kind }) => kind === 'normal');
  const outsideBars = lines(content((await rig.read(owner)).elements));
  expect([outsideBars.includes('menu View'), outsideBars.includes('menuitem Line Numbers')]).toEqual([false, true]);
  expect(await rig.at(middle(item))).toMatchObject({ text: 'Line Numbers' });
  expect(await rig.reader.at(await rig.surface.front(), middle(item), signal)).toMatchObject({ text: 'Line Numbers' });
  await rig.surface.move(middle(item));
  await eventually(rig.focused).toMatchObject({ role: 'menuitem', text: 'Line Numbers' });
});

test('reads a context menu with its window', async () => {
  await mousepad();
  await rig.click(middle(await rig.find('', 'field')), 'right');
  await menuWindow();
  const item = await rig.find('Select All', 'menuitem');
  expect(await rig.at(middle(item))).toMatchObject({ text: 'Select All' });
});

test('tells a dialog from its window, and knows its default button', async () => {
  await mousepad();
  const editor = await rig.surface.front();
  await rig.type('draft');
  await rig.chord('ctrl+w');
  expect(await rig.find('Save', 'button')).toMatchObject({ isDefault: true });
  expect(await rig.texts()).toEqual([
    'text Do you want to save the changes before closing?',
    "text If you don't save the document, all the changes will be lost.",
    'button Cancel',
    "button Don't Save",
    'button Save',
  ]);
  await expectEachAtItsPlace();
  const { elements } = await rig.read(editor);
  expect(elements.at(-1)).toMatchObject({ role: 'field', value: 'draft' });
});

test('reads the save dialog, with files that are scrolled away and a popover', async () => {
  const { path } = await mousepad({ name: 'a.txt' });
  for (let index = 10; index < 70; index++) writeFileSync(join(dirname(path), `file-${index}.txt`), '');
  await rig.chord('ctrl+shift+s');
  // The list fills in the folder's order, and its rows move until the last one is in.
  await eventually(async () => (await rig.texts()).filter((line) => line.startsWith('cell file-'))).toHaveLength(60);
  const first = await rig.find('file-10.txt', 'cell');
  expect(first.visible).toBeDefined();
  const last = await rig.find('file-69.txt');
  expect(last.visible).toBeUndefined();
  expect(last.box.y).toBeGreaterThan(first.box.y);
  await eventually(rig.focused).toMatchObject({ role: 'field', text: 'Name:', value: 'a.txt' });
  expect(await rig.texts()).not.toContain('text Name:');
  expect(await rig.at(middle(first))).toMatchObject({ role: 'cell', text: 'file-10.txt' });

  await rig.press('Create Folder');
  await eventually(async () => rig.at(middle(await rig.find('Create', 'button')))).toMatchObject({ text: 'Create' });
});

test('reads only the shown part of a very long list', async () => {
  const folder = join(rig.desktop.folder, 'many');
  mkdirSync(folder);
  for (let index = 1000; index < 2500; index++) writeFileSync(join(folder, `${index}.txt`), '');
  await start('mousepad', '--disable-server', join(folder, '1000.txt'));
  await rig.chord('ctrl+shift+s');
  await rig.find('1001.txt');
  await eventually(async () => (await rig.read()).cut).toBe(true);
  await eventually(rig.texts).toContain('button Cancel');
});

test('gives screen pixels for an app that is drawn at twice the size', async () => {
  await mousepad({ env: { GDK_SCALE: '2' } });
  await rig.press('Document');
  const { bounds } = await menuWindow();
  const item = await rig.find('Word Wrap');
  expect(contains(bounds, middle(item))).toBe(true);
  expect(await rig.at(middle(item))).toMatchObject({ text: 'Word Wrap' });
});

test('computes 12 × 34 in galculator by its labels', async () => {
  await start('galculator');
  await rig.find('7');
  expect((await rig.texts()).join()).toContain('button 7,button 8,button 9,button /');
  await expectEachAtItsPlace();
  for (const key of '12*34=') await rig.press(key, 'button');
  await eventually(() => rig.find('', 'field')).toMatchObject({ value: '408', readOnly: true });
});

test('reads a terminal', async () => {
  await start('lxterminal', '--no-remote', '-e', 'sh -c "echo ready; cat"');
  await eventually(rig.focused).toMatchObject({ role: 'terminal', value: 'ready' });
});

test('leaves nothing of an ordinary window unread', async () => {
  await mousepad({ text: 'memo' });
  expect((await rig.read()).unread).toBeUndefined();
  await rig.chord('ctrl+shift+s');
  await rig.find('Cancel');
  expect((await rig.read()).unread).toBeUndefined();
  await start('galculator');
  await rig.find('7');
  expect((await rig.read()).unread).toBeUndefined();
});

test("gives a long table's shown cells in rows, wherever it is scrolled, and lists a drawing as unread", async () => {
  await controls();
  await rig.press('Bill 1');
  await eventually(rig.focused).toMatchObject({ text: 'Bill 1', selected: true, parent: { role: 'row' } });
  await rig.chord('end');
  await eventually(rig.focused).toMatchObject({ text: 'Bill 19999' });
  const { elements, cut, unread } = await rig.read();
  const [title, sum] = elements.slice(-2);
  expect(lines([title, sum])).toEqual(['cell Bill 19999', 'cell 19999 won']);
  expect(sum.parent).toBe(title.parent);
  expect(sum.parent).toMatchObject({
    role: 'row',
    selected: true,
    parent: { role: 'table', parent: { scrolls: true } },
  });
  expect(lines(elements)).toContain('button Sum');
  expect(elements.length).toBeLessThan(50);
  expect({ cut, unread }).toMatchObject({ cut: true, unread: [{ width: 420, height: 60 }] });
});

test('finds a row of a long list beyond the cut, and scrolls to it', async () => {
  const { act, printed } = await controls();
  expect((await rig.find('Sum')).cell).toEqual({ row: 0, column: 1 });
  const [title, sum] = (await rig.part({ text: 'Bill 997' })).elements;
  expect([title, sum]).toMatchObject([
    { text: 'Bill 997', cell: { row: 998, column: 0 } },
    { text: '997 won', cell: { row: 998, column: 1 } },
  ]);
  expect(title.visible).toBeUndefined();
  expect(await act(title, { kind: 'scrollTo' })).toBe(true);
  await eventually(() => rig.find('Bill 997')).toHaveProperty('visible');
  expect(printed()).toBe('');
});

test('sets a text and a value, and selects a row', async () => {
  const { act, printed } = await controls();
  expect(await act(await rig.find('Name'), { kind: 'setText', text: '김 😀' })).toBe(true);
  expect(await act(await rig.find('', 'slider'), { kind: 'setValue', value: 70 })).toBe(true);
  expect(await act(await rig.find('3 won'), { kind: 'select' })).toBe(true);
  await eventually(printed).toBe('text 김 😀\nvalue 70.0\nrow 3\n');
});

test('reads the modal dialog that a pressed menu item holds open', async () => {
  const { act, printed } = await controls();
  const item = await rig.find('Ask');
  expect(await act(item, { kind: 'press' })).toBe(true);
  const ok = await rig.find('OK');
  expect(ok.parent).toMatchObject({ role: 'dialog', modal: true });
  expect(await rig.reader.refresh(await rig.surface.front(), item.ref, signal)).toBeUndefined();
  expect(printed()).toBe('ask\n');
});

test('gives up on a hung app, and can be aborted sooner', async () => {
  const { process: app } = await mousepad();
  const window = await rig.surface.front();
  rig.desktop.freeze(app);
  await expect(rig.reader.read(window, AbortSignal.abort(new Error('Stop')))).rejects.toThrow('Stop');
  await expect(rig.read(window)).rejects.toThrow('The app is not responding.');
  app.kill('SIGCONT');
  expect(lines((await rig.read(window)).elements)).toContain('menu File');
});
