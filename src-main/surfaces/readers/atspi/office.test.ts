import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { contains } from '../../../../src-shared/geometry.ts';
import { frontWindowOf } from '../../../../test-support/desktop/apps.ts';
import { end } from '../../../../test-support/desktop/desktop.ts';
import * as office from '../../../../test-support/desktop/office.ts';
import { content, eventually, lines, middle, signal, setUpReader } from '../../../../test-support/readers/rig.ts';

const rig = setUpReader('tree');

async function open(opener, options) {
  const app = await opener(rig.desktop, options);
  onTestFinished(app.close);
  return app;
}

const refresh = async ({ ref }) => rig.reader.refresh(await rig.surface.front(), ref, signal);
const placed = (elements) => elements.flatMap(({ text, cell }) => (cell ? [`${cell.row},${cell.column} ${text}`] : []));
const isUnread = async (point) => (await rig.read()).unread?.some((area) => contains(area, point)) === true;

test("reads a sheet's used area and any range of it, and follows its focus", async () => {
  const more = Array.from({ length: 38 }, (_, index) => `Jam ${index},,,,,${index}\n`);
  await open(office.openCalc, { text: `Item,Price\nTea,4,=SUM(B2:B3)*2\n${more.join('')}\n\n\n\n\n,,,,,,,,Late\n` });
  const [tea, price] = [await rig.find('Tea', 'cell'), await rig.find('4', 'cell')];
  const { elements, cut, unread } = await rig.read();
  expect([cut, unread, placed(elements).length]).toEqual([undefined, undefined, 82]);
  expect(placed(elements).slice(-3)).toEqual(['39,0 Jam 37', '39,5 37', '45,8 Late']);
  expect([price.parent.parent.isSheet, lines(content(elements)).includes('menu File')]).toEqual([true, false]);
  const range = async (top, left, bottom, right) => (await rig.part({ cells: { top, left, bottom, right } })).elements;
  expect(placed(await range(39, 1, 50, 8))).toEqual(['39,5 37', '45,8 Late']);
  expect(placed(await range(900, 2, 900, 2))).toEqual(['900,2 ']);
  const row = await rig.part({ cells: { top: 1, left: 1, bottom: 1, right: 2 }, withFormulas: true });
  expect(row.elements.map(({ value }) => value)).toEqual([undefined, '=SUM(B2…']);
  expect(placed((await rig.part({ text: 'jam 37' })).elements)).toEqual(['39,0 Jam 37', '39,5 37']);
  expect(price.parent).toMatchObject({ role: 'row', ref: tea.parent.ref, parent: { role: 'table' } });
  expect(await rig.at(middle(tea))).toMatchObject({ ref: tea.ref, parent: { ref: tea.parent.ref } });
  expect(await isUnread(middle(tea))).toBe(false);

  await rig.click(middle(tea));
  await eventually(rig.focused).toMatchObject({ role: 'cell', text: 'Tea' });
  await rig.type('Milk');
  await eventually(rig.focused).toMatchObject({ role: 'field', value: 'Milk' });
  await rig.chord('enter');
  await eventually(() => refresh(tea)).toMatchObject({ text: 'Milk' });
  await eventually(rig.focused).toMatchObject({ role: 'cell', text: 'Jam 0' });
  await rig.press('8', 'cell');
  await eventually(rig.focused).toMatchObject({ text: '8', value: '=SUM(B2:B3)*2', cell: { row: 1, column: 2 } });
  // A button goes on claiming the keys once it has been pressed.
  await rig.press('Bold', 'button');
  await eventually(() => rig.find('Bold', 'button')).toMatchObject({ checked: true });
  expect(await rig.focused()).toMatchObject({ role: 'cell', text: '8' });

  await rig.chord('alt+v');
  await rig.press('Freeze Rows and Columns');
  await eventually(rig.focused).toMatchObject({ role: 'cell' });
  const [late] = await range(45, 8, 45, 8);
  expect(await rig.reader.act(await rig.surface.front(), late.ref, { kind: 'scrollTo' }, signal)).toBe(true);
  await eventually(() => rig.find('Late')).toHaveProperty('visible');
  expect((await range(0, 0, 0, 0))[0]).toHaveProperty('visible');
  expect(placed(await rig.elements())).toHaveLength(82);

  await rig.click({ x: 600, y: 500 });
  await eventually(async () => contains((await rig.focused()).box, { x: 600, y: 500 })).toBe(true);

  await rig.chord('ctrl+down');
  await eventually(rig.focused).toMatchObject({ cell: { row: 1_048_575 } });
});

