// The build of commit b8f68cd wrote this home folder, and printed the file beside it with `history show --json`.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, ELECTRON, ROOT } from '../test-support/app/app.ts';
import { expect, test } from '../test-support/app/fixtures.ts';

const OLD = join(ROOT, 'test-support/homes/0.1.0');
const jsonAt = (path) => JSON.parse(readFileSync(path, 'utf8'));
const SHOWN = jsonAt(`${OLD}-shown.json`);

test('a home folder of version 0.1.0 opens whole', async ({ desktop, person, cli }) => {
  cpSync(OLD, desktop.env.CHAPERONE_HOME, { recursive: true });
  const app = await App.start(desktop, person, { openMain: true });

  expect((await cli('history', '--json')).json.map(({ id }) => id)).toEqual(SHOWN.map(({ id }) => id));
  const pictures = {};
  for (const run of SHOWN) {
    expect((await cli('history', 'show', run.id, '--json')).json).toMatchObject(run);
    Object.assign(pictures, (await cli('history', 'export', run.id, '--json')).json.pictures);
  }
  const frames = join(OLD, 'history/frames');
  for (const file of readdirSync(frames)) expect(pictures[file].data).toBe(readFileSync(join(frames, file), 'base64'));
  expect((await cli('history', '--search', '계산기', '--json')).json).toHaveLength(1);

  // An approval is sealed to its folder, so in this copy it asks again.
  const [daily, weekly] = jsonAt(join(OLD, 'schedules.json')).schedules;
  const listed = ({ id, when, timezone, terms }, state) => ({ id, when, timezone, terms, state, next: { length: 3 } });
  expect((await cli('schedule', 'list', '--json')).json).toMatchObject([
    listed(daily, 'unsealed'),
    listed(weekly, 'proposed'),
  ]);

  const main = await app.window('main');
  expect(await main.evaluate(() => chaperone.request('recipes:list'))).toMatchObject([
    { steps: 6, inputs: { subject: { default: 'Hello from Chaperone' } } },
  ]);
  await app.press('main', 'History');
  await app.click(main.getByText('계산기로 12 + 30 계산하기'));
  await expect
    .poll(() =>
      main
        .locator('img')
        .first()
        .evaluate((image) => image.naturalWidth),
    )
    .toBe(333);

  const { version: _, ...settings } = jsonAt(join(OLD, 'settings.json'));
  const state = await main.evaluate(
    () =>
      new Promise((resolve) => {
        chaperone.onUpdate((update) => update.type === 'state' && resolve(update.state));
        void chaperone.request('ready');
      }),
  );
  expect(state.settings).toMatchObject(settings);
  expect(state.brokenSettings).toBeUndefined();
  await app.close();
});

test('a start with the clock years ahead deletes no run, and says so', async ({ desktop, person, cli }) => {
  const home = desktop.env.CHAPERONE_HOME;
  cpSync(OLD, home, { recursive: true });
  // The test may not set the system's clock, so it moves the runs back.
  const script = "new (require('node:sqlite').DatabaseSync)(process.argv[1]).exec(process.argv[2])";
  const sql = `UPDATE runs SET started = ${Date.now() - 1_000 * 86_400_000}`;
  execFileSync(ELECTRON, ['--no-warnings', '-e', script, join(home, 'history/history.db'), sql], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  const settings = { keepDays: 90 };
  let app = await App.start(desktop, person, { settings, openMain: true });
  await expect((await app.window('main')).getByText('1,000 days later')).toBeVisible();
  expect((await cli('history', '--json')).json).toHaveLength(SHOWN.length);
  await app.close();

  const clock = join(home, 'clock.json');
  writeFileSync(clock, JSON.stringify({ ...jsonAt(clock), doubtedForMs: 86_400_000 }));
  app = await App.start(desktop, person, { settings });
  await expect.poll(async () => (await cli('history', '--json')).json).toEqual([]);
  await app.close();
});
