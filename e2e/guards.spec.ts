import { centreOf, openChromium, openMousepad, painted } from '../test-support/desktop/apps.ts';
import { until } from '../test-support/desktop/desktop.ts';
import { expect, test, xy } from '../test-support/app/fixtures.ts';

const save = { action: 'key', key: 'mod+s' };
const NOTHING_HELD = { keys: [], buttons: [] };

/** A page that notes every click, by the id of what was clicked. */
const logging = (html) => `${html}<script>clicks = []; onclick = (event) => clicks.push(event.target.id)</script>`;
const FIELD = '<textarea autofocus style="width:600px;height:300px"></textarea>';

test.describe('approvals', () => {
  test('Deny on View gives no picture, and the client cannot prompt again', async ({ app, connect }) => {
    const agent = await connect();
    const look = agent.look({ task: 'One' });
    await app.answer('Deny');
    for (const result of [await look, await agent.look({ task: 'Two' })]) {
      expect([result.block.reason, result.picture, result.isError]).toEqual(['denied', undefined, false]);
    }
  });

  test('View does not imply Operate', async ({ desktop, app, viewer }) => {
    const { page } = await openChromium(desktop, FIELD);
    const call = (await viewer()).do([{ action: 'type', text: 'abc' }]);
    await app.answer('Deny');
    expect(await call).toMatchObject({ block: { reason: 'denied' }, steps: [{ state: 'not-run' }] });
    await expect(page.locator('textarea')).toHaveValue('');
  });

  test('a prompt never takes the keyboard, and keys do not answer it', async ({ desktop, app, person, viewer }) => {
    const editor = await openMousepad(desktop);
    const agent = await viewer();
    const call = agent.do([{ action: 'type', text: 'abc' }, save]);
    await app.button('prompt', 'Allow operating');
    for (const key of ['Return', 'space']) person.press(key);
    await app.answer('Allow operating');
    expect((await call).block.reason).toBe('taken-over');
    expect((await agent.do([{ action: 'type', text: 'abc' }, save])).status).toBe('ok');
    await expect.poll(editor.saved).toBe('\n abc');
  });

  test('the front window is put back if the person left it while a prompt was open', async ({
    desktop,
    app,
    person,
    viewer,
  }) => {
    const other = await openChromium(desktop, FIELD, { bounds: { x: 0, y: 0, width: 500, height: 780 } });
    const editor = await openMousepad(desktop);
    const call = (await viewer()).do([{ action: 'type', text: 'abc' }, save]);
    await app.button('prompt', 'Allow operating');
    person.click({ x: 100, y: 300 });
    await until('the browser', async () => (await desktop.run('xdotool', 'getwindowfocus')) === other.id);
    await app.answer('Allow operating');
    expect((await call).status).toBe('ok');
    await expect.poll(editor.saved).toBe('abc');
  });

  test('a declared risk waits for Confirm, and the call then goes on', async ({ desktop, app, operator }) => {
    const { page, centre } = await openChromium(
      desktop,
      logging('<button id=a>Proceed</button> <button id=b style="margin:200px">Other</button>'),
    );
    const agent = await operator();
    const risky = async (id) => ({ action: 'click', at: xy(await centre(id)), risk: 'other' });
    const call = agent.do([await risky('#a'), await risky('#b')]);
    await app.button('prompt', 'Confirm');
    expect(await page.evaluate('clicks')).toEqual([]);
    await app.answer('Confirm');
    await expect.poll(() => page.evaluate('clicks')).toEqual(['a']);
    await app.answer('Deny');
    expect(await call).toMatchObject({
      block: { reason: 'denied', step: 1 },
      steps: [{ state: 'sent' }, { state: 'not-run' }],
    });
    expect(await page.evaluate('clicks')).toEqual(['a']);
  });

  test('a Confirm is void once another button stands there', async ({ desktop, app, operator }) => {
    const { page, centre } = await openChromium(desktop, logging('<button id=a style="width:200px">Proceed</button>'));
    const call = (await operator()).do([{ action: 'click', at: xy(await centre('#a')), risk: 'other' }]);
    await app.button('prompt', 'Confirm');
    await page.evaluate('a.textContent = "Something else"');
    await painted(page);
    await app.answer('Confirm');
    expect((await call).block.reason).toBe('target-moved');
    expect(await page.evaluate('clicks')).toEqual([]);
  });

  test("no task can click another's prompt: it waits for the answer", async ({ desktop, app, connect, operator }) => {
    await openChromium(desktop, FIELD);
    const agent = await operator();
    const stranger = await connect('Stranger');
    const asking = stranger.look();
    const allow = await centreOf(await app.button('prompt', 'Allow viewing'));
    expect((await agent.look()).limits.join()).toContain("Chaperone's own windows are masked");
    const progress = [];
    const call = agent.do([{ action: 'click', at: xy(allow) }], {}, { onprogress: () => progress.push(1) });
    await until('the call to have waited', () => progress.length > 0);
    await app.answer('Deny');
    expect((await asking).block.reason).toBe('denied');
    expect((await call).steps).toEqual([{ state: 'not-run' }]);
  });
});