/** A heading and a table, these paragraphs, and another heading and table. */
function flatDocument(paragraphs) {
  const spaces = ['office', 'text', 'table'].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  const paragraph = (words) => `<text:p>${words}</text:p>`;
  const section = (heading, ...cells) => `<text:h text:outline-level="1">${heading}</text:h>
    <table:table><table:table-column table:number-columns-repeated="2"/><table:table-row>
    ${cells.map((words) => `<table:table-cell>${paragraph(words)}</table:table-cell>`).join('')}
    </table:table-row></table:table>${paragraph('')}`;
  const body = section('Memo', 'a', 'b') + paragraphs.map(paragraph).join('') + section('End', 'c', 'd');
  return `<?xml version="1.0"?><office:document ${spaces.join(' ')} office:mimetype="application/vnd.oasis.opendocument.text">
    <office:body><office:text>${body}</office:text></office:body></office:document>`;
}

test("reads all pages of a document, and gives Writer's own widgets and GTK's among them their true places", async () => {
  const filler = Array.from({ length: 120 }, (_, index) => `Line ${index}`);
  await open(office.openWriter, { name: 'memo.fodt', text: flatDocument(filler) });
  const value = ['Memo', 'a\tb', '', ...filler, 'End', 'c\td', ''].join('\n');
  await eventually(rig.focused).toMatchObject({ role: 'field', value, multiline: true });
  const { elements, cut } = await rig.read();
  expect([cut, placed(elements)]).toEqual([undefined, ['0,0 a', '0,1 b', '0,0 c', '0,1 d']]);
  const headings = elements.filter(({ role }) => role === 'heading');
  expect(headings.map(({ text, visible }) => [text, !!visible])).toEqual([
    ['Memo', true],
    ['End', false],
  ]);
  expect(elements.flatMap(({ line }) => line ?? [])).toEqual([0, 1, 1, 123, 124, 124]);
  const editor = await rig.focused();
  const last = await editor.range(value.indexOf('End'), value.indexOf('End') + 3, true);
  expect(last.y).toBeGreaterThan(editor.box.y + editor.box.height);

  // A menu lies over the document, and what was read out of view is still read once it has scrolled in.
  await rig.press('File', 'menu');
  const item = await rig.find('Properties...', 'menuitem');
  expect(await rig.at(middle(item))).toMatchObject({ ref: item.ref });
  await rig.chord('esc');
  await rig.click(middle(editor));
  await rig.chord('ctrl+end');
  await rig.find('Page 3 of 3');
  await eventually(rig.focused).toMatchObject({ value });
  await rig.chord('up');
  await eventually(async () => (await rig.find('End', 'heading')).visible).toBeDefined();
  await eventually(rig.focused).toMatchObject({ value });

  await rig.chord('ctrl+n');
  await office.frontWindowTitled(rig.desktop, 'Untitled 1');
  const [menu, bold] = [await rig.find('Insert', 'menu'), await rig.find('Bold', 'button')];
  const pdf = await rig.find('Export Directly as PDF');
  const size = (await rig.elements()).find(({ value }) => value === '12 pt');
  expect(pdf.box.y).toBeGreaterThanOrEqual(menu.box.y + menu.box.height);
  expect(Math.abs(middle(size).y - middle(bold).y)).toBeLessThan(3);
  for (const element of [pdf, size]) {
    expect(await refresh(element)).toMatchObject({ box: element.box });
    expect(await rig.at(middle(element))).toMatchObject({ ref: element.ref });
  }
  await rig.click(middle(size));
  await eventually(rig.focused).toMatchObject({ ref: size.ref });
});

test("says that it has not read Thunar's icons, and reads its list", async () => {
  await open(office.openThunar, {
    files: ['a todo.txt', ...Array.from({ length: 40 }, (_, index) => `photo${index}`)],
  });
  const side = await rig.find('File System');
  expect(await isUnread(middle({ box: (await rig.surface.front()).bounds }))).toBe(true);
  expect(await isUnread(middle(side))).toBe(false);
  expect(await rig.read()).toMatchObject({ cut: true, partial: [expect.anything()] });
  await rig.chord('ctrl+2');
  await rig.press('a todo.txt', 'cell');
  await eventually(() => rig.find('a todo.txt')).toMatchObject({ selected: true, cell: { row: 1, column: 0 } });
});

