import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { History } from '../../history/history.ts';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';
import { parseRecipe } from './format.ts';
import { makeRecipe } from './make.ts';

const click = (text) => ({ action: 'click', at: { text } });
const at = (y) => ({ box: { x: 2, y, width: 30, height: 8 } });

/** The steps of the recipe for one call, in a window where any click brings up a line of text. */
async function recipeOf(steps, before = []) {
  const elements = { e: [elementOf('button', 'Colour', at(0)), elementOf('button', 'Filter', at(10))] };
  const lasting = [...elements.e];
  elements.e.push(...before);
  const world = createWorld({ readers: [treeOf(elements)] });
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const history = new History(home);
  history.follow(world);
  onTestFinished(() => (history.close(), rmSync(home, { recursive: true })));
  const agent = await world.operator();
  const shown = [...lasting, elementOf('text', 'Chosen: black', at(20))];
  world.screen.hook = (what) => void (what === 'up left' && (elements.e = shown));
  expect((await world.finish(agent.do(steps))).status).toBe('ok');
  const [run] = history.list().runs;
  return parseRecipe(makeRecipe(run, (await Array.fromAsync(history.events(run.id))).flat())).steps;
}

test('what a lone step brought up becomes its expectation', async () => {
  expect((await recipeOf([click('Filter')])).at(-1)).toMatchObject({ ...click('Filter'), expect: { text: 'Chosen' } });
});

test('words that stood there before are no expectation, though the last result left them out', async () => {
  const steps = await recipeOf([click('Filter')], [elementOf('text', 'Chosen: nothing', at(20))]);
  expect(steps.at(-1).expect).toBeUndefined();
});

test('what several steps brought up is awaited after the last, and laid to none of them', async () => {
  const steps = await recipeOf([click('Colour'), click('Filter')]);
  expect(steps.filter((step) => step.expect)).toEqual([{ action: 'wait', expect: { text: 'Chosen' } }]);
  expect(steps.at(-1).action).toBe('wait');
});
