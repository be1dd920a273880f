// Chores that are shown in desktop programs, and played with other values.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '../test-support/app/fixtures.ts';
import { Teacher } from '../test-support/app/teacher.ts';
import { actions, move, test } from '../test-support/app/teaching.ts';
import { GTK_FORM, openMousepad } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { openThunderbird } from '../test-support/desktop/mail.ts';
import {
  frontWindowTitled,
  openCalc,
  openFeatherPad,
  openTextEditor,
  openThunar,
  openWriter,
} from '../test-support/desktop/office.ts';

test('GTK: fields, a list and a slider, in Korean @long', async ({ desktop, show, play }) => {
  const form = desktop.spawn('/usr/bin/python3', [GTK_FORM], { LANG: 'C.UTF-8' });
  const held = {};
  form.stdout.on('data', (lines) => {
    for (const [, name, value] of String(lines).matchAll(/^(\w+) (.*)$/gm)) held[name] = value;
  });
  const id = await frontWindowTitled(desktop, 'Booking');
  const { steps, inputs } = await show(async (teacher) => {
    await teacher.click('Name', 'field');
    await teacher.press('Control_L', 'a');
    await teacher.type('김하');
    await teacher.type('x');
    await teacher.press('BackSpace');
    await teacher.type('늘');
    await teacher.press('Tab');
    await teacher.type('12');
    await teacher.click('Country', 'select');
    await teacher.click('Guinea-Bissau');
    await teacher.click('Volume', 'slider');
  });
  expect(actions(steps)).toEqual(['focus', 'fill Name', 'fill Copies', 'select Country', 'fill Volume']);
  expect(inputs).toMatchObject({ name: '김하늘', copies: '12', country: 'Guinea-Bissau' });

  await move(desktop, id, '300,120,420,340');
  await play({ name: '이바다', copies: '7', country: 'Guinea', volume: '80' });
  expect(held).toMatchObject({ Name: '이바다', Country: 'Guinea', Volume: '80.0', Copies: '7.0' });
});

