// The Recipes screen, and the mending of a recipe. The brain's server is a scripted stand-in.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../test-support/app/app.ts';
import { expect, test as base } from '../test-support/app/fixtures.ts';
import { setUpBrain } from '../test-support/brains/installed.ts';
import { messagesStandIn } from '../test-support/brains/messages-stand-in.ts';
import { report } from '../test-support/brains/stand-in.ts';
import { openChromium } from '../test-support/desktop/apps.ts';

const PAGE = `<title>Planner</title><p><label>Name <input id=who></label>
  <p><button onclick="out.value = 'Planned for ' + who.value">Preview</button><p><output id=out></output>`;

const RECIPE = `# Kept for Fridays.
name: Plan a trip
inputs:
  name: Kim
steps:
  - { action: focus, window: Planner }
  - { action: click, at: { text: Show plan, role: button }, timeoutMs: 300 }
  - { action: fill, at: { text: Traveller, role: field }, text: "{{name}}" }
`;

const FINISHING = [
  { action: 'fill', at: { text: 'Name', role: 'field' }, text: 'Lee' },
  { action: 'click', at: { text: 'Preview', role: 'button' } },
];

const test = base.extend({
  settings: { brain: 'anthropic', showLiveView: false },
  async desktop({ desktop }, use) {
    const script = [{ calls: [['look', {}]] }, { calls: [['do', { steps: FINISHING }]] }, report('done')];
    const server = await messagesStandIn(script);
    Object.assign(desktop.env, setUpBrain('anthropic', desktop.env.HOME, server.url));
    await use(desktop);
    server.close();
  },
  async file({ app }, use) {
    mkdirSync(join(app.home, 'recipes'), { recursive: true });
    writeFileSync(join(app.home, 'recipes/trip.yaml'), RECIPE);
    await use(join(app.home, 'recipes/trip.yaml'));
  },
});

test('a recipe is read, renamed, cut, given an input, scheduled and deleted @long', async ({ app, cli, file }) => {
  const main = await app.openMain();
  const press = (name) => main.getByRole('main').getByRole('button', { name, exact: true }).last().click();
  const saved = () => readFileSync(file, 'utf8');
  await app.press('main', 'Recipes');
  await main.getByRole('button', { name: 'Plan a trip' }).click();
  const steps = main.getByRole('listitem');
  await expect(steps).toHaveText(['1Switch to “Planner”', '2Click “Show plan”', '3Fill in “Traveller” with name']);

  await press('Rename');
  await main.getByRole('textbox', { name: 'Name', exact: true }).fill('여행 계획: <b>#1</b>');
  await press('Save');
  await expect(main.getByRole('heading', { level: 1 })).toHaveText('여행 계획: <b>#1</b>');

  await press('Make the value of step 2 an input');
  await main.getByRole('textbox', { name: 'Name of the input' }).fill('name');
  await press('Save');
  await expect(main.getByRole('alert')).toContainText('is taken');
  await main.getByRole('textbox', { name: 'Name of the input' }).fill('버튼');
  await press('Save');
  await expect(main.getByRole('textbox', { name: '버튼' })).toHaveValue('Show plan');

  const whole = saved();
  await press('Remove step 3');
  await expect(steps).toHaveCount(2);
  expect(saved()).toMatch(/^# Kept for Fridays/);
  expect(saved()).not.toContain('Kim');
  await press('Undo');
  await expect(steps).toHaveCount(3);
  expect(saved()).toBe(whole);

  writeFileSync(file, `${whole}# From an editor.\n`);
  await press('Remove step 1');
  await expect(main.getByRole('alert')).toContainText('changed elsewhere');
  await expect(main.getByText('From an editor.')).toBeVisible();

  await press('Schedule…');
  await press('Continue');
  await app.press('main', 'Approve schedule');
  await expect(main.getByRole('heading', { name: 'Schedules' })).toBeVisible();
  expect((await cli('schedule', 'list', '--json')).stdout).toMatch(/여행 계획.*approved/s);

  await app.press('main', 'Recipes');
  await main.getByRole('button', { name: '여행 계획' }).click();
  await press('Delete…');
  expect(existsSync(file)).toBe(true);
  await press('Delete');
  await expect(main.getByText('No recipes yet.')).toBeVisible();
  expect(existsSync(file)).toBe(false);
});

test('the composer offers a recipe, a brain finishes it, and the mend plays @long', async ({
  desktop,
  app,
  cli,
  file,
}) => {
  const { page } = await openChromium(desktop, PAGE, { accessibility: true });
  await cli('schedule', 'add', '--recipe', file, '--at', '0 9 * * *');
  const scheduled = () => JSON.parse(readFileSync(join(app.home, 'schedules.json'), 'utf8')).schedules[0].what.source;
  await app.openMain();
  await app.press('main', 'Home');
  await app.press('main', 'New task…');
  await (await app.window('compose')).getByRole('textbox').fill('please plan the trip for Lee');
  await app.press('compose', 'Use the recipe');

  const main = await app.window('main');
  await main.getByRole('textbox', { name: 'name' }).fill('Lee');
  await app.press('main', 'Play');
  await app.answer('Allow operating');
  await app.press('main', 'Hand the rest to a model');
  await app.answer('Allow viewing');
  await app.answer('Allow operating');
  await app.button('main', 'Accept changes');
  await expect(main.locator('.removed')).toHaveText([/Show plan/, /Traveller/]);
  await expect(main.locator('.added')).toHaveText([/Fill in “Name” with name/, /Click “Preview”/]);
  await expect(main.getByText('the version that you approved')).toBeVisible();
  expect(readFileSync(file, 'utf8')).toBe(RECIPE);

  await app.press('main', 'Accept changes');
  await main.getByRole('textbox', { name: 'name' }).fill('Park');
  expect(readFileSync(file, 'utf8')).toMatch(/^# Kept for Fridays.*name: Kim.*Preview/s);
  expect(scheduled()).toBe(RECIPE);
  await app.press('main', 'Play');
  await app.answer('Allow operating');
  await expect(page.locator('#out')).toHaveText('Planned for Park');
});

test('in a terminal, the mend is shown as a difference and written on a yes @long', async ({ desktop, app, file }) => {
  await openChromium(desktop, PAGE, { accessibility: true });
  const command = `"${process.execPath}" "${CLI}" play "${file}" --set name=Lee`;
  const terminal = desktop.spawn('script', ['--quiet', '--return', '--command', command, '/dev/null']);
  let shown = '';
  terminal.stdout.on('data', (text) => (shown += text));
  for (const question of ['Hand the rest to a model?', 'Change the recipe so?']) {
    await app.answer('Allow viewing');
    await app.answer('Allow operating');
    await expect.poll(() => shown).toContain(question);
    expect(readFileSync(file, 'utf8')).toBe(RECIPE);
    terminal.stdin.write('y\n');
  }
  expect(shown).toMatch(/^-.*Show plan.*^\+.*Preview/ms);
  await expect.poll(() => readFileSync(file, 'utf8')).toContain('{ text: Name, role: field }, text: "{{name}}"');
});
