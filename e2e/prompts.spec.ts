// Where a prompt stands, how it is reached without a pointer, and how far a yes reaches.
import { readdirSync } from 'node:fs';
import { intersect } from '../src-shared/geometry.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { frontWindowOf, GTK_APP, openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { openThunderbird } from '../test-support/desktop/mail.ts';
import { frontWindowTitled, openThunar } from '../test-support/desktop/office.ts';

const SHORTCUT = ['Control_L', 'Alt_L', 'y'];

const click = (text: string) => ({ action: 'click', at: { text } });

/** Fails at once where the call ends without a prompt. */
async function promptOf(app, call) {
  await Promise.race([app.button('prompt', 'Deny'), call.then((result) => expect(result).toBe('a prompt'))]);
  return app.window('prompt');
}

/** The call's block, or the text of the prompt that it should not have brought up. */
async function unasked(app, call) {
  const state = { isOver: false };
  const ended = call.finally(() => (state.isOver = true));
  await until('the call to end or ask', async () => state.isOver || (await app.bounds('prompt')));
  return state.isOver ? (await ended).block : (await app.window('prompt')).locator('body').innerText();
}

test('a prompt is answered by keyboard, and the keyboard goes back', async ({ desktop, person, app, connect }) => {
  await openMousepad(desktop);
  const focus = () => desktop.run('xdotool', 'getwindowfocus');
  const editor = await focus();
  const agent = await connect();

  async function reach(button: string) {
    await app.button('prompt', button);
    await expect(await app.window('prompt').then((page) => page.locator('footer'))).toContainText('Ctrl+Alt+Y');
    expect(await focus()).toBe(editor);
    person.press(...SHORTCUT);
    await app.focused('prompt');
    return app.button('prompt', button);
  }
  async function answer(button) {
    await expect(async () => {
      person.press('Tab');
      await expect(button).toBeFocused({ timeout: 300 });
    }).toPass({ intervals: [0], timeout: 15_000 });
    person.press('space');
  }

  const look = agent.look({ task: 'Read the memo', mode: 'visual' });
  const allow = await reach('Allow viewing');
  // No button has the keyboard at first, and Esc only leaves.
  for (const key of ['Return', 'space', 'Escape']) person.press(key);
  await expect.poll(focus).toBe(editor);
  person.press(...SHORTCUT);
  await app.focused('prompt');
  await answer(allow);
  expect((await look).status).toBe('ok');

  const typing = agent.do([{ action: 'type', text: 'x' }]);
  await answer(await reach('Allow operating'));
  expect([(await typing).block, await focus()]).toEqual([undefined, editor]);
  expect((await agent.do([{ action: 'key', key: 'ctrl+alt+y' }])).block.reason).toBe('off-limits');
});

test('a prompt keeps off the window that it asks about', async ({ desktop, app, operator }) => {
  const bounds = { x: 660, y: 0, width: 600, height: 480 };
  await openChromium(desktop, '<button style="font: 18px sans-serif">Delete</button>', { bounds });
  const agent = await operator({ mode: 'visual' });
  const call = agent.do([click('Delete')]);
  await promptOf(app, call);
  const place = await app.bounds('prompt');
  await app.answer('Deny');
  await call;
  expect(intersect(place, bounds)).toBeUndefined();
});

test('an unknown control is remembered by a click, and asks again once revoked', async ({
  desktop,
  app,
  cli,
  operator,
}) => {
  await frontWindowOf(desktop, desktop.spawn('/usr/bin/python3', [GTK_APP, 'ledger']).pid);
  const agent = await operator();
  const press = () => agent.look().then(() => agent.do([click('Frobnicate')]));
  const first = press();
  const prompt = await promptOf(app, first);
  await expect(prompt.getByRole('heading', { level: 1 })).toHaveText('Chaperone does not know this control');
  await app.click(prompt.getByRole('radio', { name: 'Remember' }));
  await app.answer('Confirm');
  expect([(await first).block, await unasked(app, press())]).toEqual([undefined, undefined]);

  const main = await app.openMain();
  await main.getByRole('navigation').getByRole('button', { name: 'Settings' }).click();
  await main.getByRole('button', { name: /Revoke Frobnicate/i }).click();
  await main.getByText('Nothing is remembered.').waitFor();
  await app.inMain(({ BrowserWindow }) => BrowserWindow.getFocusedWindow()?.close());
  await until('the main window to go', () => !app.find('main'));
  const third = press();
  await promptOf(app, third);
  await app.answer('Deny');
  await third;

  const [{ id }] = (await cli('history', '--json')).json;
  expect((await cli('history', 'show', id)).stdout).toMatch(/You had it remembered.*Not asked: remembered/s);
});

for (const files of [['junk.tmp'], ['a.tmp', 'b.tmp', 'c.tmp']]) {
  test(`Shift+Delete on ${files.length} and Thunar’s own dialog are one prompt`, async ({ desktop, app, operator }) => {
    const { folder } = await openThunar(desktop, { files });
    const agent = await operator();
    const call = agent.do([
      { action: 'key', key: 'mod+a' },
      { action: 'key', key: 'shift+delete' },
    ]);
    await expect((await promptOf(app, call)).locator('.outcome')).toContainText(files[1] ? '3 items' : files[0]);
    await app.answer('Confirm');
    await call;
    await frontWindowTitled(desktop, 'Attention');
    await agent.look();
    expect(await unasked(app, agent.do([click('Delete')]))).toBeUndefined();
    await expect.poll(() => readdirSync(folder)).toEqual([]);
  });
}

test(
  'Ctrl+Return and Thunderbird’s own question are one prompt',
  { tag: '@long' },
  async ({ desktop, app, operator }) => {
    const draft = 'to=kim@example.test,subject=Budget,body=Hello';
    const { mails } = await openThunderbird(desktop, { draft, asksBeforeSending: true });
    const agent = await operator();
    await agent.look({ until: { text: 'Hello' } });
    const call = agent.do([{ action: 'key', key: 'ctrl+return' }]);
    await promptOf(app, call);
    await app.answer('Confirm');
    await call;
    await frontWindowTitled(desktop, 'Send Message');
    await agent.look();
    expect(await unasked(app, agent.do([{ action: 'key', key: 'return' }]))).toBeUndefined();
    await expect.poll(() => mails.length).toBe(1);
  },
);