test('Mousepad: a line is added to a note, by way of a submenu @long', async ({ desktop, show, play }) => {
  const editor = await openMousepad(desktop, { text: 'Not part of the chore\n' });
  const { text, inputs } = await show(async (teacher) => {
    await teacher.press('Control_L', 'End');
    await teacher.type('회의 3시\nroom b');
    await teacher.press('Shift_L', 'Home');
    await teacher.click('Edit', 'menu');
    await teacher.pointAt('Convert');
    await teacher.click('To Uppercase');
    await teacher.click('File', 'menu');
    await teacher.click('Save', 'menuitem');
  });
  expect(editor.saved()).toBe('Not part of the chore\n회의 3시\nROOM B');
  expect(inputs).toEqual({ text: '회의 3시\nroom b' });
  expect(text).not.toMatch(/Not part|at: \[/);

  await editor.close();
  const other = await openMousepad(desktop, { text: 'Other\n' });
  await move(desktop, other.id, '200,90,520,420');
  await play({ text: '점심 12시\nhall c' });
  await expect.poll(other.saved).toBe('Other\n점심 12시\nHALL C');
});

test('Qt: find and replace in Korean @long', async ({ desktop, show, play }) => {
  const editor = await openFeatherPad(desktop, { text: '사과 하나, 배 둘\n' });
  const { text, inputs } = await show(async (teacher) => {
    await teacher.click('Replace', 'button');
    await teacher.type('사과\t포도\t');
    await teacher.click('Replace all');
    await teacher.press('Control_L', 's');
    await teacher.click('Replace', 'button');
  });
  expect(editor.saved()).toBe('포도 하나, 배 둘\n');
  expect(Object.values(inputs)).toEqual(['사과', '포도']);
  expect(text).not.toContain('at: [');

  await move(desktop, editor.id, '160,60,860,560');
  const [find, replacement] = Object.keys(inputs);
  await play({ [find]: '배', [replacement]: '수박' });
  await expect.poll(editor.saved).toBe('포도 하나, 수박 둘\n');
});

test('GTK 4: a search field that tells of no focus @long', async ({ desktop, show, play }) => {
  const editor = await openTextEditor(desktop, { text: 'red fox, red hen\n' });
  const { inputs } = await show(async (teacher) => {
    await teacher.press('Control_L', 'h');
    await teacher.type('red');
    await teacher.click('Replace', 'field');
    await teacher.type('blue');
    await teacher.click('Replace All', 'button');
    await teacher.press('Control_L', 's');
    await teacher.press('Escape');
  });
  expect(inputs).toEqual({ search: 'red', replace: 'blue' });

  await move(desktop, editor.id, '160,60,860,560');
  await play({ search: 'fox', replace: 'owl' });
  await expect.poll(editor.saved).toBe('blue owl, blue hen\n');
});

test('Calc: a row with Korean, a number and a formula @long', async ({ desktop, show, play }) => {
  const sheet = await openCalc(desktop, { text: 'Item,Qty,Twice\npen,1,2\n' });
  const { steps, inputs } = await show(async (teacher) => {
    await teacher.click('pen', 'cell');
    await teacher.type('연필\t12\t=b2*2\n');
    await teacher.press('Control_L', 's');
  });
  await expect.poll(sheet.saved).toBe('Item,Qty,Twice\n연필,12,24\n');
  expect(actions(steps).filter((step) => step.startsWith('fill'))).toEqual(['fill A2', 'fill B2', 'fill C2']);
  expect(inputs).toEqual({ a2: '연필', b2: '12', c2: expect.stringMatching(/^=b2\*2$/i) });

  await move(desktop, sheet.id, '100,40,1000,680');
  await play({ a2: '공책', b2: '7' });
  await expect.poll(sheet.saved).toBe('Item,Qty,Twice\n공책,7,14\n');
});

test('Calc: a row that is added in the app is added again for each row of a file @long', async ({
  desktop,
  person,
  app,
  viewer,
}) => {
  const sheet = await openCalc(desktop, { text: 'Item,Qty,Price,Total\npen,2,500,1000\n' });
  const teacher = new Teacher(person, await viewer());
  const pen = await teacher.find('pen', 'cell');
  await app.openMain();
  await app.press('main', 'Recipes');
  await app.press('main', 'Record…');
  await app.answer('Start recording');
  await app.window('recording');
  await teacher.click({ x: pen.x, y: pen.y + 17 });
  await teacher.type('ink\t3\t1200\t=b3*c3\n');
  await teacher.press('Control_L', 's');
  await app.press('recording', 'Stop recording');

  const main = await app.window('main');
  await expect(main.getByRole('listitem').nth(1)).toContainText('Find the first empty row under “A1:D1”');
  const [{ source }] = await main.evaluate(() => chaperone.request('recipes:list'));
  expect(source).toContain('headings: { A: Item, B: Qty, C: Price, D: Total }');
  const rows = join(desktop.folder, 'orders.csv');
  writeFileSync(rows, 'Item,Qty,Price\n공책,7,900\npencil,10,300\npen,1,500\n');
  await main.locator('input[type=file]').setInputFiles(rows);
  await app.press('main', 'Play all rows');
  await app.answer('Allow operating');
  const added = 'ink,3,1200,3600\n공책,7,900,6300\npencil,10,300,3000\npen,1,500,500\n';
  await expect.poll(sheet.saved, { timeout: 60_000 }).toBe(`Item,Qty,Price,Total\npen,2,500,1000\n${added}`);
  await expect(main.locator('output tbody td:first-of-type')).toHaveText(['Done', 'Done', 'Done']);
});

test('Thunderbird: a mail, in a window that is slow to open @long', async ({ desktop, show, play }) => {
  const { id, mails } = await openThunderbird(desktop);
  await show(async (teacher) => {
    await teacher.click('New Message', 'button');
    await teacher.click('To', 'field');
    await teacher.type('lee@example.test\t');
    await teacher.click('Subject', 'field');
    await teacher.type('May\tHello');
    await teacher.click('Send', 'button');
    await until('the mail', () => mails.length);
  });
  await move(desktop, id, '60,40,1100,700');
  await play({ to: 'park@example.test', subject: 'Quote', message_body: 'Thanks' });
  await expect.poll(() => mails[1]).toMatch(/RCPT TO:<park@example.test>.*Subject: Quote.*Thanks/s);
});

test('Mousepad: a list with no name, in a dialog that is closed by its frame @long', async ({
  desktop,
  show,
  play,
}) => {
  const editor = await openMousepad(desktop, { text: 'a\n' });
  const { steps } = await show(async (teacher) => {
    await teacher.click('Edit', 'menu');
    await teacher.click('Preferences', 'menuitem');
    await teacher.click('Editor', 'tab');
    const caption = await teacher.find('Tab width');
    await teacher.click({ x: caption.x + 70, y: caption.y });
    await teacher.press('Control_L', 'a');
    await teacher.type('3\t');
    await teacher.click('Insert Tabs');
    await teacher.click('Insert Spaces');
    const lastTab = await teacher.find('Plugins', 'tab');
    await teacher.click({ x: lastTab.x + 37, y: lastTab.y - 32 });
    await teacher.type('\t');
    await teacher.press('Control_L', 's');
  });
  expect(actions(steps).slice(-4)).toEqual(['select Tab mode:', 'key escape', 'key tab', 'key mod+s']);

  await editor.close();
  const other = await openMousepad(desktop, { text: 'b\n' });
  await move(desktop, other.id, '200,90,620,520');
  await play({ tab_width: '5' });
  await expect.poll(other.saved).toBe('     b\n');
});

test('Writer: an item of a menu is left ticked, however a play finds it @long', async ({
  desktop,
  person,
  viewer,
  show,
  play,
}) => {
  await openWriter(desktop);
  const { steps } = await show(async (teacher) => {
    await teacher.click('View', 'menu');
    await teacher.click('Formatting Marks', 'menuitem');
    await teacher.press('Control_L', 'Home');
  });
  expect(steps[2]).toMatchObject({ action: 'fill', at: { role: 'menuitem' }, text: 'true' });

  const eyes = await viewer();
  const teacher = new Teacher(person, eyes);
  const marks = async () => /Formatting Marks[^|\n]*/.exec((await eyes.look({ mode: 'text' })).text)[0];
  await play({});
  expect(await marks()).toContain('checked');
  await teacher.press('Control_L', 'F10');
  await expect.poll(marks).not.toContain('checked');
  await play({});
  await expect.poll(marks).toContain('checked');
});

test('Thunar: a dialog that Return closes, and a drag @long', async ({ desktop, show, play }) => {
  const { folder } = await openThunar(desktop, { files: ['cat.jpg', 'dog.jpg'] });
  const { inputs } = await show(async (teacher) => {
    await teacher.press('Control_L', 'Shift_L', 'n');
    await teacher.find('Create', 'button');
    // The last syllable is still being composed when Return closes the dialog.
    await teacher.type('2027 사진\n');
    // The tree has nothing of these icons, so their names are read from the pixels.
    const label = await teacher.find('cat.jpg');
    await teacher.drag({ x: label.x, y: label.y - 30 }, '2027 사진');
  });
  await expect.poll(() => existsSync(join(folder, '2027 사진/cat.jpg'))).toBe(true);
  const name = Object.keys(inputs).find((key) => inputs[key] === '2027 사진');

  await play({ [name]: 'Puppies', file: 'dog.jpg' });
  await expect.poll(() => readdirSync(join(folder, 'Puppies'))).toEqual(['dog.jpg']);
});

test('Thunar: a file is moved into a new folder by context menus @long', async ({ desktop, show, play }) => {
  const first = await openThunar(desktop, { files: ['cat.jpg', 'dog.jpg'] });
  const { inputs } = await show(async (teacher) => {
    const label = await teacher.find('cat.jpg');
    const blank = { x: label.x + 60, y: label.y + 170 };
    await teacher.click(blank, undefined, { button: 3 });
    await teacher.click('Create Folder', 'menuitem');
    await teacher.find('Cancel', 'button');
    await teacher.type('Kittens');
    await teacher.click('Create', 'button');
    await teacher.click('cat.jpg', undefined, { button: 3 });
    await teacher.click('Cut', 'menuitem');
    // The folder has taken the first place.
    await teacher.click({ x: label.x, y: label.y - 30 }, undefined, { count: 2 });
    await frontWindowTitled(desktop, 'Kittens');
    await teacher.click(blank, undefined, { button: 3 });
    await teacher.click('Paste', 'menuitem');
  });
  await first.close();
  const { id, folder } = await openThunar(desktop, { files: ['ant.jpg', 'cat.jpg', 'dog.jpg'] });
  await move(desktop, id, '200,90,760,560');
  await play({ [Object.keys(inputs)[0]]: 'Puppies', file: 'dog.jpg' });
  await expect.poll(() => readdirSync(join(folder, 'Puppies'))).toEqual(['dog.jpg']);
});

test('Mousepad: a file is opened, added to and saved under another name @long', async ({ desktop, show, play }) => {
  async function open() {
    const editor = await openMousepad(desktop, { text: 'memo\n' });
    const folder = dirname(editor.path);
    for (const month of ['march', 'april']) writeFileSync(join(folder, `${month}.txt`), `Bills of ${month}`);
    return { ...editor, folder };
  }
  const first = await open();
  await show(async (teacher) => {
    await teacher.press('Control_L', 'o');
    await teacher.click('march.txt', undefined, { count: 2 });
    await teacher.find('Bills of march');
    await teacher.press('Control_L', 'End');
    await teacher.type('\npaid');
    await teacher.click('File', 'menu');
    await teacher.click('Save As', 'menuitem');
    await teacher.find('Cancel', 'button');
    await teacher.type('closed');
    await teacher.click('Save', 'button');
  });
  await first.close();
  const { id, folder } = await open();
  await move(desktop, id, '200,90,620,520');
  await play({ file: 'april.txt', text: 'late', name: 'open.txt' });
  await frontWindowTitled(desktop, 'open.txt');
  expect(readFileSync(join(folder, 'open.txt'), 'utf8')).toBe('Bills of april\nlate');
});

const EMPTY_DOCUMENT = `<?xml version="1.0"?><office:document office:version="1.2"
  xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
  office:mimetype="application/vnd.oasis.opendocument.text"><office:body><office:text/></office:body></office:document>`;

test('Writer: a tab, a radio button and spin buttons with a unit @long', async ({ desktop, show, play }) => {
  const open = () => openWriter(desktop, { text: EMPTY_DOCUMENT, name: 'note.fodt' });
  const first = await open();
  await show(async (teacher) => {
    await teacher.press('Alt_L', 'Shift_L', 'p');
    await teacher.click('Page', 'tab');
    await teacher.click('Landscape', 'radio');
    const margin = await teacher.find('Left', 'field');
    await teacher.click({ x: margin.x - 35, y: margin.y });
    await teacher.press('Control_L', 'a');
    await teacher.type('1.5\t1.25');
    await teacher.click('OK', 'button');
    await teacher.press('Control_L', 's');
  });
  await first.close();
  const { id, saved } = await open();
  await move(desktop, id, '60,40,1150,680');
  await play({ left: '2.5', right: '1.75' });
  await expect.poll(saved).toMatch(/"landscape".*margin-left="2.5in".*margin-right="1.75in"/);
});
