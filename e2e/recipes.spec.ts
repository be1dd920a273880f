import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setUpBrain } from '../test-support/brains/installed.ts';
import { messagesStandIn } from '../test-support/brains/messages-stand-in.ts';
import { report } from '../test-support/brains/stand-in.ts';
import { centreOf, openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { infoPage, SHOP, storePage } from '../test-support/app/shop.ts';

const click = (text, more = {}) => ({ action: 'click', at: { text }, ...more });

test(
  'the memo and shop tasks are recorded, shown, and replayed in moved windows with other inputs',
  { tag: '@long' },
  async ({ desktop, app, operator, cli }) => {
    test.slow();
    const editor = await openMousepad(desktop);
    const browser = await openChromium(desktop, infoPage(), { accessibility: true });
    const { page } = browser;
    const works = async (call) => expect((await call).block).toBeUndefined();
    const clickOn = async (locator) => ({ action: 'click', at: Object.values(await centreOf(locator)) });

    const memo = await operator({ task: '가게 정보 메모' });
    await works(memo.do([await clickOn(page.locator('summary'))]));
    await works(
      memo.do([
        { action: 'focus', window: editor.id },
        { action: 'type', text: `${SHOP.name}\n${SHOP.hours}` },
        { action: 'key', key: 'mod+s', expect: { title: 'memo.txt' } },
      ]),
    );
    await memo.close();

    await page.setContent(storePage());
    await desktop.run('xdotool', 'windowactivate', '--sync', browser.id);
    const shop = await operator({ task: 'Find black shoes' });
    await works(
      shop.do([
        await clickOn(page.locator('#query')),
        { action: 'type', text: '운동화\n', expect: { text: '검색 결과 2개' } },
      ]),
    );
    await works(shop.do([await clickOn(page.getByText('가벼운 운동화'))]));
    await works(shop.look({ until: { text: '필터' }, timeoutMs: 30_000 }));
    const apply = { ...click('적용하기'), expect: { text: '선택한 조건' } };
    await works(shop.do([click('필터'), click('색상'), click('블랙'), apply]));
    await shop.close();

    await expect
      .poll(async () => (await cli('history', '--json')).json.map(({ outcome }) => outcome))
      .toEqual(['ended', 'ended']);
    const [{ id: shopRun }] = (await cli('history', '--json')).json;
    const shopRecipe = (await cli('history', 'recipe', shopRun)).stdout;
    expect(shopRecipe).not.toMatch(/at: \[/);
    expect(shopRecipe).toContain('expect: { text: 선택한 조건 }');
    const file = join(desktop.folder, '신발 찾기.yaml');
    writeFileSync(file, `\uFEFF${shopRecipe.replaceAll('\n', '\r\n')}`);

    await desktop.run('wmctrl', '-ir', browser.id, '-e', '0,130,60,740,640');
    await desktop.run('wmctrl', '-ir', editor.id, '-e', '0,40,200,500,380');
    await page.setContent(storePage());
    await desktop.run('xdotool', 'windowactivate', '--sync', editor.id, 'key', 'ctrl+a');
    const played = cli('play', file, '--set', '상품_검색=구두', '--set', 'choice=가죽 구두', '--json');
    await app.answer('Allow viewing');
    await app.answer('Allow operating');
    expect(await played).toMatchObject({ code: 0, json: { outcome: 'done' } });
    expect(await page.evaluate('state')).toMatchObject({ product: '가죽 구두', filter: '블랙' });

    // The memo goes the other way: saved in the viewer, and played from the app.
    await page.setContent(infoPage({ shop: { ...SHOP, hours: '주말 09:30 - 18:00' } }));
    await app.openMain();
    await app.press('main', 'History');
    const main = await app.window('main');
    await expect(main.getByText('Find black shoes')).toHaveCount(2);
    await app.click(main.getByText('가게 정보 메모'));
    // Until then, the button is that of the run that was shown before.
    await main.getByRole('heading', { name: '가게 정보 메모' }).waitFor();
    await app.press('main', 'Save as recipe');
    await app.press('main', 'Play…');
    await main.getByRole('textbox').fill('별빛 서점\nname: {{x}} # 주말');
    await app.press('main', 'Play');
    await app.answer('Allow operating');
    // The new text takes the place of all that the file had.
    await app.answer('Confirm');
    await expect(main.getByText('Every step of the recipe was carried out.')).toBeVisible({ timeout: 60_000 });
    await expect.poll(editor.saved).toBe('별빛 서점\nname: {{x}} # 주말');
    await expect(page.getByText('주말 09:30')).toBeVisible();
  },
);

/** The brain's server is a scripted stand-in. */
const withBrain = test.extend({
  settings: { brain: 'anthropic' },
  async server({ settings: _chosen }, use) {
    const server = await messagesStandIn([report('done')]);
    await use(server);
    server.close();
  },
  async desktop({ desktop, server }, use) {
    Object.assign(desktop.env, setUpBrain('anthropic', desktop.env.HOME, server.url));
    await use(desktop);
  },
});

withBrain('a failed expectation says where, and the rest goes to a brain', async ({ desktop, app, cli, server }) => {
  const editor = await openMousepad(desktop);
  const file = join(desktop.folder, 'note.yaml');
  const write = (last) =>
    writeFileSync(
      file,
      `name: Note\nsteps:\n  - { action: focus, window: Mousepad }\n  - { action: type, text: one, expect: { title: Never }, timeoutMs: 200 }\n  - ${last}\n`,
    );
  write('{ action: key, key: mod+nothing }');
  expect(await cli('play', file)).toMatchObject({ code: 2, stderr: expect.stringContaining('line 5') });

  write('{ action: key, key: mod+s }');
  const played = cli('play', file);
  await app.answer('Allow viewing');
  await app.answer('Allow operating');
  expect(await played).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/step 2 of 3 .*line 4.*"Never"/),
    stderr: expect.stringContaining('hand the rest to a model'),
  });
  expect(editor.saved()).toBe('');
  expect((await cli('history', '--json')).json).toMatchObject([{ goal: 'Note', outcome: 'could-not' }]);
  await app.openMain();
  await app.press('main', 'Recipes');
  await app.press('main', 'Hand the rest to a model');
  await expect
    .poll(() => server.requests[0]?.body.messages[0].content)
    .toMatch(/stopped at step 2.*done.*Mousepad.*remain.*mod\+s/s);
});
