import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Guide } from './guide.ts';

export async function firstLaunch(guide: Guide) {
  await guide.at('setup', 'setup.connect.command');
  for (const section of ['history', 'recipes', 'schedules'] as const) {
    await guide.go(section);
    await guide.at(`${section}-empty`, `${section}.empty`);
  }
  await guide.go('settings');
  await guide.at('settings', 'runs.brain.states.ready');
  await guide.main.getByRole('button', { name: 'Ctrl+Alt+Esc' }).click();
  await guide.main.keyboard.press('x');
  await guide.at('settings-refused', 'settings.errors.shortcut-unfit');
  const file = join(guide.app.home, 'settings.json');
  const whole = readFileSync(file, 'utf8');
  writeFileSync(file, whole.replace('{', '{"privateapps": ["Signal"],'));
  await guide.at('settings-broken', 'settings.fault.replace');
  writeFileSync(file, whole);
  await guide.main.getByText(guide.t('settings.fault.replace')).waitFor({ state: 'detached' });
  await guide.go('home');
  await guide.at('home', 'home.tryIt.title');
}

export async function tryIt(guide: Guide) {
  await guide.click('common.tryIt');
  await guide.prompt('view', 'prompts.view.yes');
  await guide.prompt('operate', 'prompts.operate.yes');
  await guide.app.button('prompt', guide.t('prompts.confirm.yes'));
  await guide.at('live', 'steps.state.running', await guide.app.window('live'));
  await guide.prompt('confirm', 'prompts.confirm.yes');
  await guide.main.getByText(guide.t('home.tryIt.done')).waitFor();
  await guide.app.window('main');
  await guide.main.getByRole('listitem').getByRole('button').waitFor();
  await guide.visit('home-runs', guide.main);
}