test.describe('the person comes first', () => {
  test('a hand that keeps moving blocks the call before any input', async ({ desktop, person, operator }) => {
    const { page } = await openChromium(desktop, FIELD);
    const agent = await operator();
    let result;
    person.nudge(1, 1);
    void agent.do([{ action: 'type', text: 'abc' }]).then((value) => (result = value));
    while (!result) await person.fidget(100);
    expect(result).toMatchObject({ block: { reason: 'user-active' }, steps: [{ state: 'not-run' }] });
    await expect(page.locator('textarea')).toHaveValue('');
  });

  const interferences = {
    'the mouse moves': ['user-active', ({ person }) => person.nudge(5, 5)],
    'a key is pressed': ['user-active', ({ person }) => person.press('Control_L')],
    'another program presses a key': ['user-active', ({ desktop }) => desktop.run('xdotool', 'key', 'Control_L')],
    'another program warps the pointer': [
      'user-active',
      ({ desktop }) => desktop.run('xdotool', 'mousemove', '700', '600'),
    ],
    'another window takes the focus': [
      'front-changed',
      ({ desktop, other }) => desktop.run('xdotool', 'windowactivate', other.id),
    ],
  };
  test('long text stops at any interference, and says how much went out', async ({ desktop, person, operator }) => {
    const other = await openMousepad(desktop);
    const { page } = await openChromium(desktop, FIELD);
    const agent = await operator();
    // Should it meet the person's Control, this letter is Redo, with nothing to redo.
    const text = 'y'.repeat(20_000);
    const typed = () => page.evaluate('document.querySelector("textarea").value.length');
    for (const [what, [reason, interfere]] of Object.entries(interferences)) {
      await test.step(what, async () => {
        // A call that succeeds also keeps the blocks from adding up to three.
        expect(
          (
            await agent.do([
              { action: 'key', key: 'mod+a' },
              { action: 'key', key: 'Backspace' },
            ])
          ).status,
        ).toBe('ok');
        await expect.poll(typed).toBe(0);
        // A page that keys are pouring into may answer no question, so it is left to speak first.
        await page.evaluate(() => addEventListener('input', () => console.log('typing'), { once: true }));
        const typing = page.waitForEvent('console');
        const call = agent.do([
          { action: 'type', text },
          { action: 'key', key: 'Return' },
        ]);
        await typing;
        await interfere({ desktop, person, other });
        const { block, steps } = await call;
        expect([block.reason, steps[0].state, steps[1].state]).toEqual([reason, 'unknown', 'not-run']);
        expect(steps[0].chars).toBeLessThan(text.length);
        // The check and the key are two steps, so one key can follow the focus or meet the person's Control.
        await expect.poll(typed).toBeGreaterThanOrEqual(steps[0].chars - 1);
        expect(await typed()).toBeLessThanOrEqual(steps[0].chars);
      });
    }
  });

  test('a pointer nudged between the move and the press presses nothing', async ({ desktop, person, operator }) => {
    const { page, centre } = await openChromium(
      desktop,
      logging('<button id=preview>Preview</button><button id=all>Delete all</button>'),
    );
    const [preview, all] = [await centre('#preview'), await centre('#all')];
    const call = (await operator()).do([
      { action: 'move', at: xy(preview) },
      { action: 'wait', ms: 5000 },
      { action: 'click' },
    ]);
    await until('the move', () => person.pointer().x === preview.x);
    person.moveTo(all);
    expect((await call).block.reason).toBe('user-active');
    expect(await page.evaluate('clicks')).toEqual([]);
  });

  const stops = {
    'the shortcut': ({ person }) => person.press('Control_L', 'Alt_L', 'Escape'),
    'chaperone stop': ({ cli }) => cli('stop'),
  };
  for (const [what, stop] of Object.entries(stops)) {
    test(`${what} ends the task and releases what is held`, async ({ desktop, person, cli, operator }) => {
      await openMousepad(desktop);
      const agent = await operator();
      const at = [600, 400];
      const call = agent.do([
        { action: 'keydown', key: 'shift' },
        { action: 'move', at },
        { action: 'mousedown' },
        { action: 'wait', ms: 60_000 },
      ]);
      await until('the press', () => person.held().buttons.length > 0);
      await stop({ person, cli });
      expect((await call).status).toBe('blocked');
      // The window manager may still be holding the releases back.
      await expect.poll(() => person.held()).toEqual(NOTHING_HELD);
      await expect.poll(async () => (await agent.look()).block?.reason).toBe('stopped');
    });
  }

  test('a drag makes real moves, and one that is stopped halfway lets go', async ({ desktop, person, operator }) => {
    const { page } = await openChromium(
      desktop,
      '<script>moves = 0; onpointermove = (event) => (moves += event.buttons * event.getCoalescedEvents().length || event.buttons)</script>',
    );
    const agent = await operator();
    const drag = { action: 'drag', at: [100, 400], to: [800, 600] };
    expect((await agent.do([drag])).status).toBe('ok');
    await expect.poll(() => page.evaluate('moves')).toBeGreaterThan(2);

    const call = agent.do(Array.from({ length: 50 }, () => drag));
    await until('a drag under way', () => person.held().buttons.length > 0 && person.pointer().x < 500);
    person.nudge(0, 3);
    expect((await call).block.reason).toBe('user-active');
    await expect.poll(() => person.held()).toEqual(NOTHING_HELD);
  });

  test('Pause holds a call, Resume lets it go on, and Stop ends the task', async ({ desktop, app, operator }) => {
    const { page } = await openChromium(desktop, FIELD);
    const agent = await operator();
    await app.press('live', 'Pause');
    await app.button('live', 'Resume');
    let waited = false;
    const call = agent.do([{ action: 'type', text: 'abc' }], {}, { onprogress: () => (waited = true) });
    await until('the call to have waited', () => waited);
    await expect(page.locator('textarea')).toHaveValue('');
    await app.press('live', 'Resume');
    expect((await call).status).toBe('ok');
    await expect(page.locator('textarea')).toHaveValue('abc');
    await app.press('live', 'Stop');
    await expect.poll(async () => (await agent.look()).block?.reason).toBe('stopped');
  });
});

