import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Connection } from '../src-main/gateway/connection.ts';
import { Agent } from '../test-support/app/agent.ts';
import { App, ELECTRON, ROOT } from '../test-support/app/app.ts';
import { openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { end, until } from '../test-support/desktop/desktop.ts';
import { expect, test } from '../test-support/app/fixtures.ts';

const HOSTILE = '<img src=x onerror="document.title=1"></title><script>document.title=2</script>';
const GOAL = `서점 메모 쓰기 ${HOSTILE}\u001b[2J`;
const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

test('a recorded task is shown by the commands and the viewer, exported and deleted', async ({
  desktop,
  person,
  cli,
}) => {
  const app = await App.start(desktop, person);
  const main = await app.openMain();
  await app.press('main', 'History');
  await expect(main.getByText('is recorded here')).toBeVisible();

  const editor = await openMousepad(desktop);
  const agent = await Agent.connect(desktop, 'Memo writer');
  const look = agent.look({ task: GOAL });
  await app.answer('Allow viewing');
  const { picture } = await look;
  const steps = [
    { action: 'type', text: '달빛 책방 <b>bold</b>' },
    { action: 'key', key: 'mod+s', expect: { title: 'memo.txt' } },
  ];
  const doing = agent.do(steps, { intent: 'Type and save' });
  await app.answer('Allow operating');
  expect(await doing).toMatchObject({ status: 'ok' });
  await agent.do([{ action: 'key', key: 'ctrl+alt+escape' }]);

  const [{ id, ...running }] = (await cli('history', '--json')).json;
  expect(running).toMatchObject({ goal: GOAL, outcome: 'running', steps: 2 });
  // Otherwise a program with no View grant could watch the screen through another's task.
  expect(await cli('history', 'export', id)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('under way'),
  });
  await agent.close();
  await editor.close();
  const rows = main.getByRole('listbox').getByRole('option');
  await expect(rows).toContainText('Ended');

  const shown = await cli('history', 'show', id);
  expect(shown.stdout).toMatch(/^ended: 서점.*allowed viewing.*allowed operating.*Verified +Type “달빛 책방.*Blocked/s);
  expect(shown.stdout).not.toContain('\u001b');
  expect(shown.stdout).not.toContain('Mousepad');
  const exported = (await cli('history', 'export', id, '--json')).json;
  const first = exported.events.find(({ type }) => type === 'frame').frame.picture.file;
  expect(exported.pictures[first].data === picture.toString('base64')).toBe(true);

  // From here on, the keyboard alone.
  const search = main.getByRole('searchbox');
  await app.click(search);
  await app.focused('main');
  await expect(search).toBeFocused();
  await search.fill('없는말');
  await expect(main.getByText('No run matches.')).toBeVisible();
  await search.fill('책'.normalize('NFD'));
  await expect(rows).toContainText(HOSTILE);
  person.press('Down');
  person.press('Return');
  await expect(main.getByRole('listbox', { name: 'Timeline' })).toBeFocused();
  await expect(rows).toHaveText([
    /You allowed viewing/,
    /Look at/,
    /You allowed operating/,
    /Type “달빛 책방 <b>bold<\/b>”Verified/,
    /Press Ctrl\+SVerified/,
    /off limits.*Blocked/,
  ]);
  const details = main.getByRole('region', { name: 'Details' });
  await expect(details.getByTestId('frame')).toHaveCount(1);
  expect((await details.getByTestId('frame').getAttribute('src')).endsWith(picture.toString('base64'))).toBe(true);
  person.press('Right');
  await expect(details).toContainText('Type and save');
  await expect(details.getByTestId('frame')).toHaveCount(2);
  person.press('Shift_L', 'Tab');
  person.press('Right');
  await expect(main.getByText('Sent to “Memo writer”. Pictures: 2. Texts: 3.')).toBeVisible();
  await expect(details).toContainText('Chaperone’s own windows');
  await expect(details.locator('pre')).toContainText((await look).frameId);

  const path = join(desktop.folder, 'run.html');
  expect(await cli('history', 'export', id, '--output', path)).toMatchObject({ code: 0 });
  expect(statSync(path).mode & 0o777).toBe(0o600);

  await app.press('main', 'Delete…');
  await expect(main.getByRole('button', { name: 'Cancel' })).toBeFocused();
  person.press('Tab');
  person.press('Return');
  await expect(main.getByText('No run matches.')).toBeVisible();
  // A run leaves the list first, and its files go after.
  await expect.poll(() => readdirSync(join(app.home, 'history/frames'))).toEqual([]);
  expect(await cli('history', 'show', id)).toMatchObject({ code: 1, stderr: expect.stringContaining('no run') });
  await app.close();

  const { page } = await openChromium(desktop, pathToFileURL(path).href);
  await expect(page.getByRole('heading', { level: 1 })).toContainText(HOSTILE);
  await expect(page.locator('body')).toContainText('<b>bold</b>');
  await expect(page.locator('script')).toHaveCount(0);
  expect(await page.locator('img').evaluateAll((all) => all.map((image) => image.naturalWidth))).toEqual([1280, 1280]);
  await expect(page.locator('body')).toHaveCSS('max-width', '860px');
  const ranScript = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    return 'ran' in window;
  });
  expect(ranScript).toBe(false);
});

