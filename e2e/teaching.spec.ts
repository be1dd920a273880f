// When a recording runs, and what it leaves out.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { App, ROOT } from '../test-support/app/app.ts';
import { expect, test as base } from '../test-support/app/fixtures.ts';
import { Teacher } from '../test-support/app/teacher.ts';
import { move } from '../test-support/app/teaching.ts';
import { frontWindowOf, openMousepad } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { frontWindowTitled } from '../test-support/desktop/office.ts';

base.describe(() => {
  base.use({ settings: { showLiveView: false, privateApps: ['galculator'] } });

  base(
    'from the app: only between Start and Stop, with no private app and no agent',
    async ({ desktop, person, app, viewer }) => {
      desktop.spawn('galculator');
      await move(desktop, await frontWindowTitled(desktop, 'galculator'), '700,40,-1,-1');
      const editor = await openMousepad(desktop);
      await move(desktop, editor.id, '0,40,600,500');
      const agent = await viewer();
      const teacher = new Teacher(person, agent);
      await app.openMain();
      await app.press('main', 'Recipes');
      await app.press('main', 'Record…');
      await expect((await app.window('prompt')).getByText('The recipe stays on this computer')).toBeVisible();
      await teacher.press('Control_L', 'Home');
      await app.answer('Start recording');
      await expect((await app.window('recording')).getByRole('heading')).toHaveText('Chaperone is recording');

      const sign = await app.bounds('recording');
      await teacher.drag({ x: sign.x + 150, y: sign.y + 20 }, { x: 1000, y: 600 });
      expect((await app.bounds('recording')).y).toBeLessThan(600);
      await agent.look();
      expect((await agent.do([{ action: 'key', key: 'x' }])).block).toMatchObject({ reason: 'busy' });
      await teacher.click({ x: 800, y: 50 });
      await teacher.type('4711');
      await teacher.click({ x: 300, y: 300 });
      await teacher.type('milk');
      await app.press('recording', 'Stop recording');

      const main = await app.window('main');
      await expect(main.getByRole('heading', { name: 'Chore in Mousepad' })).toBeVisible();
      await expect(main.getByRole('listitem').nth(1)).toContainText('Fill in');
      await expect(main.getByRole('listitem').last()).toContainText('Wait until the window “Mousepad” is in front');
      await expect(main.getByText('in a private app')).toBeVisible();
      expect(await app.bounds('recording')).toBeUndefined();
      const text = readFileSync(join(app.home, 'recipes/Chore-in-Mousepad.yaml'), 'utf8');
      expect(parse(text).inputs).toEqual({ text: 'milk' });
      expect(text).not.toMatch(/4711|calculator|home/i);
    },
  );
});

base('a recording that is empty or denied writes no file @long', async ({ desktop, app, cli }) => {
  const file = join(desktop.folder, 'chore.yaml');
  expect(await cli('record', join(desktop.folder, 'nowhere/chore.yaml'))).toMatchObject({ code: 2 });

  const empty = cli('record', file);
  await expect((await app.window('prompt')).getByText('That program gets the recipe')).toBeVisible();
  await app.answer('Start recording');
  await app.press('recording', 'Stop recording');
  expect(await empty).toMatchObject({ code: 1, stderr: expect.stringContaining('No step was recorded') });

  const denied = cli('record', file);
  await app.answer('Deny');
  expect(await denied).toMatchObject({ code: 1, stderr: expect.stringContaining('did not allow recording') });
  expect(await cli('record', file)).toMatchObject({ code: 1, stderr: expect.stringContaining('said no a moment ago') });
  expect(existsSync(file)).toBe(false);
});

base('from the menu: a GTK 4 field that only draws dots is a secret @long', async ({ desktop, person }) => {
  desktop.spawn('trayer', '--edge top --align left --widthtype pixel --width 40 --height 32'.split(' '));
  await until('the tray', async () => (await desktop.run('wmctrl', '-l')).includes('panel'));
  const app = await App.start(desktop, person);
  const { pid } = desktop.spawn('python3', [join(ROOT, 'test-support/readers/gtk4-secret.py')], {
    GSK_RENDERER: 'cairo',
  });
  await frontWindowOf(desktop, pid);
  const teacher = new Teacher(person, undefined);
  await teacher.click({ x: 15, y: 16 }, undefined, { button: 3 });
  for (const key of ['Down', 'Down', 'Down', 'Down', 'Down', 'Return']) await teacher.press(key);
  await app.answer('Start recording');
  await app.window('recording');
  await teacher.type('zebra77');
  await app.press('recording', 'Stop recording');

  await expect((await app.window('main')).getByText('You are asked for it each time')).toBeVisible();
  const [file] = readdirSync(join(app.home, 'recipes'));
  const text = readFileSync(join(app.home, 'recipes', file), 'utf8');
  expect(Object.values(parse(text).inputs)).toEqual([{ secret: true }]);
  expect(text).not.toMatch(/zebra|hunter/);
  await app.close();
});
