// Targets that go by a row of a table.
import { expect, test } from 'vitest';
import { tableOf } from '../../../test-support/supervisor/table.ts';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';

const PEOPLE = tableOf([
  ['text:All', 'text:Name', 'text:Code'],
  ['checkbox:', 'text:Kim', 'text:K100'],
  ['checkbox:', 'text:Lee', 'text:K200'],
]);
const desk = (headings, cells) =>
  tableOf([
    ['text:Item', ...headings],
    ['text:Desk', ...cells],
  ]);
const notes = elementOf('field', '', { multiline: true, value: '', box: { x: 0, y: 30, width: 20, height: 8 } });

async function doIn(elements, step) {
  const world = createWorld({ readers: [treeOf({ e: elements })] });
  const agent = await world.operator();
  const { block } = await world.finish(agent.do([step]));
  return { world, reason: block?.reason };
}

test.each([
  [{ text: 'Lee', column: 'Code' }, { x: 24, y: 24 }, PEOPLE],
  [{ text: 'Kim', role: 'checkbox' }, { x: 4, y: 14 }, PEOPLE],
  [{ text: 'text area' }, { x: 10, y: 34 }, [...PEOPLE, notes]],
  [{ text: 'Lee', column: 'Price' }, 'not-found', PEOPLE],
  [{ text: 'Park', role: 'checkbox' }, 'not-found', PEOPLE],
  [
    { text: 'Kim', role: 'checkbox' },
    'ambiguous',
    tableOf(['Kim', 'Kim', 'Kim Lee'].map((name) => ['checkbox:', `text:${name}`])),
  ],
  [{ text: '6 eggs', role: 'checkbox' }, { x: 4, y: 4 }, tableOf([['checkbox:', 'text:6 eggs']])],
  [{ text: 'Edit', role: 'button' }, 'not-found', desk(['text:Do'], ['link:Edit|button:'])],
  [{ text: 'Desk', column: 'Size' }, 'ambiguous', desk(['text:Size'], ['field:|field:'])],
  [{ text: 'Desk', column: 'Qty' }, 'ambiguous', desk(['text:Qty', 'text:Qty'], ['field:', 'field:'])],
])('%j leads to %j', async (at, expected, elements) => {
  const { world, reason } = await doIn(elements, { action: 'move', at });
  expect(reason ?? world.screen.pointer).toEqual(expected);
});

test('a cell that holds no field is no caption for the field in the next column', async () => {
  const elements = desk(['text:Qty', 'text:Price'], ['text:3', 'field:']);
  const { world, reason } = await doIn(elements, { action: 'fill', at: { text: 'Desk', column: 'Qty' }, text: '9' });
  expect(reason).toBe('no-effect');
  expect(world.input()).toContain('move 14,14');
});