test('after kill -9 in mid-step, the run is interrupted and that step unknown', async ({ desktop, person, cli }) => {
  const app = await App.start(desktop, person);
  const editor = await openMousepad(desktop);
  const agent = await Agent.connect(desktop);
  const look = agent.look({ task: 'Be cut off' });
  await app.answer('Allow viewing');
  await look;
  const doing = agent.do([
    { action: 'key', key: 'end' },
    { action: 'key', key: 'a', expect: { title: 'never' }, timeoutMs: 60_000 },
    { action: 'key', key: 'b' },
  ]);
  await app.answer('Allow operating');
  await until('the key to arrive', async () =>
    (await desktop.run('xdotool', 'getwindowname', editor.id)).startsWith('*'),
  );
  const died = once(app.electron.process(), 'exit');
  process.kill(await app.inMain(() => process.pid), 'SIGKILL');
  await Promise.all([died, doing]);
  await agent.close();

  const again = await App.start(desktop, person);
  const [{ id, outcome }] = (await cli('history', '--json')).json;
  const { timeline } = (await cli('history', 'show', id, '--json')).json;
  expect(outcome).toBe('interrupted');
  expect(timeline.flatMap(({ state }) => state ?? [])).toEqual(['sent', 'unknown', 'not-run']);
  expect(await cli('history', 'delete', id)).toMatchObject({ code: 0 });
  expect((await cli('history', '--json')).json).toEqual([]);
  await again.close();
});

test('nothing is lost across 20 kills at random moments', { tag: '@long' }, async ({ desktop, person }) => {
  test.slow();
  const home = (desktop.env.CHAPERONE_HOME = join(desktop.folder, 'chaperone'));
  const witnessed = [];
  // A moment is counted in presses and replies first, so that a slow machine is killed in the same places.
  const moment = fc.noBias(fc.tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 0, max: 20 })));
  for (const [round, [notes, ms]] of fc.sample(moment, { seed: 7, numRuns: 20 }).entries()) {
    const witness = join(desktop.folder, `witness-${round}`);
    const args = [join(ROOT, 'test-support/history/record-until-killed.ts'), home, witness, `agent ${round}`];
    const child = desktop.spawn(ELECTRON, args, { ...AS_NODE, NODE_COMPILE_CACHE: join(desktop.folder, 'compiled') });
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    for (let seen = 0; seen < notes; seen++) await lines.next();
    await sleep(ms);
    await end(child);
    expect(child.signalCode).toBe('SIGKILL');
    witnessed.push(
      readFileSync(witness, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
  }

  // The simulated clock stands in 1970.
  const app = await App.start(desktop, person, { settings: { keepDays: 0 } });
  const connection = await Connection.open(home, { kind: 'shell', name: 'shell' });
  const files = new Set();
  for (const [{ run: id }, ...facts] of witnessed) {
    const { json } = await connection.ask('history:show', id);
    expect(json.outcome).toBe('interrupted');
    const presses = facts.filter(({ press }) => press).length;
    const states = json.timeline.filter(({ step }) => step && step.action !== 'wait').map(({ state }) => state);
    const count = (wanted) => states.filter((state) => state === wanted).length;
    expect(count('unknown')).toBeLessThanOrEqual(1);
    expect(presses).toBeGreaterThanOrEqual(count('sent'));
    expect(presses).toBeLessThanOrEqual(count('sent') + count('unknown'));

    const { events, pictures } = JSON.parse(
      readFileSync(await connection.ask('history:export', { id, format: 'json' }), 'utf8'),
    );
    for (const { frameId, picture } of facts.filter((fact) => fact.frameId)) {
      expect(events.some(({ result }) => result?.frameId === frameId)).toBe(true);
      const { file } = events.find(({ frame }) => frame?.id === frameId).frame.picture;
      expect(createHash('sha256').update(pictures[file].data).digest('hex')).toBe(picture);
      files.add(file);
    }
    await connection.ask('history:delete', id);
  }
  expect(files.size).toBeGreaterThan(0);
  expect(readdirSync(join(home, 'history/frames'))).toEqual([]);
  connection.close();
  await app.close();
});

test('the person is told of a history from a newer version', async ({ desktop, person, cli }) => {
  const folder = join(desktop.env.CHAPERONE_HOME, 'history');
  mkdirSync(folder, { recursive: true });
  const script = "new (require('node:sqlite').DatabaseSync)(process.argv[1]).exec('PRAGMA user_version = 99')";
  await once(desktop.spawn(ELECTRON, ['-e', script, join(folder, 'history.db')], AS_NODE), 'exit');

  const app = await App.start(desktop, person);
  await expect((await app.openMain()).getByRole('alert').first()).toContainText('newer Chaperone');
  expect(await cli('history')).toMatchObject({ code: 1, stderr: expect.stringContaining('newer Chaperone') });
  await app.close();
  expect(existsSync(join(folder, 'frames'))).toBe(false);
});