test("finds the focus in Qt's editor, not in its tab, and sets its text", async () => {
  const editor = await open(office.openFeatherPad, { text: 'draft' });
  await eventually(rig.focused).toMatchObject({ role: 'field', value: 'draft' });
  const { ref } = await rig.focused();
  expect(await rig.reader.act(await rig.surface.front(), ref, { kind: 'setText', text: '한글' }, signal)).toBe(true);
  await rig.chord('ctrl+s');
  await eventually(() => editor.saved().trim()).toBe('한글');

  await rig.chord('ctrl+r');
  await eventually(rig.focused).toMatchObject({ role: 'field', text: 'To be replaced' });
  await rig.find('Replace all (F10)', 'button');
  await rig.chord('ctrl+o');
  expect(await rig.find('note.txt', 'cell')).toMatchObject({
    cell: { row: 1, column: 0 },
    parent: { parent: { role: 'table' } },
  });
  expect(await rig.find('Open', 'button')).toMatchObject({ isDefault: true });
  await eventually(rig.focused).toMatchObject({ role: 'field', text: 'File name:' });
});

test('reads a window of GTK 4 wherever it lies, with its search bar and its menu', async () => {
  const editor = await open(office.openTextEditor, { text: 'draft 한글' });
  await rig.desktop.run('xdotool', 'windowmove', editor.id, '200', '100');
  await rig.window(({ id, bounds }) => id === editor.id && bounds.x > 150);
  await eventually(rig.focused).toMatchObject({ role: 'field', text: '', value: 'draft 한글', multiline: true });
  const field = await rig.focused();
  expect(contains(field.box, middle({ box: await field.range(0, 5, true) }))).toBe(true);
  await rig.chord('ctrl+h');
  await rig.find('Replace All', 'button');
  await eventually(async () => rig.at(middle(await rig.find('Close search')))).toMatchObject({ text: 'Close search' });

  await rig.press('Menu');
  const menu = await rig.window(({ kind }) => kind === 'popup');
  const item = async () => (await rig.read(menu))?.elements.find(({ text }) => text === 'Save As…');
  await eventually(item).toBeDefined();
  expect(await rig.texts()).not.toContain('menuitem Save As…');
  await rig.click(middle(await item()));
  await eventually(rig.focused).toMatchObject({ text: 'Name:', value: 'draft.txt' });
});

test('does not give the text of a GTK 4 entry that hides it', async () => {
  const program = join(import.meta.dirname, '../../../../test-support/readers/gtk4-secret.py');
  const app = rig.desktop.spawn('/usr/bin/python3', [program], { GSK_RENDERER: 'cairo' });
  onTestFinished(() => end(app));
  await frontWindowOf(rig.desktop, app.pid);
  await eventually(rig.focused).toMatchObject({ role: 'field', password: true });
  expect(JSON.stringify(await rig.read())).not.toContain('hunter2');
});

test('reads the text that Firefox keeps inside its nodes, and lists a canvas as unread', async () => {
  const html = `<p>Call <b>now</b> or <a href="#us">write</a> today.</p><div>Total<div><button>Pay</button></div></div>
    <canvas width="200" height="50"></canvas><pre>if x:\n    <a href="#stop">stop</a></pre>
    <input type="date" aria-label="Due" value="2027-01-15"><table><tr><td>a<td><td>c</table>
    <p><label>Size <select><option>M</select></label><p><label>Seats <input value="2"></label></p>
    ${Array.from({ length: 150 }, (_, index) => `<section><p>Part ${index}</p></section>`).join('')}`;
  await open(office.openFirefox, { html });
  const line = await rig.find('Call now or write today.');
  const [link, total, pay] = [await rig.find('write'), await rig.find('Total'), await rig.find('Pay')];
  expect(contains(await line.range(0, 11, false), middle(link))).toBe(false);
  expect(contains(total.box, middle(pay))).toBe(false);
  await eventually(() => rig.at(middle(pay))).toMatchObject({ ref: pay.ref });
  expect((await rig.read()).unread).toMatchObject([{ width: 200, height: 50 }]);
  await rig.find('Part 149');
  const elements = content(await rig.elements());
  expect([placed(elements), lines(elements)[0]]).toEqual([['0,0 a', '0,2 c'], 'text Call now or write today.']);
  expect(lines(elements)).toEqual(expect.arrayContaining(['text if x:\n    stop', 'field Year Due']));
  expect(lines(elements).filter((each) => /Size|Seats/.test(each))).toEqual(['select Size', 'field Seats']);
  expect(lines((await rig.part({ text: 'part 149' })).elements)).toEqual(['text Part 149']);
  await rig.chord('ctrl+l');
  await eventually(rig.focused).toMatchObject({ role: 'field', search: true });
});
