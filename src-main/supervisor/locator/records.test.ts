// Targets that go by a row of a table.
import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';

const table = { role: 'table', ref: 'table', text: '', box: { x: 0, y: 0, width: 40, height: 40 } };
const elements = [
  ['text:All', 'text:Name', 'text:Code'],
  ['checkbox:', 'text:Kim', 'text:K100'],
  ['checkbox:', 'text:Lee', 'text:K200'],
].flatMap((cells, row) => {
  const parent = {
    role: 'row',
    ref: `row ${row}`,
    text: '',
    parent: table,
    box: { ...table.box, y: 10 * row, height: 8 },
  };
  return cells.map((each, column) =>
    elementOf(...each.split(':'), { parent, cell: { row, column }, box: { ...parent.box, x: 10 * column, width: 8 } }),
  );
});
const notes = elementOf('field', '', { multiline: true, value: '', box: { x: 0, y: 30, width: 20, height: 8 } });

test.each([
  [
    { text: 'Lee', column: 'Code' },
    { x: 24, y: 24 },
  ],
  [
    { text: 'Kim', role: 'checkbox' },
    { x: 4, y: 14 },
  ],
  [{ text: 'text area' }, { x: 10, y: 34 }],
  [{ text: 'Lee', column: 'Price' }, 'not-found'],
  [{ text: 'Park', role: 'checkbox' }, 'not-found'],
])('%j leads to %j', async (at, expected) => {
  const world = createWorld({ readers: [treeOf({ e: [...elements, notes] })] });
  const agent = await world.operator();
  const { block } = await world.finish(agent.do([{ action: 'move', at }]));
  expect(block?.reason ?? world.screen.pointer).toEqual(expected);
});
