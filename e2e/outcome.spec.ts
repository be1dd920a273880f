// What a prompt shows of a step's outcome, and what really arrives, in programs that we did not write.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test, xy } from '../test-support/app/fixtures.ts';
import { frontWindowOf, openChromium, painted } from '../test-support/desktop/apps.ts';
import { openThunderbird } from '../test-support/desktop/mail.ts';
import { frontWindowTitled, openThunar } from '../test-support/desktop/office.ts';

const FORM = `<form method=post enctype=multipart/form-data>
  <button id=go>Send</button> <label>Name <input name=who value=Kim></label>
  <label>Key <input type=password name=key value=s3cret></label>
  <label>Size <select name=size><option>Small<option selected>Medium</select></label>
  <label><input type=checkbox name=gift checked>Wrap it</label><label><input type=checkbox name=news>Newsletter</label>
  <p style="margin-top: 2000px"><label>Plan <input type=file name=plan></label>
  <fieldset><legend>Speed</legend><label><input type=radio name=speed value=slow>Slow</label>
  <label><input type=radio name=speed value=fast checked>Express</label></fieldset></form>`;

const key = (name) => ({ action: 'key', key: name });
const click = (words, more = {}) => ({ action: 'click', at: { text: words }, ...more });

/** Answers the prompt that a call must bring, and gives what it showed with the call's result. */
async function answered(app, call, answer: string, meanwhile = async () => {}) {
  await Promise.race([app.button('prompt', 'Deny'), call.then((result) => expect(result).toBe('a prompt'))]);
  const shown = await (await app.window('prompt')).locator('.evidence').innerText();
  await meanwhile();
  await app.answer(answer);
  return { shown, ...(await call) };
}

function expectAll(whole: string, parts: string[]) {
  for (const part of parts) expect(whole).toContain(part);
}

function planIn({ folder }) {
  writeFileSync(join(folder, 'plan.txt'), 'x');
  return join(folder, 'plan.txt');
}

function draftIn(desktop) {
  return `to='kim@example.test,lee@example.test',bcc=boss@example.test,subject=Budget,body=Attached,attachment=${planIn(desktop)}`;
}

test(
  "Thunderbird's Send shows the whole mail, and its Delete names the messages",
  { tag: '@long' },
  async ({ desktop, app, operator }) => {
    const { mails } = await openThunderbird(desktop, { draft: draftIn(desktop), inbox: ['Lunch', 'Invoice'] });
    const agent = await operator();
    const mail = ['kim@example.test', 'lee@example.test', 'boss@example.test', 'Budget', 'Attached', 'plan.txt'];
    await agent.look({ until: { text: 'Attached' } });
    const sent = await answered(app, agent.do([key('ctrl+return')]), 'Confirm');
    expectAll(sent.shown, mail);
    expect(sent.shown).not.toMatch(/Spelling|Paragraph/);
    await expect.poll(() => mails.length).toBe(1);
    expectAll(mails[0], mail);

    await frontWindowTitled(desktop, 'Mozilla Thunderbird');
    await agent.look();
    await agent.do([
      { action: 'click', at: { text: 'me on', nth: 1 } },
      key('right'),
      click('Inbox'),
      click('Lunch'),
      key('ctrl+a'),
    ]);
    const kept = await answered(app, agent.do([key('delete')]), 'Deny');
    expectAll(kept.shown, ['Lunch', 'Invoice']);
    expect((await agent.do([click('Delete')])).block.reason).toBe('denied');
  },
);

test('with pixels alone, nothing passes for the mail', { tag: '@long' }, async ({ desktop, app, operator }) => {
  const { mails } = await openThunderbird(desktop, { draft: draftIn(desktop), tree: false });
  const agent = await operator();
  await agent.look({ until: { text: 'Attached' }, timeoutMs: 30_000 });
  const { shown } = await answered(app, agent.do([click('Send')]), 'Confirm');
  expect(shown).not.toMatch(/Edit|Options/);
  expect(shown).toContain('could not read what would be sent');
  await expect.poll(() => mails.length).toBe(1);
});

test("Thunar's Delete names the selected files, or counts them", async ({ desktop, app, operator }) => {
  const { folder } = await openThunar(desktop, { files: ['a.txt', 'b.txt', 'c.txt', 'd.txt', 'e.txt'] });
  const agent = await operator();
  const remove = async (...keys) => {
    const left = readdirSync(folder).length;
    await agent.look();
    expect((await agent.do(keys.map(key))).block).toBeUndefined();
    const { shown } = await answered(app, agent.do([key('shift+delete')]), 'Confirm');
    await frontWindowTitled(desktop, 'Attention');
    await desktop.run('xdotool', 'key', 'Return');
    await expect.poll(() => readdirSync(folder).length).toBeLessThan(left);
    await frontWindowTitled(desktop, 'Thunar');
    // That Return was the person's, so the task waits for their hands and is told of it before it goes on.
    await agent.do([{ action: 'wait', ms: 0 }]);
    return shown;
  };
  expect(await remove('home')).toContain('a.txt');
  const listed = await remove('ctrl+2', 'home', 'shift+down');
  expect(listed).toMatch(/^2 items\s+b\.txt.*\s+c\.txt/);
  expect(readdirSync(folder)).toEqual(['d.txt', 'e.txt']);
  await agent.look();
  const menu = agent.do([key('ctrl+1'), key('ctrl+a'), click('Edit'), click('Delete')]);
  expect((await answered(app, menu, 'Deny')).shown).toMatch(/^2 items/);
});

