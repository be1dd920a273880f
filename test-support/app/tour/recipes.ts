import { expect } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Guide } from './guide.ts';
import { RECIPES } from './samples.ts';

export async function recipes(guide: Guide) {
  writeFileSync(join(guide.app.home, 'recipes/typo.yaml'), 'name: Typo\nsteps:\n  - { action: clik }\n');
  await guide.click('history.recipe.button');
  await guide.click('recipes.open');
  await guide.at('recipes', 'common.cancel');
}

/** The recipe only waits, so that it needs no window. */
export async function rows(guide: Guide) {
  const recipe = 'name: Greet\ninputs: { name: , note: Hello }\nsteps: [{ action: wait, ms: 0 }]';
  await guide.go('home');
  writeFileSync(join(guide.app.home, 'recipes/a-greet.yaml'), recipe);
  await guide.go('recipes');
  const choose = (buffer: Buffer) =>
    guide.main
      .getByLabel(guide.t('rows.file'))
      .and(guide.main.locator('form:has-text("Greet") input'))
      .setInputFiles({ name: 'guests.csv', mimeType: 'text/csv', buffer });
  await choose(Buffer.from('b1e8b9cebcf6', 'hex'));
  await guide.at('rows-refused', 'mistakes.rowsEncoding');
  await choose(Buffer.from('Name\n김민아\nLee <b>J</b>\n007'));
  await guide.at('rows-chosen', 'rows.play');
  await guide.click('rows.play');
  await guide.app.button('prompt', guide.t('prompts.operate.yes'));
  await guide.app.openMain();
  await guide.go('recipes');
  await guide.main.getByRole('progressbar').waitFor();
  await guide.visit('rows-progress', guide.main);
  await guide.press('prompt', 'prompts.operate.yes');
  await guide.at('rows-results', 'rows.save');
}

/** Its document is not open. What a model would be told of that shows only in English. */
export async function stoppedPlay(guide: Guide) {
  const recipe = 'name: Add an order\nsteps: [{ action: focus, window: orders.ods, timeoutMs: 0 }]';
  await guide.go('home');
  writeFileSync(join(guide.app.home, 'recipes/order.yaml'), recipe);
  await guide.go('recipes');
  await guide.main
    .locator('form:has-text("Add an order")')
    .getByRole('button', { name: guide.t('recipes.play'), exact: true })
    .click();
  await guide.press('prompt', 'prompts.operate.yes');
  await guide.main.getByText(guide.t('recipes.handOver')).waitFor();
  await guide.visit('recipe-stopped', guide.main, async (language) => {
    await expect(guide.main.getByText('No window matches')).toBeVisible({ visible: language === 'en' });
  });
}

/** The mend is a sample, which main's page is told of beside the real state. */
export async function oneRecipe(guide: Guide) {
  const { name, source, mend } = RECIPES[guide.languages[0]];
  writeFileSync(join(guide.app.home, 'recipes/expenses.yaml'), source);
  await guide.go('home');
  await guide.go('recipes');
  await guide.main.getByRole('button', { name }).click();
  await guide.main.getByRole('button', { name: guide.t('recipes.edit.makeInput', { number: 3 }) }).click();
  await guide.visit('recipe', guide.main);
  await guide.click('recipes.edit.rename');
  await guide.click('recipes.edit.delete');
  await guide.at('recipe-delete', 'recipes.edit.deleteAsk');
  await guide.click('common.cancel');
  await tellMain(guide, { mend });
  await guide.go('recipes');
  await guide.app.button('main', guide.t('recipes.mend.yes'));
  await guide.visit('recipe-mend', guide.main);
  await tellMain(guide, {});
}

export async function recording(guide: Guide) {
  await guide.click('recording.open');
  await guide.prompt('record', 'recording.start');
  await guide.visit('recording', await guide.app.window('recording'));
  await guide.press('recording', 'recording.stop');
  await guide.app.window('main');
  await guide.at('recording-empty', 'recording.empty');
}

function tellMain(guide: Guide, more: object) {
  return guide.app.inMain(({ BrowserWindow }, given) => {
    const { webContents } = BrowserWindow.getAllWindows().find((each) => each.webContents.getURL().endsWith('#main'));
    webContents.send = (channel, update) =>
      Object.getPrototypeOf(webContents).send.call(webContents, channel, {
        ...update,
        state: { ...update.state, ...given },
      });
  }, more);
}
