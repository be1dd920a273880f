import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createForm, lineAt } from '../../../test-support/supervisor/form.ts';
import { elementOf } from '../../../test-support/supervisor/world.ts';
import { History } from '../../history/history.ts';
import { withoutCopiedDefaults } from './copied.ts';
import { RecipeDocument } from './document.ts';
import { loadRecipe } from './format.ts';
import { makeRecipe } from './make.ts';

/** The recipe of a run that types each text into a field of its own, beside an invoice. */
async function recipeOf(task: string, texts: string[], language = 'en') {
  const labels = ['One', 'Two'];
  const { world, elements } = createForm(labels);
  elements.push(elementOf('text', 'Invoice INV-4711 of Acme, total 1,250.00', lineAt(6)));
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const history = new History(home);
  history.follow(world);
  onTestFinished(() => (history.close(), rmSync(home, { recursive: true })));
  const agent = await world.operator('agent', { task });
  for (const [nth, text] of texts.entries())
    await world.finish(
      agent.do([
        { action: 'click', at: { text: labels[nth] } },
        { action: 'type', text },
      ]),
    );
  const [run] = history.list().runs;
  const events = (await Array.fromAsync(history.events(run.id))).flat();
  return withoutCopiedDefaults(makeRecipe(run, events, language), run, events, language);
}

test.each([
  ['Enter the total', ['1,250.00', 'Thanks'], [undefined, 'Thanks']],
  ['Say that we have paid', ['We have paid INV-4711.'], [undefined]],
  ['Enter the firm', ['Acme', 'Acme'], [undefined, undefined]],
  ['Enter Acme', ['Acme'], ['Acme']],
  ['Greet them twice', ['Hello', 'Hello'], ['Hello', 'Hello']],
  ['Enter a number', ['47'], ['47']],
])('a run for %j that typed %j gives the defaults %j', async (task, texts, defaults) => {
  const { inputs } = new RecipeDocument(await recipeOf(task, texts)).recipe;
  expect(Object.values(inputs).map((input) => input.default)).toEqual(defaults);
});

test('its step says why, in the person’s language, and it does not play without the value', async () => {
  const source = await recipeOf('합계를 입력해 줘', ['1,250.00'], 'ko');
  expect(new RecipeDocument(source).outline.lines.at(-1).notes).toEqual([expect.stringContaining('기본값이 없습니다')]);
  expect(() => loadRecipe({ source, values: {} })).toThrow('one');
});