for (const source of ['tree', 'page']) {
  test.describe(() => {
    test.use({ settings: { readBrowserTabs: source === 'page' } });
    test(`a form shows every value by the ${source}, and a change voids the yes`, async ({
      desktop,
      app,
      operator,
    }) => {
      const posts = [];
      const server = createServer(async (request, response) => {
        if (request.method === 'POST') posts.push(await text(request));
        response.setHeader('content-type', 'text/html').end(FORM);
      });
      await once(server.listen(0, '127.0.0.1').unref(), 'listening');
      const address = `http://127.0.0.1:${server.address().port}/`;
      const { page, centre } = await openChromium(desktop, address, { accessibility: source === 'tree' });
      await page.setInputFiles('[type=file]', planIn(desktop));
      // Chromium tells its tree of a chosen file once the focus comes back from the chooser.
      await page.locator('[type=file]').evaluate((input) => input.focus({ preventScroll: true }));
      const agent = await operator();
      expect((await agent.look({ mode: 'text' })).source).toBe(source);
      await agent.look();
      const send = [{ action: 'click', at: xy(await centre('#go')) }];
      const slow = () =>
        page.evaluate('document.querySelector("[value=slow]").checked = true').then(() => painted(page));
      const first = await answered(app, agent.do(send), 'Confirm', slow);
      expectAll(first.shown, ['Kim', 'Key', 'Medium', 'Wrap it', 'plan.txt', 'Express']);
      expect(first.shown).not.toMatch(/s3cret|Newsletter|Small|Slow/);
      expect([first.block?.reason, posts]).toEqual(['target-moved', []]);
      expect((await answered(app, agent.do(send), 'Confirm')).shown).toContain('Slow');
      await expect.poll(() => posts.length).toBe(1);
      expectAll(posts[0], ['Kim', 'Medium', 'gift', 'plan.txt', 'slow']);
    });
  });
}

test('a paste into a terminal shows what it brings, to the person alone', async ({ desktop, app, operator }) => {
  const copy = (selection, content, ...more) =>
    once(desktop.spawn('sh', ['-c', `printf %s "$0" | xclip -selection ${selection} "$@"`, content, ...more]), 'exit');
  const terminal = desktop.spawn('lxterminal', ['--no-remote', `--working-directory=${desktop.folder}`], {
    SHELL: '/bin/sh',
    PS1: 'ready$ ',
  });
  await frontWindowOf(desktop, terminal.pid);
  const agent = await operator();
  await agent.look({ until: { text: 'ready$' }, timeoutMs: 30_000 });
  const paste = () => agent.do([key('ctrl+shift+v')]);

  await copy('clipboard', 'hunter2', '-t', 'x-kde-passwordManagerHint');
  const swapped = await answered(app, paste(), 'Confirm', () => copy('clipboard', 'touch copied\n'));
  expect([swapped.shown.includes('•••'), swapped.block?.reason]).toEqual([true, 'target-moved']);
  expect((await answered(app, paste(), 'Confirm')).shown).toContain('touch copied');
  await expect.poll(() => existsSync(join(desktop.folder, 'copied'))).toBe(true);

  await copy('primary', 'touch unspoken\n');
  await agent.look();
  const { shown, ...result } = await answered(app, agent.do([click('touch copied', { button: 'middle' })]), 'Deny');
  expect(shown).toContain('touch unspoken');
  expect((await agent.do([key('shift+insert')])).block.reason).toBe('denied');
  await copy('clipboard', 'touch unspoken');
  const menu = await agent.do([click('touch copied', { button: 'right' }), click('Paste')]);
  expect(menu.block.reason).toBe('denied');
  expect(JSON.stringify([result, menu])).not.toContain('unspoken');
  const history = join(desktop.env.CHAPERONE_HOME, 'history');
  const stored = () =>
    readdirSync(history)
      .filter((name) => name.startsWith('history.db'))
      .map((name) => readFileSync(join(history, name), 'latin1'))
      .join();
  await expect.poll(stored).toContain('"answer":"no"');
  expect(stored()).not.toContain('unspoken');
});
