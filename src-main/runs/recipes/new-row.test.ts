// A row that is added to a sheet's list, when it plays. The screen is simulated.
import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';
import { loadRecipe, parseRecipe } from './format.ts';
import { inNewRow, requireHeading } from './new-row.ts';
import { Player } from './player.ts';
import { Scope } from './scope.ts';

const NEXT = { action: 'read', at: { text: 'A1:B1' }, nextRow: true, into: 'row', timeoutMs: 0 };
const fill = (cell, text) => ({ action: 'fill', at: { text: cell, role: 'cell' }, text });
const sourceOf = (steps) => JSON.stringify({ name: 'Test', steps });

/** A row that is null is hidden. As in Calc, an empty cell is told of only when it is asked for alone. */
async function play(rows, steps = [NEXT]) {
  let asked = 0;
  async function readPart(_, { cells: { top, left, bottom, right } }) {
    const elements = [];
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++, asked++) {
        const text = rows[row]?.[column] ?? '';
        if (rows[row] !== null && (text || (top === bottom && left === right)))
          elements.push(elementOf('cell', text, { cell: { row, column } }));
      }
    return { elements };
  }
  const world = createWorld({ readers: [{ ...treeOf({ e: [] }), readPart }] });
  const playing = new Player(world).play(loadRecipe({ source: sourceOf(steps), values: {} }), {
    grant: 'view',
    unattended: true,
  });
  return { ...(await world.finish(playing.then((result) => ({ result })))), asked };
}

const HEAD = ['Item', 'Qty'];
const list = (length) => [HEAD, ...Array.from({ length }, () => ['pen', '1'])];

test.each([
  ['only headings', [HEAD], '2'],
  ['a row whose first cell is empty', [HEAD, ['', '1']], '3'],
  ['a note beside the list, and a total below a gap', [HEAD, ['pen'], ['', '', 'note'], ['Total']], '3'],
  ['30 rows', list(30), '32'],
  ['5,000 rows', list(5_000), '5002'],
])('the next row after %s', async (_, rows, row) => {
  expect((await play(rows)).outputs).toEqual({ row });
});

test.each([
  ['no headings', [[], ['pen']], 'not-found'],
  ['a hidden row', [HEAD, null, ['pen']], 'unreadable'],
])('a sheet with %s stops the play', async (_, rows, reason) => {
  expect((await play(rows)).block.reason).toBe(reason);
});

test.each([
  [['item ', 'Qty'], { row: '2' }, undefined],
  [['Qty', 'Item'], {}, 'A1 does not say "Item"'],
  [['Item', 'Refund'], {}, 'B1 does not say "Qty"'],
])('a recipe that was shown under Item and Qty, under %j, reads %j', async (head, outputs, why) => {
  const read = { ...NEXT };
  for (const [cell, heading] of [['A3', 'Item'], ['B3', 'Qty'], ['C3', '{{x}}'], ['D3']])
    requireHeading(read, fill(cell, '1'), heading);
  const played = await play([head], [read]);
  expect([played.outputs, played.block?.message.split(',')[0]]).toEqual([outputs, why]);
});

test('a long list is read once in a play', async () => {
  const [once, often] = [await play(list(2_000)), await play(list(2_000), [{ repeat: [NEXT], max: 10 }])];
  expect(often.asked).toBeLessThan(1.5 * once.asked);
});

test.each(['Item', 'A1:B2', 'A:B'])('%s is no row of headings', (text) => {
  expect(() => parseRecipe(sourceOf([{ ...NEXT, at: { text } }]))).toThrow('With nextRow');
});

test.each([
  ['=b5*$C5+D4', '=b9*$C9+D8'],
  ['=SUM(B$2:B5)*$F$5+B2+B55', '=SUM(B$2:B9)*$F$5+B2+B55'],
  ['="A5"&Rates.A5&Rates!A4:B5&A5', '="A5"&Rates.A5&Rates!A4:B5&A9'],
  ['A5', 'A5'],
])('%s of row 5 is %s in row 9', (taught, played) => {
  const scope = new Scope(new Map());
  scope.fill(NEXT);
  scope.outputs.set('row', '9');
  const step = inNewRow(fill('D5', taught), 'row', 5);
  expect([scope.fill(step), scope.entersFormula(step), scope.used]).toEqual([fill('D9', played), false, []]);
});
