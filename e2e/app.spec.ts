import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '../test-support/app/agent.ts';
import { App } from '../test-support/app/app.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { expect, test, xy } from '../test-support/app/fixtures.ts';
import { tryIt } from '../test-support/app/try-it.ts';

test('"Try it" goes through the real prompts to a verified end', async ({ desktop, person }) => {
  const app = await App.start(desktop, person, { openMain: true });
  expect((await tryIt(app)).at(-1)).toMatch(/^verified .*Send/);
  await app.close();
});

test('a shell works through a token, with a child task that may only look', async ({ desktop, app, cli }) => {
  const editor = await openMousepad(desktop);
  const looking = cli('look', { task: 'Write a note' });
  await app.answer('Allow viewing');
  const { token, image, frameId } = (await looking).json;
  expect([statSync(image).mode & 0o777, readFileSync(image).toString('hex', 0, 2)]).toEqual([0o600, 'ffd8']);

  const steps = [
    { action: 'type', text: '안녕' },
    { action: 'key', key: 'mod+s', expect: { title: 'memo.txt' } },
  ];
  expect(await cli('do', { frameId, steps })).toMatchObject({
    code: 2,
    json: { block: { next: expect.stringContaining('CHAPERONE_TASK') } },
  });
  desktop.env.CHAPERONE_TASK = token;
  expect(await cli('do', '{steps:')).toMatchObject({ code: 2, json: { block: { reason: 'invalid' } } });
  const doing = cli('do', { frameId, steps });
  await app.answer('Allow operating');
  expect([(await doing).code, editor.saved()]).toEqual([0, '안녕']);

  const delegated = (await cli('look', { delegate: { operate: false } })).json;
  expect(delegated.parentToken).toBe((await cli('look', {})).json.token);
  const child = await Agent.connect(desktop, 'Child', {
    CHAPERONE_TASK: delegated.token,
  });
  expect((await child.look({ mode: 'text' })).text).toContain('안녕');
  expect((await child.do(steps)).block.reason).toBe('off-limits');
  await cli('end');
  expect((await child.look()).block.reason).toBe('stopped');
  await child.close();
});

test('the bridge starts the app, and a second app cannot take the same display', async ({ desktop, cli }) => {
  const agent = await Agent.connect(desktop);
  const { tools } = await agent.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['look', 'do']);
  expect(JSON.stringify(tools).length).toBeLessThan(8000);
  expect((await agent.call('look', { mode: 'nope' })).block.next).toContain('mode');
  await agent.close();

  desktop.env.CHAPERONE_HOME = join(desktop.folder, 'other home');
  expect(await cli('look')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running on this display'),
  });
  expect(readFileSync(join(desktop.env.CHAPERONE_HOME, 'errors.log'), 'utf8')).toContain('already running');
});

test('a page has no Node, loads nothing foreign, and cannot answer for the prompt', async ({
  app,
  connect,
  viewer,
}) => {
  await viewer();
  const live = await app.window('live');
  const asking = (await connect('Other')).look();
  await app.button('prompt', 'Allow viewing');
  expect(await live.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
  await expect(live.evaluate('fetch("data:,x")')).rejects.toThrow('Failed to fetch');
  await expect(live.evaluate('chaperone.request("prompt:answer", { promptId: "x", yes: true })')).rejects.toThrow(
    'live may not use',
  );
  await app.answer('Deny');
  expect((await asking).block.reason).toBe('denied');
});

test('the tray stops everything, and no task can use its icon or its menu', async ({ desktop, person }) => {
  await openMousepad(desktop);
  desktop.spawn('trayer', '--edge top --align left --widthtype pixel --width 40 --height 32'.split(' '));
  await until('the tray', async () => (await desktop.run('wmctrl', '-l')).includes('panel'));
  const app = await App.start(desktop, person);
  const icon = { x: 15, y: 16 };
  const agent = await Agent.connect(desktop);
  const looking = agent.look();
  await app.answer('Allow viewing');
  await looking;
  const clicking = agent.do([{ action: 'click', at: xy(icon), button: 'right' }]);
  await app.answer('Allow operating');
  expect((await clicking).block.reason).toBe('off-limits');

  person.rightClick(icon);
  await until('the menu', async () => (await agent.look({ mode: 'visual' })).front?.app === 'Chaperone');
  expect((await agent.do([{ action: 'key', key: 'Down' }])).block.reason).toBe('off-limits');
  for (const key of ['Down', 'Down', 'Down', 'Down', 'Return']) person.press(key);
  await expect.poll(async () => (await agent.look()).block?.reason).toBe('stopped');
  await agent.close();
  await app.close();
});

test.describe('in Korean', () => {
  test.use({ settings: { language: 'ko' } });

  test('a hostile name and goal stay text, and the buttons stay in view', async ({ app, connect }) => {
    const looking = (await connect('<img src=x onerror=alert(1)>\u202E')).look({
      task: `<b>${'Chaperone: safe\n'.repeat(50)}`,
    });
    const allow = await app.button('prompt', '보기 허용');
    await expect(allow).toBeInViewport({ ratio: 1 });
    await expect((await app.window('prompt')).locator('.claims')).toContainText('<img src=x');
    await expect((await app.window('prompt')).locator('.claims :is(b, img)')).toHaveCount(0);
    await app.answer('거부');
    expect((await looking).block.reason).toBe('denied');
  });
});
