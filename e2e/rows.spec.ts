// A recipe is played for the rows of a file, in a real browser, and judged at the server.
import { parse } from 'csv-parse/sync';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '../test-support/app/app.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { guestSite, guestsOf } from '../test-support/app/guests.ts';
import { openChromium } from '../test-support/desktop/apps.ts';

async function allow(app: App) {
  await app.answer('Allow viewing');
  await app.answer('Allow operating');
}

for (const [count, tag] of [
  [3, ''],
  [40, ' @long'],
] as const) {
  test(`${count} rows take three prompts, and their results open as text${tag}`, async ({ desktop, app, cli }) => {
    test.slow(count > 3);
    const guests = guestsOf(count);
    const site = await guestSite(desktop, guests);
    await openChromium(desktop, site.url, { accessibility: true });
    const out = join(desktop.folder, 'results.csv');
    const playing = cli('play', site.recipe, '--rows', site.rows, '--out', out, '--json');
    await allow(app);
    await app.button('prompt', 'Confirm all');
    expect(await app.find('prompt').getByRole('cell').allTextContents()).toEqual(guests.flat());
    expect(site.invited()).toEqual([]);
    await expect(app.find('live').getByText(`0 of ${count} rows`)).toBeVisible();
    await app.answer('Confirm all');
    const { code, json } = await playing;
    expect([code, json.block, json.rowCounts, site.invited()]).toEqual([0, undefined, { done: count }, guests]);
    expect(parse(readFileSync(out), { bom: true })).toEqual([
      ['NAME', 'Code', 'ticket', 'outcome', 'message'],
      ...guests.map(([name, number], at) => [name, `'${number}`, `Ticket =T${at + 1}`, 'done', '']),
    ]);
    for (const args of [['show', json.id], ['show', json.id, '--json'], ['--json']])
      expect((await cli('history', ...args)).stdout).toMatch(/^(?![^]*=T\d)[^]*Invite guests/);
    site.close();
  });
}

test('after a crash no row is done twice, and the yes is asked for again @long', async ({ desktop, person, cli }) => {
  const guests = guestsOf(5);
  const site = await guestSite(desktop, guests);
  await openChromium(desktop, site.url, { accessibility: true });
  const first = await App.start(desktop, person);
  site.hooks.onInvite = (count) => count === 2 && first.electron.process().kill('SIGKILL');
  const out = join(desktop.folder, 'results.csv');
  const outcomes = () => parse(readFileSync(out), { bom: true, columns: true }).map(({ outcome }) => outcome);
  const crashing = cli('play', site.recipe, '--rows', site.rows, '--out', out);
  await allow(first);
  await first.answer('Confirm all');
  const { code, stderr } = await crashing;
  expect([code, outcomes()]).toEqual([1, ['done', 'unsure', 'not-run', 'not-run', 'not-run']]);

  const app = await App.start(desktop, person);
  const resume = () =>
    cli('play', site.recipe, '--rows', site.rows, '--out', out, '--resume', /--resume (\S+)/.exec(stderr)[1]);
  const resuming = resume();
  await app.answer('Allow viewing');
  await app.button('prompt', 'Skip it');
  await expect(app.find('prompt').getByText(guests[1][0])).toBeVisible();
  await app.answer('Skip it');
  await app.answer('Allow operating');
  await app.button('prompt', 'Confirm all');
  expect(site.invited()).toHaveLength(2);
  await app.answer('Confirm all');
  expect([(await resuming).code, outcomes(), site.invited()]).toEqual([
    0,
    ['done', 'skipped', 'done', 'done', 'done'],
    guests,
  ]);
  expect(readFileSync(out, 'utf8')).toContain('Ticket =T1');

  // What was read goes to no caller that may not view.
  const refused = resume();
  await app.answer('Deny');
  expect(JSON.stringify(await refused)).not.toContain('Ticket');
  await app.close();
  site.close();
});

test('in the app, a changed value asks again, and the rest is played later @long', async ({ desktop, app }) => {
  const guests = guestsOf(4);
  const site = await guestSite(desktop, guests);
  const { page } = await openChromium(desktop, site.url, { accessibility: true });
  mkdirSync(join(app.home, 'recipes'), { recursive: true });
  writeFileSync(join(app.home, 'recipes/invite.yaml'), site.source);
  const addField = () =>
    document.forms[0].insertAdjacentHTML('afterbegin', '<label id=more>Fee <input name=fee value=900></label>');
  site.hooks.onInvite = (count) => count === 2 && page.evaluate(addField);
  const main = await app.openMain();
  await app.press('main', 'Recipes');
  const choose = async () => (await app.window('main')).locator('input[type=file]').setInputFiles(site.rows);
  const results = () => app.find('main').locator('output tbody td:first-of-type').allTextContents();
  await choose();
  await expect(main.getByText('4 rows')).toBeVisible();
  await app.press('main', 'Play all rows');
  await app.answer('Allow operating');
  await app.answer('Confirm all');
  await expect(app.find('prompt').getByText('900')).toBeVisible();
  await app.answer('Deny');
  await expect.poll(results).toEqual(['Done', 'Done', 'Stopped', 'Not played']);

  await page.evaluate('more.remove()');
  await choose();
  await app.press('main', 'Go on with the rest');
  await app.answer('Allow operating');
  await app.answer('Confirm all');
  await expect.poll(results).toEqual(['Done', 'Done', 'Done', 'Done']);
  expect(site.invited()).toEqual(guests);
  const filePath = join(desktop.folder, 'saved.csv');
  await app.inMain(({ dialog }, chosen) => void (dialog.showSaveDialog = async () => chosen), {
    canceled: false,
    filePath,
  });
  await app.press('main', 'Save results…');
  await expect
    .poll(() => (existsSync(filePath) ? readFileSync(filePath, 'utf8') : ''))
    .toContain('"Ticket =T4","done"');
  site.close();
});

test('in the background browser, Confirm all covers each row’s write @long', async ({ desktop, app, cli }) => {
  const guests = guestsOf(4);
  const site = await guestSite(desktop, guests, { button: 'Preview', method: 'PUT', inBackground: true });
  const playing = cli('play', site.recipe, '--rows', site.rows, '--json');
  await allow(app);
  await app.button('prompt', 'Confirm all');
  await expect(app.find('prompt').getByText(/^PUT /).first()).toBeVisible();
  await app.answer('Confirm all');
  expect([(await playing).json.rowCounts, site.invited()]).toEqual([{ done: 4 }, guests]);
  site.close();
});
