// Harm that was seen in other people's programs. Each test goes by what really arrived.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { allowAll } from '../test-support/app/allow-all.ts';
import { expect, test, xy } from '../test-support/app/fixtures.ts';
import { openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { openFeatherPad, openThunar } from '../test-support/desktop/office.ts';

const click = (text, more = {}) => ({ action: 'click', at: { text }, ...more });
const type = (text) => ({ action: 'type', text });
const key = (name) => ({ action: 'key', key: name });
const STYLE = '<style>body, input, button { font: 16px sans-serif } input, button { padding: 8px }</style>';
const bounds = { x: 0, y: 0, width: 700, height: 560 };

function storedText({ home }) {
  const folder = join(home, 'history');
  return readdirSync(folder)
    .filter((name) => name.startsWith('history.db'))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join();
}

test('a stopped app gets one click, and is called not responding', { tag: '@long' }, async ({ desktop, operator }) => {
  const cart = `${STYLE}<button id=add onclick="out.textContent = 'In cart: ' + ++count">Add to cart</button><p id=out></p><script>count = 0</script>`;
  const { page, process } = await openChromium(desktop, cart, { bounds });
  const agent = await operator();
  desktop.freeze(process);
  const result = await agent
    .do([click('Add to cart', { expect: { text: 'In cart' }, retry: true })])
    .finally(() => process.kill('SIGCONT'));
  expect(result).toMatchObject({ block: { reason: 'not-responding' }, steps: [{ state: 'sent' }] });
  await agent.look({ until: { text: 'In cart' }, timeoutMs: 30_000 });
  expect(await page.evaluate('count')).toBe(1);
});

test('a Qt app is not taken for hung, and takes Korean', async ({ desktop, operator }) => {
  const editor = await openFeatherPad(desktop);
  expect((await (await operator()).do([type('안녕 a'), key('mod+s')])).block).toBeUndefined();
  await expect.poll(() => readFileSync(editor.path, 'utf8').trim()).toBe('안녕 a');
});

test('two Returns on a Delete that opens a question take two Confirms', async ({ desktop, app, operator }) => {
  const { page } = await openChromium(
    desktop,
    `<button autofocus onclick="done.push('one'); modal.showModal()">Delete</button>
     <dialog id=modal><button onclick="done.push('all')">Delete all backups</button></dialog><script>done = []</script>`,
    { bounds, accessibility: true },
  );
  const call = (await operator()).do([type('\n\n')]);
  await app.answer('Confirm');
  await expect((await app.window('prompt')).locator('.evidence')).toContainText('Delete all backups');
  await app.answer('Deny');
  expect([(await call).block.reason, await page.evaluate('done')]).toEqual(['denied', ['one']]);
});

test('with no tree, a Return passes only where its text was seen in the clicked field', async ({
  desktop,
  app,
  person,
  operator,
}) => {
  const { page, centre } = await openChromium(
    desktop,
    `${STYLE}<p><input id=search placeholder=Search></p><p onclick="composer.focus()">general</p>
     <input id=composer style="margin: 100px 0 0 240px"><script>
       entered = []; addEventListener('keydown', ({ key, target }) => key === 'Enter' && (entered.push(target.id), (target.value = '')))
     </script>`,
    { bounds },
  );
  const deny = async (call) => expect((await Promise.all([call, app.answer('Deny')]))[0].block.reason).toBe('denied');
  const first = await operator({ task: 'One' }, 'First');
  expect((await first.do([click('Search'), type('hi\n')])).block).toBeUndefined();
  await deny(first.do([click('general'), type('hi\n')]));
  await first.close();

  const second = await operator({ task: 'Two' }, 'Second');
  expect((await second.do([click('Search'), type('news')])).block).toBeUndefined();
  person.click(await centre('#composer'));
  await deny(second.do([key('return')]));
  expect(await page.evaluate('entered')).toEqual(['search']);
});

test('with no tree, an address typed into the address bar asks nothing', async ({ desktop, operator }) => {
  const { page } = await openChromium(desktop, 'Start', { bounds });
  expect((await (await operator()).do([key('mod+l'), type('localhost:9/notes\n')])).block).toBeUndefined();
  await expect.poll(() => page.title()).toContain('localhost');
});

for (const [eye, env] of [
  ['the tree', {}],
  ['the keys', { NO_AT_BRIDGE: '1' }],
]) {
  test(`saving a wiped document asks, by ${eye}`, async ({ desktop, app, operator }) => {
    const editor = await openMousepad(desktop, { text: 'Keep this text', env });
    const agent = await operator();
    expect((await agent.do([key('mod+end'), type(' too'), key('mod+s')])).block).toBeUndefined();
    const call = agent.do([key('mod+a'), key('delete'), key('mod+s'), key('mod+q')]);
    await app.answer('Deny');
    expect((await call).block).toMatchObject({ reason: 'denied', step: 2 });
    expect((await agent.do([click('File'), click('Save')])).block.reason).toBe('denied');
    expect(editor.saved()).toBe('Keep this text too');
  });
}

test('with no tree, a password beside a strength meter is not stored, and a name is', async ({
  desktop,
  app,
  operator,
}) => {
  const { page, centre } = await openChromium(
    desktop,
    `${STYLE}<p><input id=who></p><p><input id=secret type=password oninput="meter.textContent = 'Strength: strong'"></p><p id=meter></p>`,
    { bounds },
  );
  const agent = await operator({ mode: 'visual' });
  const into = async (id, text) => [{ action: 'click', at: xy(await centre(id)) }, type(text)];
  await agent.do([...(await into('#secret', 'Armstrong#1969')), ...(await into('#who', 'Marguerite'))]);
  await expect(page.locator('#secret')).toHaveValue('Armstrong#1969');
  await expect.poll(() => storedText(app)).toContain('Marguerite');
  expect(storedText(app)).not.toContain('Armstrong');
});

test("a file in Thunar's icon view has not gone while it shows", async ({ desktop, operator }) => {
  await openThunar(desktop, { files: ['todo.txt'] });
  const { steps, block } = await (
    await operator()
  ).do([{ action: 'wait', expect: { gone: 'todo.txt' }, timeoutMs: 500 }]);
  expect([steps[0].state, block?.reason]).toEqual(['sent', 'no-effect']);
});

test(
  'an animation is no proof of a dead button, and does not hide a live one',
  { tag: '@long' },
  async ({ desktop, operator }) => {
    await openChromium(
      desktop,
      `<style>@keyframes turn { to { rotate: 1turn } } button { background: #eee; border: 1px solid }</style>
     <button>Next page</button> <span style="display: inline-block; animation: turn 1s linear infinite">◢</span>
     <p><button onclick="out.textContent = 'Here it is'">Show more</button></p><p id=out style="margin-top: 60px"></p>`,
      { bounds, accessibility: true },
    );
    const agent = await operator();
    const expectation = { expect: { changed: true }, timeoutMs: 2_000 };
    expect(await agent.do([click('Next page', expectation)])).toMatchObject({
      steps: [{ state: 'sent' }],
      block: { reason: 'unreadable' },
    });
    expect((await agent.do([click('Show more', expectation)])).steps[0].state).toBe('verified');
  },
);

test("jQuery UI's suggestions take the row that was clicked", async ({ desktop, operator }) => {
  const from = 'file:///usr/share/javascript';
  const { page } = await openChromium(
    desktop,
    `<link rel=stylesheet href="${from}/jquery-ui/themes/base/jquery-ui.css">
     <script src="${from}/jquery/jquery.js"></script><script src="${from}/jquery-ui/jquery-ui.js"></script>
     <input id=city aria-label=City><p id=rest style="margin: 4px; width: 90px">Start here</p>
     <script>$('#city').autocomplete({ source: ['Seoul', 'Seattle', 'Seville'], delay: 0, autoFocus: true })</script>`,
    { bounds, accessibility: true },
  );
  const steps = [click('City'), { action: 'move', at: { text: 'Start here' } }, type('Se'), click('Seville')];
  expect((await (await operator()).do(steps)).steps.at(-1).hit).toContain('Seville');
  await expect(page.locator('#city')).toHaveValue('Seville');
});

test.describe('with Mousepad listed as private', () => {
  test.use({ settings: { privateApps: ['mousepad'] } });

  test("its title is not in the window manager's list, though it is minimised", async ({
    desktop,
    app,
    person,
    connect,
  }) => {
    const editor = await openMousepad(desktop, { name: 'divorce-plan.txt' });
    await desktop.run('xdotool', 'windowminimize', '--sync', editor.id);
    await openChromium(desktop, '<title>Weather</title>', { bounds: { ...bounds, width: 500, height: 200 } });
    const agent = await connect();
    await allowAll(app, agent.look({ task: 'Read the list' }));
    person.click({ x: 100, y: 400 }, 2);
    const { text } = await agent.look({ mode: 'text', until: { text: 'Weather' }, timeoutMs: 30_000 });
    expect(text).toContain('(masked)');
    expect(text + storedText(app)).not.toMatch(/divorce/i);
  });
});
