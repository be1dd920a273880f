import { until } from '../../desktop/desktop.ts';
import type { Guide } from './guide.ts';
import { RECIPES } from './samples.ts';

export async function goal(guide: Guide) {
  const { goal, question, reply, answer } = guide.words;
  const compose = async (name: string, shows: string) => {
    const page = await guide.app.window('compose');
    await page.getByText(shows).waitFor();
    await guide.visit(name, page);
    return page.getByRole('textbox');
  };
  const send = async (field, text: string, button: string) => {
    await field.fill(text);
    await guide.press('compose', button);
  };
  await guide.go('home');
  await guide.click('runs.newTask');
  const field = await compose('compose', guide.t('runs.compose.asks'));
  await field.fill(RECIPES[guide.languages[0]].name);
  await compose('compose-recipe', guide.t('recipes.offer.text'));
  await send(field, goal, 'runs.compose.start');
  await guide.at('live-question', 'runs.reply', await guide.app.window('live'));
  await guide.press('live', 'runs.reply');
  await send(await compose('compose-reply', question), reply, 'runs.compose.send');
  await until('the composer to close', () => !guide.app.find('compose'));
  await guide.app.openMain();
  await guide.click('runs.newTask');
  await compose('compose-result', answer);
  await guide.set({ brain: 'codex' });
  await compose('compose-problem', guide.t('runs.problems.not-installed'));
  await guide.press('compose', 'runs.compose.close');
}
