// What a recording never takes in.
import { expect, test } from 'vitest';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { field, fill, row, setUp } from '../../../test-support/supervisor/recording.ts';
import { TABLE, tableOf } from '../../../test-support/supervisor/table.ts';
import { elementOf, windowOf } from '../../../test-support/supervisor/world.ts';

test.each([
  ['a password field', field('Door', 0, { password: true, value: undefined }), 'hunter2'],
  ['a password that is shown', field('비밀번호'), 'hunter2'],
  ['a card number', field('Note'), '4242424242424242'],
])('%s', async (_, secret, text) => {
  const { person } = setUp([secret]);
  const { steps, json } = await person.show(async () => {
    await person.click(secret);
    await person.type(secret, text);
  });
  expect(steps).toMatchObject([{ step: fill(secret.text, CONCEALED), remarks: ['secret'] }]);
  expect(json).not.toContain(text);
});

test.each(['before', 'after'])('a field that hid its text only %s the typing', async (when) => {
  const [box, eye] = [field('Door', 0, when === 'before' && { password: true }), elementOf('button', 'Eye', row(1))];
  const { person } = setUp([box, eye]);
  const toggle = () => person.click(eye, () => (box.password = !box.password || undefined));
  const { json } = await person.show(async () => {
    if (when === 'before') await toggle();
    await person.click(box);
    await person.type(box, 'hunter2');
    if (when === 'after') await toggle();
  });
  expect(json).toContain(CONCEALED);
  expect(json).not.toContain('hunter');
});

test('a card in four boxes', async () => {
  const boxes = ['a', 'b', 'c', 'd'].map((label, index) => field(label, index));
  const { person } = setUp(boxes);
  const { said } = await person.show(async () => {
    for (const box of boxes) await person.click(box).then(() => person.type(box, '4242'));
  });
  expect(said.map(({ text }) => text)).toEqual(Array(4).fill(CONCEALED));
});

test.each([
  ['no reader tells of', []],
  ['is a terminal', [elementOf('terminal', '', { value: '$ ', focused: true })]],
])('typing where the focus %s', async (_, elements) => {
  const { person } = setUp(elements);
  const { steps } = await person.show(() => person.type(elements[0], 'hunter2'));
  expect(steps).toMatchObject([{ step: { action: 'type', text: CONCEALED }, remarks: ['unread'] }]);
});

test('a private app is not read, and what is pasted after it is not kept', async () => {
  const [note, entry] = [field('Note'), field('Bank', 0, { box: { x: 45, y: 2, width: 30, height: 8 } })];
  const { world, person, asked } = setUp([note], { b: [entry] });
  world.screen.windows[1] = windowOf('b', 'KeePassXC', 40, 20);
  const { steps, json } = await person.show(async () => {
    await person.click(entry);
    await person.press('c', ['ctrl']);
    await person.click(note);
    await person.press('v', ['ctrl'], () => (note.value = 'hunter2'));
  });
  expect(steps).toMatchObject([{ step: fill('Note', CONCEALED), remarks: ['left-out', 'secret'] }]);
  expect(json).not.toMatch(/hunter|KeePass|Bank/);
  expect(asked).not.toContain('b');
});

test.each([
  ['pasted by a menu after a private app', (person, entry) => person.click(entry)],
  [
    'typed during a pause',
    async (person, _, world) => {
      world.controls.pause(true);
      await person.type(undefined, '.');
      world.controls.pause(false);
    },
  ],
])('what was %s is not kept with the typing that follows it', async (_, leave) => {
  const [note, city] = [field('Note'), field('City', 1, { value: 'Seo' })];
  const entry = field('Bank', 0, { box: { x: 45, y: 2, width: 30, height: 8 } });
  const { world, person } = setUp([note, city], { b: [entry] });
  world.screen.windows[1] = windowOf('b', 'KeePassXC', 40, 20);
  const { said } = await person.show(async () => {
    await person.click(note);
    await leave(person, entry, world);
    note.value = 'hunter2';
    await person.click(note);
    await person.type(note, '!');
    await person.click(city);
    await person.type(city, 'ul');
  });
  expect(said).toEqual([fill('Note', CONCEALED), fill('City', 'Seoul')]);
});

test.each([
  ['paused', (world, isOff) => world.controls.pause(isOff)],
  ['locked', (world, isOff) => (world.screen.health = { locked: isOff, limits: [] })],
  ['without its sign', (world, isOff) => (world.own.showsRecording = () => !isOff)],
])('what is done while it is %s', async (_, turn) => {
  const note = field('Note');
  const { world, person } = setUp([note]);
  const { steps, remarks } = await person.show(async () => {
    turn(world, true);
    await person.click(note);
    await person.type(note, 'aside');
    turn(world, false);
  });
  expect({ steps, remarks }).toEqual({ steps: [], remarks: ['left-out'] });
});

