import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';
import { addressOf, parseRange } from '../screen/cells.ts';

const VALUES = [['Item', '', 'Q1'], [], ['Pens', '3']];
const box = { x: 0, y: 0, width: 40, height: 60 };
const parent = { ref: 'sheet', role: 'table', text: 'Sheet1', isSheet: true, box, visible: box };
const cells = Array.from({ length: 20 * 5 }, (_, i) => {
  const [row, column] = [Math.floor(i / 20), i % 20];
  const place = { x: 2 * column, y: 10 * row, width: 2, height: 10 };
  return elementOf('cell', VALUES[row]?.[column] ?? '', {
    ref: `cell ${i}`,
    cell: { row, column },
    box: place,
    visible: place,
    parent,
  });
});

/** A tree that lists a sheet's empty cells only when it is asked for a range. */
async function open() {
  const tree = {
    ...treeOf({ e: cells }),
    read: async () => ({ elements: cells.filter(({ text }) => text) }),
    readPart: async (_, { cells: { top, left, bottom, right } }) => ({
      elements: cells.filter(
        ({ cell: { row, column } }) => row >= top && row <= bottom && column >= left && column <= right,
      ),
    }),
  };
  const world = createWorld({ readers: [tree] });
  return { world, agent: await world.operator() };
}

test.each([
  [undefined, '[sheet Sheet1]\n\tA\tB\tC\n1\tItem\t\tQ1\n3\tPens\t3'],
  ['$c$3:b1', '[sheet Sheet1]\n\tB\tC\n1\t\tQ1\n3\t3'],
  ['D4', '[sheet Sheet1]\n(no cell here holds anything)'],
])('cells %s are told with their addresses', async (range, text) => {
  const { world, agent } = await open();
  expect((await world.finish(agent.look({ cells: range }))).text).toBe(text);
});

test.each(['A', 'A:C', 'A0', 'A1:B2:C3', 'A1:Z1000'])('cells %s is refused', (range) => {
  expect(() => parseRange(range)).toThrow('cells: ');
});

test.each(['A1', 'Z9', 'AA10', 'AZ1', 'BA1', 'XFD1048576'])('%s names itself', (address) => {
  const { top, left } = parseRange(address);
  expect(addressOf({ row: top, column: left })).toBe(address);
});

test.each([
  [{ text: 'B2' }, 'move 3,15'],
  [{ text: '$b$3', role: 'cell' }, 'move 3,25'],
  [{ text: 'Q1', role: 'cell' }, 'move 33,5'],
  [{ text: 'Q1', exact: true }, 'move 5,5'],
  [{ text: 'Q1' }, 'ambiguous'],
  [{ text: 'B2', in: 'sheet1' }, 'move 3,15'],
  [{ text: 'B2', in: 'Sheet2' }, 'not-found'],
  [{ text: 'Pen', exact: true }, 'not-found'],
])('%j is %s', async (at, outcome) => {
  const { world, agent } = await open();
  const { block } = await world.finish(agent.do([{ action: 'move', at }]));
  expect(block?.reason ?? world.input().at(-1)).toBe(outcome);
});

test('a recipe would name a cell with its sheet', async () => {
  const { world, agent } = await open();
  await world.finish(agent.do([{ action: 'move', at: { text: 'B2' } }]));
  const { spot } = world.events.findLast(({ type }) => type === 'step-started');
  expect(spot.target).toEqual({ text: 'B2', role: 'cell', in: 'Sheet1' });
});
