// The simulated person shows a chore in a real program. The recipe is then played unedited, with other values.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { expect, test as base } from './fixtures.ts';
import { Teacher } from './teacher.ts';
import { until } from '../desktop/desktop.ts';
import { startHangul } from '../desktop/hangul.ts';

export const test = base.extend<{
  /** Records a chore with `chaperone record`, and gives the recipe. */
  show: (chore: (teacher: Teacher) => Promise<void>) => Promise<{ text: string; steps: object[]; inputs: object }>;
  /** Plays that recipe, and confirms whatever asks. */
  play: (values: Record<string, string>) => Promise<void>;
}>({
  settings: { showLiveView: false },

  async show({ desktop, person, app, viewer, cli }, use) {
    await startHangul(desktop, 'latin');
    Object.assign(desktop.env, { GTK_IM_MODULE: 'ibus', QT_IM_MODULE: 'ibus' });
    await use(async (chore) => {
      const eyes = await viewer();
      const file = join(desktop.folder, 'chore.yaml');
      const recorded = cli('record', file);
      await app.answer('Start recording');
      await app.window('recording');
      await chore(new Teacher(person, eyes));
      await app.press('recording', 'Stop recording');
      expect(await recorded).toMatchObject({ code: 0 });
      await eyes.close();
      const text = readFileSync(file, 'utf8');
      await test.info().attach('recipe', { body: text });
      return { text, ...parse(text) };
    });
  },

  async play({ desktop, app, cli }, use) {
    await use(async (values) => {
      const sets = Object.entries(values).flatMap(([name, value]) => ['--set', `${name}=${value}`]);
      let result;
      void cli('play', join(desktop.folder, 'chore.yaml'), ...sets).then((given) => (result = given));
      await app.answer('Allow viewing');
      await app.answer('Allow operating');
      const asks = async () => (await app.find('prompt')?.getByRole('button', { name: 'Confirm' }).count()) && 'asks';
      while ((await until('a prompt, or the end', () => result ?? asks(), 120_000)) === 'asks')
        await app.answer('Confirm');
      expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(/^done/) });
    });
  },
});

export const move = (desktop, id: string, place: string) => desktop.run('wmctrl', '-ir', id, '-e', `0,${place}`);
/** The steps in short, without the checks of how a play has ended. */
export const actions = (steps) =>
  steps
    .filter(({ action }) => action !== 'wait')
    .map(({ action, at, key }) => [action, at?.text ?? key].filter(Boolean).join(' '));