test('a title that repeats a secret is no part of how the recording ended', async () => {
  const [search, entry] = [field('Search'), field('Bank', 0, { box: { x: 45, y: 2, width: 30, height: 8 } })];
  const { world, person } = setUp([search], { b: [entry] });
  const { windows } = world.screen;
  windows[1] = windowOf('b', 'KeePassXC', 40, 20);
  const { json, ending } = await person.show(async () => {
    await person.click(entry);
    await person.click(search);
    await person.press('v', ['ctrl'], () => (search.value = 'correct horse'));
    await person.press('return');
    windows[0] = { ...windows[0], title: 'correct horse - Search' };
  });
  expect(ending.window.title).toBe(`${CONCEALED} - Search`);
  expect(json).not.toContain('horse');
});

test('nor is what was opened during a pause', async () => {
  const save = elementOf('button', 'Save', row(0));
  const { world, person } = setUp([save]);
  const { ending } = await person.show(async () => {
    await person.click(save);
    world.controls.pause(true);
    await person.press('tab', ['ctrl']);
    world.controls.pause(false);
  });
  expect(ending).toBeUndefined();
});

test('a key that is pasted behind its caption in a document', async () => {
  const page = field('Note', 0, { multiline: true, focused: true, value: 'host: a\napi_key: ' });
  const { person } = setUp([page]);
  const { said } = await person.show(() =>
    person.press('v', ['ctrl'], () => (page.value += 'f3a9c1d27be84f06a5d1c9e7')),
  );
  expect(said.at(-1)).toEqual({ action: 'type', text: CONCEALED });
});

test.each([
  [
    'names no row',
    [
      ['text:User', 'text:Password'],
      ['text:kim', 'text:hunter2'],
    ],
    2,
  ],
  [
    'names no column',
    [
      ['text:Password', 'text:hunter2'],
      ['text:Port', 'text:5432'],
    ],
    3,
  ],
  ['does not name itself', [['text:Password', 'text:hunter2']], 1],
])('a password in a table %s', async (_, rows, index) => {
  const cells = tableOf(rows);
  const { person } = setUp(cells);
  const { said, json } = await person.show(() => person.click(cells[index]).then(() => person.press('c', ['ctrl'])));
  expect(said).toHaveLength(2);
  expect(json).not.toContain('hunter');
});

test.each([
  ['XTerm', 'hunter2', [8, 5]],
  ['Viewer', 'Password hunter2', [8, 5]],
  ['Viewer', 'Invoices', { text: 'Invoices' }],
])('in %s, a click on the drawn words "%s" goes by %j', async (app, text, at) => {
  const box = { x: 2, y: 2, width: 36, height: 8 };
  const lines = [{ text, confidence: 1, box, glyphs: Array.from(text, () => box) }];
  const ocr = { warm() {}, read: async () => ({ lines, unread: [], limits: [] }) };
  const { world, person } = setUp([], {}, { ocr, readers: [] });
  world.screen.windows[0] = windowOf('e', app, 0, 10);
  expect((await person.show(() => person.click(row(0), () => {}))).said[0].at).toMatchObject(at);
});

test.each([
  ['Secret', CONCEALED],
  ['Editor', 'hunter2'],
])('what a hidden field "%s" has taken, and its page has drawn, is %s', async (label, text) => {
  const hidden = field(label, 0, { multiline: true, focused: true, box: { x: 5, y: 2, width: 1, height: 1 } });
  const elements = [hidden];
  const { person } = setUp(elements);
  const { said } = await person.show(async () => {
    await person.type(hidden, 'hunter2');
    elements.push(elementOf('text', 'hunter2', row(2)));
  });
  expect(said).toEqual([{ action: 'type', text }]);
});

test('a password that is typed into a sheet after a jump to the end of its list', async () => {
  const rows = [
    ['cell:Site', 'cell:Password'],
    ['cell:Bank', 'cell:old'],
  ];
  const cells = tableOf(rows, { ...TABLE, text: 'Sheet1', isSheet: true });
  const { person, focus, reader } = setUp(cells);
  reader.readPart = reader.read;
  const { said } = await person.show(async () => {
    await person.press('down', ['ctrl'], () => focus(cells[3]));
    await person.type(undefined, 'hunter2');
    await person.press('return', [], () => (cells[3].text = 'hunter2'));
  });
  expect(said[1]).toEqual({ action: 'fill', text: CONCEALED });
});

test('a password that another field repeats, in a dialog that tells of no focus', async () => {
  const preview = field('Command', 1, { value: 'x' });
  const { world, person } = setUp([], { d: [field('Door', 0, { password: true }), preview] });
  const { json, said } = await person.show(async () => {
    world.screen.windows.unshift({ ...world.screen.windows[0], id: 'd', kind: 'dialog' });
    world.screen.front = 'd';
    await world.clock.advance(2_000);
    await person.type(preview, 'hunter2');
  });
  expect(said).toEqual([{ action: 'type', text: CONCEALED }]);
  expect(json).not.toContain('hunter');
});
