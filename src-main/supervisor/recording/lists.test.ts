// What is recorded of the entries of tables, trees and sheets, which are others at the next play.
import { expect, test } from 'vitest';
import { CONCEALED } from '../../../src-shared/redact.ts';
import { field, row, setUp } from '../../../test-support/supervisor/recording.ts';
import { TABLE, tableOf } from '../../../test-support/supervisor/table.ts';
import { elementOf } from '../../../test-support/supervisor/world.ts';

const customers = (table = TABLE) =>
  tableOf(
    [
      ['text:All', 'text:Customer', 'text:Code', 'text:Action'],
      ['checkbox:', 'link:Kim', 'text:K100', 'button:Edit'],
      ['checkbox:', 'link:Lee', 'text:K200', 'button:Edit'],
    ],
    table,
  );
const LEE = { picks: 'text', picksFrom: 'Customer', text: 'Lee' };

test.each([
  ['a checkbox with no name', 8, { ...LEE, role: 'checkbox' }],
  ['a link', 9, { ...LEE, role: 'link' }],
  ['a button that each row has', 11, { ...LEE, text: 'Edit', role: 'button', near: 'Lee', picks: 'near' }],
])('%s goes by the name in its row', async (_, index, at) => {
  const elements = customers();
  const { person } = setUp(elements);
  const { said, ending } = await person.show(() => person.click(elements[index], () => elements.splice(8)));
  expect(said[0].at).toEqual(at);
  expect(ending.gone).toBe('Lee');
});

test('a cell that is copied goes by its row and column, and not by what it says', async () => {
  const elements = customers();
  const { person } = setUp(elements);
  const { said, json } = await person.show(async () => {
    await person.click(elements[10]);
    await person.press('c', ['ctrl']);
  });
  expect(said[0].at).toEqual({ ...LEE, column: 'Code' });
  expect(json).not.toContain('K200');
});

test('the captions of a form that is laid out as a table are no inputs', async () => {
  const elements = tableOf([
    ['text:Name', 'field:'],
    ['text:City', 'field:'],
  ]);
  const { person } = setUp(elements);
  const { said } = await person.show(() => person.click(elements[3]).then(() => person.type(elements[3], 'Seoul')));
  expect(said).toEqual([{ action: 'fill', at: { text: 'City', role: 'field' }, text: 'Seoul' }]);
});

test('a mail goes by its subject, and not by its date or whether it was read', async () => {
  const mails = ['Hotel booking', 'Lunch'].map((subject, at) =>
    elementOf('option', `Kim <kim@example.test>, 08:5${at}, ${subject}, Unread`, row(at)),
  );
  const { person } = setUp(mails);
  expect((await person.show(() => person.click(mails[0]))).said[0].at).toEqual({
    text: 'Hotel booking',
    role: 'option',
  });
});

test('a click on the arrow of a folded entry unfolds it', async () => {
  const account = elementOf('option', 'Work', { expanded: false, ...row(0) });
  const { person } = setUp([account]);
  const { said } = await person.show(() => person.click(account));
  expect(said).toMatchObject([{ at: { text: 'Work' } }, { action: 'key', key: 'right' }]);
});

test('a button that shows only under the pointer is led to by its row', async () => {
  const page = { ...TABLE, role: 'document', ref: 'page' };
  const elements = customers({ ...TABLE, parent: page }).filter(({ role }) => role !== 'button');
  const edit = customers()[11];
  const { world, person } = setUp(elements);
  const { said } = await person.show(async () => {
    world.screen.pointer = { x: 12, y: 22 };
    elements.push({ ...edit, parent: elements.at(-1).parent });
    await world.clock.advance(2_000);
    await person.click(elements.at(-1));
  });
  expect(said).toMatchObject([
    { action: 'move', at: { text: 'Lee' } },
    { action: 'click', at: { text: 'Edit' } },
  ]);
});

test.each([
  ['final.txt', 9, 'final.txt'],
  ['final.txt', 5, 'final'],
  ['계약.txt', 5, '계약'],
  ['final.txt', 7, CONCEALED],
])('an entry that is renamed to %s by %i keys, in a box that no tree has, gives %s', async (name, keys, text) => {
  const entry = elementOf('cell', 'draft.txt', row(0));
  const { person } = setUp([entry]);
  const { said } = await person.show(async () => {
    await person.press('f2');
    await person.type(undefined, '.'.repeat(keys));
    await person.press('return', [], () => (entry.text = name));
  });
  expect(said[1]).toEqual({ action: 'type', text });
});

function stock() {
  const rows = [
    ['cell:Item', 'cell:Count'],
    ['cell:Pens', 'cell:12'],
    ['cell:Toner', 'cell:6'],
  ];
  return tableOf(rows, { ...TABLE, text: 'Sheet1', isSheet: true });
}

test.each([
  ['a click goes by the name in its row', false, { text: 'Toner', column: 'Count', in: 'Sheet1', picksFrom: 'Item' }],
  ['a search goes where the cursor is', true, undefined],
])("a sheet's cell that was reached by %s", async (_, searches, at) => {
  const [cells, find] = [stock(), field('Find', 4)];
  const { person, focus, reader } = setUp([...cells, find]);
  reader.readPart = reader.read;
  const { said } = await person.show(async () => {
    if (searches) {
      await person.click(find);
      await person.type(find, 'Toner');
      await person.press('return', [], () => focus(cells[4]));
      await person.press('right', [], () => focus(cells[5]));
    } else await person.click(cells[5]);
    await person.type(undefined, '28');
    await person.press('return', [], () => (cells[5].text = '28'));
  });
  expect(said.at(-2)).toEqual({ action: 'fill', text: '28', at: at && { ...at, picks: 'text' } });
  expect(said.some(({ key }) => key === 'right')).toBe(searches);
});

test('a card is dragged by its name, though it has come along to where it is dropped', async () => {
  const card = elementOf('option', 'Order badges', row(0));
  const { world, person, input } = setUp([card]);
  const button = (down, at) =>
    input({ kind: 'button', button: 'left', down, at: (world.screen.pointer = at), modifiers: [] });
  const { said } = await person.show(async () => {
    world.screen.pointer = { x: 8, y: 5 };
    await world.clock.advance(200);
    await button(true, { x: 8, y: 5 });
    Object.assign(card, row(3));
    world.screen.pointer = { x: 8, y: 32 };
    await world.clock.advance(200);
    await button(false, { x: 8, y: 32 });
  });
  expect(said).toMatchObject([{ action: 'drag', at: { text: 'Order badges' }, to: [8, 32] }]);
});

test('a filled cell that was reached by a jump to the end of the list goes where the cursor is', async () => {
  const cells = stock();
  const { person, focus, reader } = setUp(cells);
  reader.readPart = reader.read;
  const { said } = await person.show(async () => {
    await person.press('down', ['ctrl'], () => focus(cells[4]));
    await person.type(undefined, 'Ink');
    await person.press('return', [], () => (cells[4].text = 'Ink'));
  });
  expect(said.slice(0, 2)).toEqual([
    { action: 'key', key: 'mod+down' },
    { action: 'fill', text: 'Ink' },
  ]);
});