test.describe('the screen has moved on', () => {
  test('the third front-changed brings the notice, naming the app', async ({ desktop, app, operator }) => {
    const thief = await openChromium(desktop, FIELD);
    const editor = await openMousepad(desktop);
    const agent = await operator();
    const activate = ({ id }) => desktop.run('xdotool', 'windowactivate', '--sync', id);
    const blocks = [];
    for (let i = 0; i < 3; i++) {
      await activate(editor);
      await agent.look({ mode: 'visual' });
      await activate(thief);
      blocks.push((await agent.do([{ action: 'type', text: 'abc' }])).block);
    }
    expect(blocks.map(({ reason, handsOff }) => [reason, handsOff])).toEqual([
      ['front-changed', undefined],
      ['front-changed', undefined],
      ['front-changed', true],
    ]);
    const notice = (await app.window('prompt')).locator('body');
    await expect(notice.getByRole('heading', { level: 1 })).toContainText('Another window came to the front');
    await expect(notice).toContainText('Please take your hands off the keyboard and mouse');
    await expect(notice).toContainText('Chromium');
    await expect(thief.page.locator('textarea')).toHaveValue('');

    const call = agent.do([{ action: 'focus', window: editor.id }, { action: 'type', text: 'abc' }, save]);
    await app.answer('Continue');
    expect((await call).status).toBe('ok');
    await expect.poll(editor.saved).toBe('abc');
  });

  const LIST =
    logging(`<style>li { height: 32px; list-style: none } li:hover { background: #1a56db; color: white; border-radius: 8px }</style>
    <p id=clock style="float:right">0</p><input autofocus>
    <ul id=list style="width:300px;height:96px;overflow:hidden"><li><span id=black>블랙</span><li id=both>블랙/화이트<li>네이비<li>그레이<li>베이지</ul>
    <script>setInterval(() => (clock.textContent = Date.now()), 100)</script>`);

  test('a list that has scrolled is target-moved; a caret, a hover colour and a clock are not', async ({
    desktop,
    person,
    operator,
  }) => {
    const { page, centre } = await openChromium(desktop, LIST);
    const agent = await operator();
    const black = await centre('#black');
    person.moveTo(black);
    await page.waitForFunction('black.matches(":hover")');
    expect((await agent.do([{ action: 'click', at: xy(black) }])).status).toBe('ok');
    await expect.poll(() => page.evaluate('clicks')).toEqual(['black']);

    const before = agent.frameId;
    await page.evaluate('list.scrollTop = 32');
    await page.screenshot();
    await agent.look({ mode: 'visual' });
    const result = await agent.do([{ action: 'click', at: xy(black) }], { frameId: before });
    expect([result.block.reason, result.picture.length > 0]).toEqual(['target-moved', true]);
    expect(await page.evaluate('clicks')).toEqual(['black']);
  });

  test('a frame from before the last input is stale, and a new one is attached', async ({ desktop, operator }) => {
    const { page } = await openChromium(desktop, FIELD);
    const agent = await operator();
    const old = agent.frameId;
    await agent.do([{ action: 'type', text: 'a' }]);
    expect((await agent.do([{ action: 'type', text: 'b' }], { frameId: old })).block.reason).toBe('stale-frame');
    await agent.do([{ action: 'type', text: 'c' }]);
    await expect(page.locator('textarea')).toHaveValue('ac');
  });
});

test('of two clients that type at once, one gets busy and nothing interleaves', async ({ desktop, app, viewer }) => {
  const { page } = await openChromium(desktop, FIELD);
  const agents = [await viewer({}, 'First'), await viewer({}, 'Second')];
  const calls = [agents[0].do([{ action: 'type', text: 'a'.repeat(300) }])];
  await app.button('prompt', 'Allow operating');
  calls.push(agents[1].do([{ action: 'type', text: 'b'.repeat(300) }]));
  // A call that came after the answer would be told `busy` with no prompt.
  await expect((await app.window('prompt')).locator('body')).toContainText('1 more waiting');
  await app.answer('Allow operating');
  await expect((await app.window('prompt')).locator('body')).toContainText('Second');
  await app.answer('Allow operating');
  const [first, second] = await Promise.all(calls);
  expect([first.status, second.block.reason]).toEqual(['ok', 'busy']);
  expect(second.block.next).toContain('First');
  await expect(page.locator('textarea')).toHaveValue('a'.repeat(300));
});
