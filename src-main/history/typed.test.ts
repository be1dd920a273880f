// What is left in the files, and in a recipe, of text that went into fields which can be read back.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadRecipe, parseRecipe } from '../runs/recipes/format.ts';
import { makeRecipe } from '../runs/recipes/make.ts';
import { Player } from '../runs/recipes/player.ts';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';
import { History } from './history.ts';

const GROUPS = ['5105', '1051', '0510', '5100'];
const type = (text) => ({ action: 'type', text });

/** A window with these fields, through which Tab moves, and one line of text. */
function form(labels, line = 'Pay') {
  const box = (row) => ({ x: 2, y: row * 10, width: 30, height: 8 });
  const fields = labels.map((label, row) => elementOf('field', label, { value: '', box: box(row) }));
  fields[0].focused = true;
  const world = createWorld({ readers: [treeOf({ e: [...fields, elementOf('text', line, { box: box(5) })] })] });
  world.screen.hook = (what) => {
    const at = fields.findIndex(({ focused }) => focused);
    if (what === 'type \t' || what === 'down tab') [fields[at].focused, fields[at + 1].focused] = [undefined, true];
    else if (what.startsWith('type ')) fields[at].value += what.slice(5);
  };
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const history = new History(home);
  history.follow(world);
  onTestFinished(() => (history.close(), rmSync(home, { recursive: true })));
  return {
    world,
    values: () => fields.map(({ value }) => value),
    async stored() {
      const [run] = history.list().runs;
      const events = (await Array.fromAsync(history.events(run.id))).flat();
      const names = readdirSync(history.folder).filter((name) => name.startsWith('history.db'));
      const files = names.map((name) => readFileSync(join(history.folder, name), 'utf8')).join('');
      // Ids, times and the names of pictures hold digits by chance.
      const holds = (digits) =>
        new RegExp(`(?<![\\da-f-])${digits}(?![\\da-f-])`).test(JSON.stringify(events)) ||
        files.includes(`"${digits}"`);
      return { holds, text: JSON.stringify(events), recipe: parseRecipe(makeRecipe(run, events)) };
    },
  };
}

test.each([
  ['one step', [[type(GROUPS.join('\t'))]]],
  ['four calls', GROUPS.map((group, index) => [...(index > 0 ? [{ action: 'key', key: 'tab' }] : []), type(group)])],
])('a card number typed into four nameless boxes in %s is not kept', async (_, calls) => {
  const { world, values, stored } = form(['', '', '', ''], 'Order 751059');
  const agent = await world.operator();
  for (const steps of calls) await world.finish(agent.do(steps));
  expect(values()).toEqual(GROUPS);
  const { holds, text, recipe } = await stored();
  expect(GROUPS.filter(holds)).toEqual([]);
  expect(text).toContain('Order 751059');
  expect(Object.values(recipe.inputs)).toMatchObject(GROUPS.map(() => ({ secret: true })));
});

test.each([
  ['CVC', '737', false],
  ['카드 번호', '5105', false],
  ['Quantity', '737', true],
])('digits in a field named %s: %s is kept: %s', async (label, digits, isKept) => {
  const { world, stored } = form([label], 'Total 10,737');
  await world.finish((await world.operator()).do([type(digits)]));
  const { text } = await stored();
  expect(new RegExp(`[" ]${digits}\\b`).test(text)).toBe(isKept);
  expect(text).toContain('Total 10,737');
});

test.each(['5105\t1051\t0510\t5101', '2023\t2024\t2025\t2026'])('%j is no card, and is kept', async (row) => {
  const { world, stored } = form(['', '', '', '']);
  await world.finish((await world.operator()).do([type(row)]));
  expect(Object.values((await stored()).recipe.inputs).map((input) => input.default)).toEqual(row.split('\t'));
});

test.each(['737', '73'])('a recipe’s secret input %s is not shown, though it is short', async (code) => {
  const { world, values, stored } = form(['Code', 'Name'], 'Order 97370');
  const source = JSON.stringify({ name: 'Pay', inputs: { code: { secret: true } }, steps: [type('{{code}}\tAnn')] });
  const play = new Player(world).play(loadRecipe({ source, values: { code } }), { grant: 'operate' });
  await world.finish(play.then((result) => ({ result })));
  expect(values()).toEqual([code, 'Ann']);
  const revealed = world.events.filter((event) => event.type === 'revealed').map(({ step }) => step.text);
  expect(revealed).toEqual(['•••', '•••\t', '•••\tAnn']);
  expect((await stored()).text).not.toMatch(/[" ]737\b/);
});

test('a click that holds the typed text is shown again once that text is known to be ordinary', async () => {
  const { world, stored } = form(['Name'], 'budget.txt');
  const click = { action: 'click', at: { text: 'budget.txt' } };
  await world.finish((await world.operator()).do([click, { action: 'key', key: 'f2' }, type('budget')]));
  const { recipe } = await stored();
  expect(recipe.steps[1]).toEqual(click);
  expect(Object.keys(recipe.inputs)).toEqual(['name']);
});
