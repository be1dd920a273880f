// Recipes that are made from runs in a spreadsheet and a file manager.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseRecipe } from '../src-main/runs/recipes/format.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { openCalc, openOds, openThunar } from '../test-support/desktop/office.ts';
import { click, confirmEach, fill, key } from '../test-support/jobs/job.ts';

const type = (text) => ({ action: 'type', text });
const goTo = (range) => [key('mod+shift+f5'), type(`${range}\n`)];

async function recipeOf(agent, cli) {
  await agent.close();
  await expect.poll(async () => (await cli('history', '--json')).json[0].outcome).toBe('ended');
  return (await cli('history', 'recipe', (await cli('history', '--json')).json[0].id)).stdout;
}

async function play({ desktop, app, cli }, source, ...options) {
  const file = join(desktop.folder, 'made.yaml');
  writeFileSync(file, source);
  const playing = cli('play', file, '--json', ...options);
  await app.answer('Allow viewing');
  await app.answer('Allow operating');
  return (await confirmEach(app, playing, [])).json;
}

test('what is typed into a sheet is no secret, and a recipe reads its cells @long', async ({
  desktop,
  app,
  operator,
  cli,
}) => {
  const first = await openCalc(desktop, { text: 'Tea,3\nMilk,2\n' });
  const agent = await operator({ mode: 'text' });
  for (const steps of [[...goTo('C1'), type('=B1*2\n=B2*2\n')], [...goTo('A3'), type('Total\t7\n')], goTo('A1:E41')])
    expect((await confirmEach(app, agent.do(steps), [])).block).toBeUndefined();
  const source = await recipeOf(agent, cli);
  expect(source).not.toContain('secret');
  expect(source).toContain('A1:E41');
  await first.close();

  await openCalc(desktop, { text: 'Rice,20\nSalt,4\n' });
  const reads = ['C1', 'C2', 'B3'].map((cell) => `  - { action: read, at: { text: ${cell} }, into: cell_${cell} }\n`);
  expect(await play({ desktop, app, cli }, source + reads.join(''))).toMatchObject({
    outcome: 'done',
    outputs: { cell_C1: '40', cell_C2: '8', cell_B3: '7' },
  });
});

test('a recipe fills its own sheet, and no other that is open @long', async ({ desktop, app, operator, cli }) => {
  const orders = await openCalc(desktop, { name: 'orders.csv', text: 'Tea,3\n' });
  const agent = await operator({ mode: 'text' });
  expect((await agent.do([fill('A2', 'Milk'), key('mod+s')])).block).toBeUndefined();
  const source = await recipeOf(agent, cli);

  const other = await openCalc(desktop, { name: 'old-orders.csv', text: 'Rice,20\n' });
  expect((await play({ desktop, app, cli }, source, '--set', 'a2=Salt')).block, source).toBeUndefined();
  await expect.poll(orders.saved).toBe('Tea,3\nSalt,\n');
  await orders.close();
  expect((await play({ desktop, app, cli }, source)).block).toMatchObject({
    step: 1,
    message: 'No window matches "orders.csv - LibreOffice Calc".',
  });
  expect(other.saved()).toBe('Rice,20\n');
});

test('a recipe fills its own tab of a workbook, and no other @long', async ({ desktop, app, operator, cli }) => {
  await openOds(desktop, { name: 'orders.ods', text: 'Tea,3\n' });
  const agent = await operator({ mode: 'text' });
  expect((await agent.do([fill('A2', 'Milk')])).block).toBeUndefined();
  const source = await recipeOf(agent, cli);

  const addSheet = [click('Sheet'), click('Insert Sheet at End...'), { ...key('return'), expect: { title: 'orders' } }];
  const other = await operator({ mode: 'text' });
  expect((await confirmEach(app, other.do(addSheet), [])).block).toBeUndefined();
  expect((await other.look({ mode: 'text' })).text).toContain('Sheet2');
  await other.close();
  expect((await play({ desktop, app, cli }, source)).block?.message, source).toMatch(
    /Sheet2" is showing, and not ".*orders"/,
  );
});

test('what is typed into a sheet that has no tree is no secret either @long', async ({
  desktop,
  app,
  operator,
  cli,
}) => {
  desktop.env.NO_AT_BRIDGE = '1';
  await openCalc(desktop);
  const agent = await operator();
  expect((await agent.look()).source).toBeUndefined();
  expect((await confirmEach(app, agent.do([...goTo('A1:E41'), type('=6*7\n')]), [])).block).toBeUndefined();
  const { inputs, steps } = parseRecipe(await recipeOf(agent, cli));
  expect(Object.values(inputs).map((input) => input.default)).toEqual(['A1:E41', '=6*7']);
  expect(steps.filter(({ action }) => action === 'type').map(({ text }) => text)).toEqual([
    '{{text}}\n',
    '{{text2}}\n',
  ]);
});

test('a recipe deletes its file through the dialog, and no file that only has that name in its own @long', async ({
  desktop,
  app,
  operator,
  cli,
}) => {
  const first = await openThunar(desktop, { files: ['junk.tmp', 'notes.txt'] });
  const agent = await operator({ mode: 'text' });
  for (const steps of [[click('junk.tmp'), key('shift+delete')], [click('Delete', 'button')], [click('notes.txt')]])
    expect((await confirmEach(app, agent.do(steps), [])).block).toBeUndefined();
  const source = await recipeOf(agent, cli);
  await first.close();

  for (const [name, outcome, left] of [
    ['junk.tmp', 'done', []],
    ['KEEP not junk.tmp.docx', 'not-found', ['KEEP not junk.tmp.docx']],
    ['KEEP this one not junk.tmp', 'not-found', ['KEEP this one not junk.tmp']],
  ]) {
    const { folder, close } = await openThunar(desktop, { files: [name, 'notes.txt'] });
    const result = await play({ desktop, app, cli }, source);
    expect(result.block?.reason ?? result.outcome, source + result.block?.message).toBe(outcome);
    expect(readdirSync(folder).sort()).toEqual([...left, 'notes.txt']);
    await close();
  }
});

test('a recipe opens its menu again after the Confirm that closed it @long', async ({
  desktop,
  app,
  operator,
  cli,
}) => {
  const first = await openThunar(desktop, { files: ['junk.tmp', 'notes.txt'] });
  const agent = await operator({ mode: 'text' });
  const byMenu = [click('junk.tmp', undefined, { button: 'right' }), click('Delete', 'menuitem')];
  expect((await confirmEach(app, agent.do(byMenu), [])).block.next).toContain('closed the menu');
  expect((await confirmEach(app, agent.do([...byMenu, click('Delete', 'button')]), [])).block).toBeUndefined();
  const source = await recipeOf(agent, cli);
  expect(source.match(/button: right/g), source).toHaveLength(1);
  await first.close();

  const { folder } = await openThunar(desktop, { files: ['cache.tmp', 'notes.txt'] });
  expect((await play({ desktop, app, cli }, source, '--set', 'file=cache.tmp')).block, source).toBeUndefined();
  await expect.poll(() => readdirSync(folder)).toEqual(['notes.txt']);
});
