import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../test-support/browser/site.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { storePage } from '../test-support/app/shop.ts';

const click = (text, more = {}) => ({ action: 'click', at: { text }, ...more });
const REPORT = `<script>apply.addEventListener('click', () => fetch('/analytics', { method: 'POST', body: JSON.stringify(state) }))</script>`;

test('the shop task passes while the person and another task use the desktop, replays as a recipe, and the browser dies with the app', async ({
  desktop,
  person,
  app,
  cli,
  connect,
  operator,
}, info) => {
  const site = await serve({ '/': storePage() + REPORT });
  const editor = await openMousepad(desktop);
  const writer = await operator({}, 'Writer');
  const shopper = await connect('Shopper');

  const look = shopper.look({ task: 'Find black trainers', on: 'browser', sites: [site.host] });
  const prompt = (await app.window('prompt')).locator('body');
  await expect(prompt).toContainText('wants to see a background browser');
  await expect(prompt).toContainText(site.host);
  await app.answer('Allow viewing');
  expect(await look).toMatchObject({ status: 'ok', size: [1280, 800] });
  const search = shopper.do([
    { action: 'open', url: site.url },
    { action: 'click', at: { selector: '#query' } },
    { action: 'type', text: '운동화\n', expect: { text: '검색 결과' } },
  ]);
  await app.button('prompt', 'Allow operating');
  await expect((await app.window('prompt')).locator('body')).toContainText('Your mouse and keyboard stay yours');
  await desktop.screenshot(info.outputPath('operate.png'));
  await app.answer('Allow operating');

  // The person's hand never rests during the search.
  const searching = { isOver: false };
  const hand = (async () => {
    while (!searching.isOver) await person.fidget(100);
  })();
  const found = await search;
  searching.isOver = true;
  await hand;
  expect(found.block).toBeUndefined();
  await writer.look();

  const [applied, written] = await Promise.all([
    shopper.do([
      click('가벼운 운동화'),
      click('필터'),
      click('색상'),
      click('블랙'),
      click('적용하기', { expect: { text: '선택한 조건' } }),
    ]),
    writer.do([
      { action: 'type', text: 'A memo' },
      { action: 'key', key: 'mod+s', expect: { title: 'memo.txt' } },
    ]),
  ]);
  expect([applied.block, written.block]).toEqual([undefined, undefined]);
  const states = () => site.requests.flatMap(({ path, body }) => (path === '/analytics' ? [JSON.parse(body)] : []));
  await expect.poll(states).toMatchObject([{ product: '가벼운 운동화', filter: '블랙' }]);
  await expect.poll(editor.saved).toBe('A memo');

  await shopper.close();
  const run = async () => (await cli('history', '--json')).json.find(({ goal }) => goal === 'Find black trainers');
  await expect.poll(run).toMatchObject({ outcome: 'ended' });
  const { stdout: recipe } = await cli('history', 'recipe', (await run()).id);
  expect(recipe).toContain('selector: "#query"');
  const file = join(desktop.folder, 'shoes.yaml');
  // The wait keeps this browser open for the kill.
  writeFileSync(file, `${recipe}  - { action: wait, ms: 30000 }\n`);
  const playing = cli('play', file, '--set', 'choice=산책용 운동화');
  await app.answer('Allow viewing');
  await app.answer('Allow operating');
  await expect.poll(() => states()[1], { timeout: 60_000 }).toMatchObject({ product: '산책용 운동화', filter: '블랙' });

  const browsers = () =>
    execFileSync('ps', ['-eww', '-o', 'args'], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(`${app.home}/browser`));
  expect(browsers().join()).toContain('--remote-debugging-pipe');
  expect(browsers().join()).not.toContain('--remote-debugging-port');
  app.electron.process().kill('SIGKILL');
  await expect.poll(browsers, { timeout: 20_000 }).toEqual([]);
  await playing;
  site.close();
});
