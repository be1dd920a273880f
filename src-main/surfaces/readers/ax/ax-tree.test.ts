// These run against a stand-in for the macOS libraries. They prove our marshalling and parsing, not what macOS does.
import { expect, test } from 'vitest';
import { element, compileStandIn } from '../../../../test-support/macos/stand-in.ts';
import { frame, node, readerOn, table, text, WINDOW as window } from '../../../../test-support/macos/tree.ts';
import { macStandInStage } from '../../../../test-support/readers/mac-stand-in-stage.ts';
import { partContract, treeContract } from '../../../../test-support/readers/tree-contract.ts';

const standIn = compileStandIn();
const { signal } = new AbortController();
const lines = (reading) => reading.elements.map((each) => `${each.role} ${each.text}${each.visible ? '' : ' (off)'}`);

function open(front, app = {}, trusted = true) {
  const other = node('AXWindow', [0, 30], { window: 71, AXChildren: [text('Other window', [0, 30])] });
  const mac = standIn({
    trusted,
    apps: { 7: element({ pid: 7, AXWindows: [other, front], AXFocusedWindow: front, ...app }) },
  });
  const reader = readerOn(mac);
  return { mac, reader, read: (more = {}) => reader.read({ ...window, ...more }, signal) };
}

/** The stand-in takes any attribute that is set, as only Chromium does, so these windows all have a page. */
const page = (AXChildren = []) =>
  node('AXWebArea', [0, 300, 600, 100], { AXChildren, AXURL: { url: 'https://a.test/' } });

treeContract(() => macStandInStage(standIn), { setsText: false });
partContract(() => macStandInStage(standIn));

test('reads a window in order, with states, the focus and the default button', async () => {
  const name = node('AXTextField', [100, 50], { AXValue: '김 😀', AXTitleUIElement: text('Name:', [10, 50]) });
  const save = node('AXButton', [200, 200], { AXTitle: 'Save' });
  const list = node('AXScrollArea', [0, 100, 200, 40], {
    AXChildren: [text('Shown', [0, 100]), text('Away', [0, 150])],
  });
  const children = [
    save,
    node('AXCheckBox', [10, 200], { AXTitle: 'Pin', AXValue: 1, AXEnabled: false }),
    name,
    text('Name:', [10, 50], { AXServesAsTitleForUIElements: [name] }),
    list,
    page([text('See ', [0, 300]), node('AXLink', [80, 300], { AXChildren: [text('terms', [80, 300])] })]),
  ];
  const reading = await open(frame(children, { AXDefaultButton: save }), { AXFocusedUIElement: name }).read();
  expect(lines(reading)).toEqual([
    'field Name:',
    'text Shown',
    'text Away (off)',
    'checkbox Pin',
    'button Save',
    'text See terms',
    'link terms',
  ]);
  expect(reading.url).toBe('https://a.test/');
  expect(reading.elements[0]).toMatchObject({
    value: '김 😀',
    focused: true,
    box: { x: 100, y: 50, width: 80, height: 20 },
  });
  expect(reading.elements.slice(3, 5)).toMatchObject([{ checked: true, disabled: true }, { isDefault: true }]);
  expect(await reading.elements[5].range(5, 8, false)).toEqual({ x: 90, y: 300, width: 30, height: 20 });
  expect(await reading.elements[0].range(2, 4, true)).toMatchObject({ x: 120, width: 20 });
});

test('never reads a secure field', async () => {
  const secret = node('AXTextField', [0, 50], { AXSubrole: 'AXSecureTextField', AXValue: 'hunter2', secret: true });
  const { reader, read } = open(frame([text('Key', [0, 30]), secret, page()]), {
    AXFocusedUIElement: secret,
    hit: secret,
  });
  const found = [
    (await read()).elements[1],
    await reader.focused(window, signal),
    await reader.at(window, { x: 5, y: 55 }, signal),
  ];
  expect(found.map(({ password, value }) => [password, value])).toEqual(Array.from(found, () => [true, undefined]));
});

test('finds the control around what was hit', async () => {
  const AXParent = node('AXGroup', [0, 50], { AXParent: node('AXButton', [0, 50], { AXDescription: '삭제' }) });
  const { mac, reader } = open(frame([]), { hit: node('AXImage', [0, 50], { AXParent }) });
  expect(await reader.at(window, { x: -10.5, y: 55 }, signal)).toMatchObject({ role: 'button', text: '삭제' });
  expect(mac.notes()).toContain('hit at -10.5,55');
});

