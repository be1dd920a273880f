import { expect, onTestFinished, test } from 'vitest';
import { contains } from '../../../../src-shared/geometry.ts';
import * as office from '../../../../test-support/desktop/office.ts';
import { eventually, middle, signal, setUpReader } from '../../../../test-support/readers/rig.ts';

const rig = setUpReader('tree');

async function open(opener, options) {
  const app = await opener(rig.desktop, options);
  onTestFinished(app.close);
  return app;
}

const refresh = async ({ ref }) => rig.reader.refresh(await rig.surface.front(), ref, signal);
const isUnread = async (point) => (await rig.read()).unread?.some((area) => contains(area, point)) === true;

test("reads a sheet's shown cells by row, and follows its focus", async () => {
  await open(office.openCalc, { text: 'Item,Price\nTea,4\n' });
  const [tea, price] = [await rig.find('Tea', 'cell'), await rig.find('4', 'cell')];
  expect(price.parent).toMatchObject({ role: 'row', ref: tea.parent.ref, parent: { role: 'table' } });
  expect(await rig.at(middle(tea))).toMatchObject({ ref: tea.ref, parent: { ref: tea.parent.ref } });
  expect(await isUnread(middle(tea))).toBe(false);

  await rig.click(middle(tea));
  await eventually(rig.focused).toMatchObject({ role: 'cell', text: 'Tea' });
  await rig.type('Milk');
  await eventually(rig.focused).toMatchObject({ role: 'field', value: 'Milk' });
  await rig.chord('enter');
  await eventually(() => refresh(tea)).toMatchObject({ text: 'Milk' });
  await eventually(rig.focused).toMatchObject({ role: 'cell', text: '' });
  await rig.click({ x: 600, y: 500 });
  await eventually(async () => contains((await rig.focused()).box, { x: 600, y: 500 })).toBe(true);

  await rig.chord('ctrl+down');
  await eventually(rig.focused).toMatchObject({ cell: { row: 1_048_575 } });
});

test("gives Writer's own widgets and GTK's among them their true places", async () => {
  await open(office.openWriter, { text: 'Dear Kim\nThank you\n' });
  await eventually(rig.focused).toMatchObject({ role: 'field', value: 'Dear Kim\nThank you', multiline: true });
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

test("says that it has not read Thunar's icons", async () => {
  await open(office.openThunar, { files: ['todo.txt'] });
  const side = await rig.find('File System');
  expect(await isUnread(middle({ box: (await rig.surface.front()).bounds }))).toBe(true);
  expect(await isUnread(middle(side))).toBe(false);
});

test("finds the focus in Qt's editor, not in its tab, and sets its text", async () => {
  const editor = await open(office.openFeatherPad, { text: 'draft' });
  await eventually(rig.focused).toMatchObject({ role: 'field', value: 'draft' });
  const { ref } = await rig.focused();
  expect(await rig.reader.act(await rig.surface.front(), ref, { kind: 'setText', text: '한글' }, signal)).toBe(true);
  await rig.chord('ctrl+s');
  await eventually(() => editor.saved().trim()).toBe('한글');
});

test('reads the text that Firefox keeps inside its nodes, and lists a canvas as unread', async () => {
  const html = `<p>Call <b>now</b> or <a href="#us">write</a> today.</p><div>Total<div><button>Pay</button></div></div>
    <canvas width="200" height="50"></canvas>`;
  await open(office.openFirefox, { html });
  const line = await rig.find('Call now or write today.');
  const [link, total, pay] = [await rig.find('write'), await rig.find('Total'), await rig.find('Pay')];
  expect(contains(await line.range(0, 11, false), middle(link))).toBe(false);
  expect(contains(total.box, middle(pay))).toBe(false);
  await eventually(() => rig.at(middle(pay))).toMatchObject({ ref: pay.ref });
  expect((await rig.read()).unread).toMatchObject([{ width: 200, height: 50 }]);
  await rig.chord('ctrl+l');
  await eventually(rig.focused).toMatchObject({ role: 'field', search: true });
});
