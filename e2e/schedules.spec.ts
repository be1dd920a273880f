import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '../test-support/app/app.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { expect, test } from '../test-support/app/fixtures.ts';

const RECIPE = `name: Daily note
inputs: [note]
steps:
  - { action: focus, window: Mousepad }
  - { action: key, key: mod+a }
  - { action: type, text: '{{note}}' }
  - { action: key, key: mod+s }
`;

test('a schedule that the person approved runs with no prompt, also after a restart', async ({
  desktop,
  person,
  cli,
}) => {
  // Chromium uses the Secret Service only on a desktop that is known to have one.
  desktop.env.XDG_CURRENT_DESKTOP = 'GNOME';
  desktop.spawn('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets']).stdin.end('test');
  // A call before then would start a second daemon, or bring up a dialog that asks for a new keyring.
  await desktop.run('gdbus', 'wait', '--session', '--timeout', '30', 'org.freedesktop.secrets');
  await until('the login keyring', async () => {
    const service = ['--session', '--dest', 'org.freedesktop.secrets', '--object-path', '/org/freedesktop/secrets'];
    const alias = ['--method', 'org.freedesktop.Secret.Service.ReadAlias', 'default'];
    return (await desktop.run('gdbus', 'call', ...service, ...alias)).includes('login');
  });
  const editor = await openMousepad(desktop);
  const file = join(desktop.folder, 'note.yaml');
  writeFileSync(file, RECIPE);
  const runs = async () => (await cli('history', '--json')).json;

  let app = await App.start(desktop, person, { openMain: true });
  try {
    const { json: added } = await cli(
      'schedule',
      'add',
      '--recipe',
      file,
      '--set',
      'note=예약 메모',
      '--at',
      '*/3 * * * * *',
      '--apps',
      'Mousepad',
      '--json',
    );
    expect(added).toMatchObject({ state: 'proposed', next: { length: 3 } });
    await app.press('main', 'Schedules');
    await app.press('main', 'Review…');
    await app.button('main', 'Approve schedule');
    await expect(app.find('main').getByText('no keychain')).toHaveCount(0);
    expect(await runs()).toEqual([]);
    await app.press('main', 'Approve schedule');
    await app.find('main').getByText('View and operate · Mousepad').waitFor();
    await app.close();

    const restarted = Date.now();
    app = await App.start(desktop, person);
    const run = await until('a scheduled run', async () =>
      (await runs()).find(({ outcome, startedAt }) => outcome === 'done' && startedAt > restarted),
    );
    await cli('schedule', 'remove', added.id);
    // A later run may be saving at this moment.
    await expect.poll(editor.saved).toBe('예약 메모');
    const { timeline } = (await cli('history', 'show', run.id, '--json')).json;
    expect(timeline.map(({ type }) => type)).toEqual(['look', 'step', 'step', 'step', 'step']);
    expect((await cli('schedule', 'list', '--json')).json).toEqual([]);
  } finally {
    await app.close();
  }
});

test("a scheduled run's irreversible step waits for Confirm, and the person is notified", async ({
  desktop,
  app,
  cli,
}) => {
  const editor = await openMousepad(desktop);
  const file = join(desktop.folder, 'note.yaml');
  writeFileSync(file, RECIPE.replace('key: mod+s', 'key: mod+s, risk: overwrite'));
  const notified = await app.catchNotifications();
  await cli('schedule', 'add', '--recipe', file, '--set', 'note=Late', '--at', '*/3 * * * * *');
  await app.openMain();
  for (const button of ['Schedules', 'Review…', 'Approve schedule']) await app.press('main', button);

  await expect
    .poll(notified)
    .toContainEqual(expect.stringMatching(/^A scheduled run waits for your Confirm: .*Daily note/));
  expect(editor.saved()).toBe('');
  await app.answer('Confirm');
  await expect.poll(editor.saved).toBe('Late');
});

test('what a view-only schedule has read is shown in the app, and not by history show @long', async ({
  desktop,
  app,
  cli,
}) => {
  await openMousepad(desktop, { text: 'Balance 4,471' });
  const file = join(desktop.folder, 'read.yaml');
  const read = '{ action: read, window: Mousepad, at: { text: Balance, exact: false }, into: balance }';
  writeFileSync(file, `name: Check\nsteps: [${read}]`);
  const { json: added } = await cli('schedule', 'add', '--recipe', file, '--at', '*/5 * * * * *', '--json');
  const main = await app.openMain();
  await app.press('main', 'Schedules');
  await app.press('main', 'Review…');
  await app.click(main.getByRole('radio', { name: 'View only' }).locator('..'));
  await app.press('main', 'Approve schedule');
  const run = await until('a run', async () =>
    (await cli('history', '--json')).json.find(({ outcome }) => outcome === 'done'),
  );
  await cli('schedule', 'remove', added.id);
  for (const section of ['Recipes', 'History']) {
    await app.press('main', section);
    if (section === 'History') await app.click(main.getByRole('option').last());
    await expect(main.getByRole('definition').getByText('Balance 4,471').first()).toBeVisible();
  }
  for (const more of [[], ['--json']])
    expect((await cli('history', 'show', run.id, ...more)).stdout).toMatch(/^(?![^]*4,471)[^]*Check/);
});

test('a time is chosen in the language of the app, whatever that of the system @long', async ({
  desktop,
  person,
  cli,
}) => {
  const app = await App.start(desktop, person, { settings: { language: 'ko' } });
  try {
    const main = await app.openMain();
    await app.press('main', '예약');
    await app.press('main', '새 예약…');
    await main.locator('textarea').fill('새 메일 요약');
    await main.getByRole('combobox', { name: '시', exact: true }).selectOption({ label: '오후 3시' });
    await main.getByRole('combobox', { name: '분', exact: true }).selectOption({ label: '5분' });
    await app.press('main', '계속');
    await expect.poll(async () => (await cli('schedule', 'list', '--json')).stdout).toContain('5 15 * * *');
  } finally {
    await app.close();
  }
});