test('reads the open menu alone, whose lit item has the keys', async () => {
  const menu = (AXTitle, x, AXSelected, item) => {
    const items = [node('AXMenuItem', [x, 20], { AXTitle: item, AXSelected }), node('AXMenuItem', [x, 40])];
    return node('AXMenuBarItem', [x, 0], {
      AXTitle,
      AXSelected,
      AXChildren: [node('AXMenu', [x, 20], { AXChildren: items })],
    });
  };
  const AXMenuBar = node('AXMenuBar', [0, 0, 600], {
    AXChildren: [menu('File', 0, false, 'New'), menu('Edit', 80, true, 'Delete')],
  });
  const body = node('AXTextArea', [0, 50], { AXValue: '' });
  const { reader, read } = open(frame([body, page()]), { AXMenuBar, AXFrontmost: true, AXFocusedUIElement: body });
  expect(lines(await read())).toEqual(['menu File', 'menu Edit', 'menuitem Delete', 'field ']);
  expect((await read()).elements.slice(1, 3).map(({ parent }) => parent?.role)).toEqual(['toolbar', undefined]);
  expect(await reader.focused(window, signal)).toMatchObject({ role: 'menuitem', text: 'Delete' });
  expect(lines(await read({ id: '71', kind: 'dialog' }))).toEqual(['text Other window']);
});

test('finds a sheet, and does not lend its focus to another window', async () => {
  const button = node('AXButton', [0, 50], { AXTitle: 'Replace', AXTopLevelUIElement: element({ window: 72 }) });
  const sheet = node('AXSheet', [0, 40], { window: 72, AXChildren: [button], AXDefaultButton: button });
  const { reader, read } = open(frame([text('Behind', [0, 200]), sheet]), { AXFocusedUIElement: button });
  expect((await read({ id: '72', kind: 'dialog' })).elements).toMatchObject([
    { text: 'Replace', isDefault: true, focused: true },
  ]);
  expect(await reader.focused({ ...window, id: '71' }, signal)).toBeUndefined();
});

test("keeps the end of a terminal's long text, and the shown rows of a long table", async () => {
  const AXValue = `${'x'.repeat(100_000)}$ ls`;
  const shell = node('AXTextArea', [0, 50], { AXValue, AXNumberOfCharacters: AXValue.length });
  const rows = Array.from({ length: 101 }, (_, row) => node('AXCell', [0, 100], { AXTitle: `Row ${row}` }));
  const table = node('AXTable', [0, 100], { AXRows: rows, AXChildren: rows, AXVisibleRows: [rows[50]] });
  const reading = await open(frame([shell, table, page()])).read({ app: 'Terminal' });
  expect(lines(reading)).toEqual(['terminal ', 'cell Row 50']);
  expect(reading.elements[0].value).toBe(AXValue.slice(4));
  expect(reading.cut).toBe(true);
  expect(await reading.elements[0].range(99_998, 100_000, true)).toMatchObject({ x: 1_000_020, width: 20 });
});

const placed = ({ elements }) => elements.map(({ text, cell }) => `${cell?.row},${cell?.column} ${text}`);

test('reads a table of Numbers as a sheet, by any range, with the cell under its cursor', async () => {
  const rows = Array.from({ length: 300 }, (_, row) => [{ AXValue: `Item ${row}` }, { AXValue: '' }, { AXValue: row }]);
  const sheet = table('AXTable', 50, rows);
  sheet.attributes.AXSelectedCells = [sheet.attributes.AXRows[1].attributes.AXChildren[1]];
  const canvas = node('AXLayoutArea', [0, 50, 600, 200], { AXChildren: [sheet] });
  const { reader, read } = open(frame([canvas, page()]), { AXFocusedUIElement: sheet });
  const numbers = { ...window, app: 'Numbers' };
  const range = (top, left, bottom, right) => reader.readPart(numbers, { cells: { top, left, bottom, right } }, signal);
  const reading = await read(numbers);
  expect(placed(reading).slice(0, 5)).toEqual(['0,0 Item 0', '0,2 0', '1,0 Item 1', '1,1 ', '1,2 1']);
  expect([reading.cut, reading.elements[3].focused, reading.elements[0].parent.parent.isSheet]).toEqual([
    true,
    true,
    true,
  ]);
  expect(await reader.focused(numbers, signal)).toMatchObject({ text: '', cell: { row: 1, column: 1 } });
  expect(placed(await range(298, 1, 5000, 2))).toEqual(['298,2 298', '299,2 299']);
  expect(placed(await range(250, 1, 250, 1))).toEqual(['250,1 ']);
  expect(await reader.readPart(window, { cells: { top: 0, left: 0, bottom: 0, right: 0 } }, signal)).toBeUndefined();
});

