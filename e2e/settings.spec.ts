import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '../test-support/app/agent.ts';
import { App } from '../test-support/app/app.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { setUpBrain } from '../test-support/brains/installed.ts';
import { messagesStandIn } from '../test-support/brains/messages-stand-in.ts';
import { report } from '../test-support/brains/stand-in.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';

const REFUSED = { status: 'blocked', block: { next: expect.stringContaining('settings file cannot be read whole') } };

test('broken settings let nothing be captured, across a restart, until the person’s click', async ({
  desktop,
  person,
  cli,
}) => {
  const file = join(desktop.env.CHAPERONE_HOME, 'settings.json');
  mkdirSync(desktop.env.CHAPERONE_HOME, { recursive: true });
  writeFileSync(file, '{“version”: 1, “privateApps”: [“Mousepad”]}');
  const recipe = join(desktop.folder, 'wait.yaml');
  writeFileSync(recipe, 'name: Wait\nsteps: [{ action: wait, ms: 0 }]');
  await (await App.start(desktop, person)).close();

  const app = await App.start(desktop, person, { openMain: true });
  const agent = await Agent.connect(desktop);
  expect(await agent.look()).toMatchObject(REFUSED);
  expect((await cli('look')).json).toMatchObject(REFUSED);
  expect((await cli('play', recipe, '--json')).stdout).toContain('settings file cannot be read whole');
  await app.press('main', 'Settings');
  const main = await app.window('main');
  await expect(main.getByRole('alert').first()).toContainText('Line 1 is not written as JSON');

  await main.getByPlaceholder('App name').fill('Mousepad');
  await main.getByPlaceholder('App name').press('Enter');
  await expect(main.getByRole('alert').first()).toContainText('password managers: Mousepad');
  expect(await agent.look()).toMatchObject(REFUSED);
  await app.press('main', 'Go on with the settings shown');
  await expect(main.getByText('cannot be read whole')).toHaveCount(0);
  expect(JSON.parse(readFileSync(file, 'utf8')).privateApps).toEqual(['Mousepad']);
  const looking = agent.look();
  await app.answer('Allow viewing');
  expect((await looking).status).toBe('ok');
  await agent.close();
  await app.close();
});

test('a faulty edit stops a task that has its grants, and a mended file lets it go on', async ({
  desktop,
  app,
  operator,
}) => {
  const editor = await openMousepad(desktop);
  const agent = await operator();
  expect((await agent.look({ mode: 'text' })).text).toContain('Search');
  const notified = await app.catchNotifications();
  const file = join(app.home, 'settings.json');
  writeFileSync(file, '{"version": 1, "privateapps": ["Mousepad"]}');
  expect(
    await agent.do([
      { action: 'type', text: 'x' },
      { action: 'key', key: 'mod+s' },
    ]),
  ).toMatchObject(REFUSED);
  const refused = await agent.look();
  expect([refused, refused.picture, editor.saved()]).toMatchObject([REFUSED, undefined, '']);
  expect(await notified()).toEqual([expect.stringContaining('no setting named “privateapps”')]);

  for (const mended of ['{"version": 1, "privateApps": ["Mousepad"]}', '{"version": 1}']) {
    writeFileSync(file, mended);
    const seen = await agent.look({ mode: 'text' });
    expect(JSON.stringify(seen)).not.toMatch(/Search|settings file/);
  }
});

test('the brain of an approved schedule gets no picture while the settings are broken', async ({
  desktop,
  person,
  cli,
}) => {
  const server = await messagesStandIn([{ calls: [['screenshot']] }, report('could-not', 'Refused')]);
  Object.assign(desktop.env, setUpBrain('anthropic', desktop.env.HOME, server.url));
  const app = await App.start(desktop, person, { settings: { brain: 'anthropic' }, openMain: true });
  try {
    writeFileSync(join(app.home, 'settings.json'), "{'version': 1}");
    await cli('schedule', 'add', 'Look', '--at', '*/3 * * * * *');
    await (await app.window('main')).getByText('cannot be read whole').first().waitFor();
    for (const name of ['Schedules', 'Review…', 'Approve schedule']) {
      // The notice about the settings takes up part of the window.
      await (await app.button('main', name)).scrollIntoViewIfNeeded();
      await app.press('main', name);
    }
    await expect.poll(() => JSON.stringify(server.requests)).toContain('settings file cannot be read whole');
    expect(JSON.stringify(server.requests)).not.toContain('"base64"');
  } finally {
    await app.close();
    server.close();
  }
});