test('gives a long list of Finder or Mail its header as the first row, and finds a row out of view', async () => {
  const file = (name, y) => node('AXTextField', [0, y], { AXValue: name, AXFilename: name });
  const rows = Array.from({ length: 150 }, (_, row) => [
    { AXChildren: [file(`${row}.txt`, 70 + row * 20)] },
    { AXChildren: [text(`${row} KB`, [100, 70 + row * 20])] },
  ]);
  const titles = ['Name', 'Size'].map((AXTitle, column) => node('AXButton', [column * 100, 50], { AXTitle }));
  const AXHeader = node('AXGroup', [0, 50, 600], { AXChildren: titles });
  const { reader, read } = open(frame([table('AXOutline', 70, rows, { AXHeader }), page()]));
  const reading = await read();
  expect(placed(reading).slice(0, 4)).toEqual(['0,0 Name', '0,1 Size', '1,0 0.txt', '1,1 0 KB']);
  expect(placed(await reader.readPart(window, { text: '149.txt' }, signal))).toEqual(['150,0 149.txt', '150,1 149 KB']);
  const whole = await reader.readPart(window, { ref: reading.elements[2].parent.parent.ref }, signal);
  expect([reading.cut, placed(reading).length, placed(whole)[30]]).toEqual([true, 22, '15,0 14.txt']);
});

test("gives the files of Finder's icon and column views, with which are selected", async () => {
  const icon = (AXFilename, x, y) => node('AXImage', [x, y], { AXFilename });
  const icons = ['a.pdf', 'b.pdf'].map((name, at) =>
    node('AXGroup', [at * 100, 50], { AXChildren: [icon(name, at * 100, 50)] }),
  );
  const section = node('AXList', [0, 50, 200], { AXSubrole: 'AXSectionList', AXChildren: icons });
  const grid = node('AXList', [0, 50, 200], { AXChildren: [section], AXSelectedChildren: [icons[1]] });
  const label = node('AXTextField', [80, 100], { AXValue: 'c.txt', AXFilename: 'c.txt' });
  const line = node('AXGroup', [0, 100, 200], { AXChildren: [icon('c.txt', 0, 100), label] });
  const column = node('AXList', [0, 100, 200], { AXChildren: [line], AXSelectedChildren: [line] });
  const { elements } = await open(
    frame([grid, node('AXBrowser', [0, 100, 200], { AXChildren: [column] }), page()]),
  ).read();
  expect(elements.map(({ role, text, selected }) => [role, text, selected])).toEqual([
    ['option', 'a.pdf', undefined],
    ['option', 'b.pdf', true],
    ['option', 'c.txt', true],
  ]);
});

test('ends at the node limit', async () => {
  const reading = await open(
    frame([page(Array.from({ length: 4100 }, () => node('AXButton', [0, 300], { AXTitle: 'B' })))]),
  ).read();
  expect(reading.cut).toBe(true);
  expect(reading.elements.length).toBeLessThan(4000);
  expect(reading.unread).toEqual([{ x: 0, y: 300, width: 600, height: 100 }]);
});

test('asks a long list for what shows, and lists a view that tells nothing as unread', async () => {
  const icons = Array.from({ length: 2001 }, (_, index) => text(`File ${index}`, [0, 50]));
  const list = node('AXList', [0, 50], { AXChildren: icons, AXVisibleChildren: [icons[2000]] });
  const reading = await open(frame([list, node('AXGroup', [0, 100, 300, 150]), page([text('Page', [0, 300])])])).read();
  expect(lines(reading)).toEqual(['text File 2000', 'text Page']);
  expect(reading).toMatchObject({ cut: true, unread: [{ x: 0, y: 100, width: 300, height: 150 }] });
});

test('gives the whole box of what is mostly scrolled away', async () => {
  const area = node('AXScrollArea', [0, 50, 200, 30], { AXChildren: [text('Half', [0, 50, 80, 100])] });
  const [half] = (await open(frame([area, page()])).read()).elements;
  expect(half).toMatchObject({ box: { height: 100 }, visible: { height: 30 } });
});

test('takes what Chromium pins to an edge as scrolled away', async () => {
  const pinned = node('AXButton', [0, 399, 80, 1], { AXTitle: 'Later' });
  expect(lines(await open(frame([page([pinned])])).read())).toEqual(['button Later (off)']);
});

test('knows the scroller of a page by what is pinned to its edge, and not by a rule or a hidden label', async () => {
  const group = (x, AXDescription, last) =>
    node('AXGroup', [x, 300, 200, 60], { AXChildren: [text(AXDescription, [x, 300]), text('More', [x, 320]), last] });
  const groups = [
    group(0, 'Channels', node('AXButton', [0, 359, 80, 1], { AXTitle: 'Later' })),
    group(200, 'Ruled', node('AXSplitter', [200, 359, 200, 1])),
    group(400, 'Labelled', node('AXLink', [400, 300, 1, 1], { AXTitle: 'Skip' })),
  ];
  const { elements } = await open(frame([page(groups)])).read();
  expect(elements.filter(({ parent }) => parent.scrolls).map((each) => each.text)).toEqual([
    expect.stringContaining('Channels'),
    'Later',
  ]);
  expect(elements.find((each) => each.text === 'Later').can).toContain('scrollTo');
});

test("does not take Chromium's first guess for what a click would hit", async () => {
  const [guess, hit] = ['Save', 'Delete account'].map((AXTitle) => node('AXButton', [0, 300], { AXTitle }));
  const { reader } = open(frame([page([guess, hit])]), { guess, hit });
  expect(await reader.at(window, { x: 5, y: 305 }, signal)).toMatchObject({ text: 'Delete account' });
});

test("sets a native field's text and selects a cell's row, in their own window alone", async () => {
  const field = node('AXTextField', [0, 50], {
    name: 'field',
    AXValue: '',
    AXNumberOfCharacters: 0,
    settable: ['AXValue', 'AXSelectedText'],
  });
  const cell = node('AXCell', [0, 100], { AXTitle: 'Report' });
  const row = node('AXRow', [0, 100], { name: 'row', settable: ['AXSelected'], AXChildren: [cell] });
  const { mac, reader, read } = open(frame([field, node('AXTable', [0, 100], { AXChildren: [row] }), page()]));
  const [first, second] = (await read()).elements;
  const setText = { kind: 'setText', text: 'Lee' };
  expect(await reader.act({ ...window, id: '71' }, first.ref, setText, signal)).toBe(false);
  expect(await reader.act(window, first.ref, setText, signal)).toBe(true);
  expect(await reader.act(window, second.ref, { kind: 'select' }, signal)).toBe(true);
  expect(mac.notes().slice(1)).toEqual([
    'AXFocused=true on field',
    'AXSelectedTextRange=0+0 on field',
    'AXSelectedText=Lee on field',
    'AXSelected=true on row',
  ]);
});

test('replaces the text of a document through its selection, so that the app takes it for an edit', async () => {
  const settable = ['AXValue', 'AXSelectedText'];
  const note = node('AXTextArea', [0, 50], { name: 'note', AXValue: 'Milk', AXNumberOfCharacters: 4, settable });
  const { mac, reader, read } = open(frame([note, page()]));
  const [{ ref }] = (await read()).elements;
  expect(await reader.act(window, ref, { kind: 'setText', text: 'Tea' }, signal)).toBe(true);
  expect(mac.notes().slice(1)).toEqual(['AXSelectedTextRange=0+4 on note', 'AXSelectedText=Tea on note']);
});

test.each([
  ['Google Chrome', 'AXEnhancedUserInterface'],
  ['Slack', 'AXManualAccessibility'],
])('asks %s for its tree once, and has no answer until the page is there', async (app, attribute) => {
  const { mac, read } = open(frame([node('AXButton', [0, 50], { AXTitle: 'Reload' })]));
  expect([await read({ app }), await read({ app })]).toEqual([undefined, undefined]);
  expect(mac.notes()).toEqual([`${attribute}=true on 7`]);
});

test('says what is wrong without the permission, or with a hung app', async () => {
  await expect(open(frame([]), {}, false).read()).rejects.toThrow('Privacy & Security > Accessibility');
  await expect(open(frame([]), { hung: true }).read()).rejects.toThrow('The app is not responding.');
});
