import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { frontWindowOf, GTK_APP, openChromium, painted } from '../test-support/desktop/apps.ts';
import { expect, test, xy } from '../test-support/app/fixtures.ts';

const CHAT = `<body style="font: 16px sans-serif">
  <p>Chat room <span id=clock style="float: right"></span></p>
  <p><a href=# id=history>Order history</a></p>
  <p style="margin-top: 120px">
    <input id=message placeholder="Type a message" style="font: inherit; padding: 8px; width: 300px">
    <button id=send style="font: inherit; padding: 8px">Send</button>
  </p>
  <script>
    sent = [];
    send.onclick = () => { sent.push(message.value); message.value = ''; };
    message.addEventListener('keydown', ({ key }) => key === 'Enter' && send.click());
  </script>`;

const SHOP = `<body style="font: 16px sans-serif">
  <p><button id=buy>결제하기</button> <button id=ask onclick="modal.showModal()">More</button></p>
  <p><select id=bulk><option>Choose<option>Delete all</select></p>
  <p id=file>report.pdf</p><p id=trash style="margin-top: 60px; width: 60px">Trash</p>
  <dialog id=modal><p>Erase the backup?</p><button id=ok autofocus onclick="modal.close()">OK</button></dialog>
  <script>clicks = []; onclick = ({ target }) => clicks.push(target.id)</script>`;

const DETACH = `<body style="font: 16px sans-serif"><style>button { font: inherit; padding: 8px 16px }</style>
  <p>Detach this volume?</p><p><button>Cancel</button> <button id=detach>Detach</button></p>`;

const bounds = { x: 0, y: 0, width: 600, height: 480 };

/** Runs steps that must ask, checks what the prompt shows, and answers it. */
async function asks(app, call, shown: string[], answer: string, meanwhile = async () => {}) {
  await Promise.race([app.button('prompt', 'Confirm'), call.then((result) => expect(result).toBe('a prompt'))]);
  for (const text of shown) await expect((await app.window('prompt')).locator('.evidence')).toContainText(text);
  await meanwhile();
  await app.answer(answer);
  return call;
}

test('with pixels alone, a composer asks, shows its text, and keeps a denial on every route', async ({
  desktop,
  app,
  operator,
}) => {
  const { page, centre } = await openChromium(desktop, CHAT, { bounds });
  const agent = await operator();
  const click = async (id) => ({ action: 'click', at: xy(await centre(id)) });
  const enter = { action: 'key', key: 'return' };
  const draft = await agent.do([await click('#history'), await click('#message'), { action: 'type', text: 'Hello' }]);
  expect(draft.status).toBe('ok');

  const edit = () => page.evaluate('message.value = "Hello world"').then(() => painted(page));
  expect((await asks(app, agent.do([enter]), ['Hello'], 'Confirm', edit)).block.reason).toBe('target-moved');
  const tick = () => page.evaluate('clock.textContent = "12:01"').then(() => painted(page));
  expect((await asks(app, agent.do([enter]), ['Hello world'], 'Confirm', tick)).status).toBe('ok');

  await asks(app, agent.do([{ action: 'type', text: 'Goodbye' }, await click('#send')]), ['Send', 'Goodbye'], 'Deny');
  for (const steps of [
    [enter],
    [{ action: 'type', text: '\n' }],
    [{ action: 'keydown', key: 'ctrl' }, enter],
    [{ action: 'move', at: { text: 'Send' } }, { action: 'mousedown' }, { action: 'mouseup' }],
  ]) {
    expect((await agent.do(steps)).block.reason).toBe('denied');
  }
  expect(await page.evaluate('sent')).toEqual(['Hello world']);
});

test('with pixels alone, an unknown answer is judged by its dialog within the page', async ({
  desktop,
  app,
  operator,
}) => {
  const { centre } = await openChromium(desktop, DETACH, { bounds });
  const call = (await operator({ mode: 'visual' })).do([{ action: 'click', at: xy(await centre('#detach')) }]);
  expect((await asks(app, call, ['Detach this volume?'], 'Deny')).block.reason).toBe('denied');
});

test('with a tree, a harmless label asks where it answers a question, and passes elsewhere', async ({
  desktop,
  app,
  operator,
}) => {
  const html = `<body style="font: 16px sans-serif"><button id=plain>Show totals</button>
    <p style="margin-top: 240px">Erase the backup and show totals?</p>
    <p><button>Cancel</button> <button id=answer>Show totals</button></p>
    <script>clicks = []; onclick = ({ target }) => clicks.push(target.id)</script>`;
  const { page, centre } = await openChromium(desktop, html, { bounds, accessibility: true });
  const steps = [await centre('#plain'), await centre('#answer')].map((at) => ({ action: 'click', at: xy(at) }));
  const call = (await operator({ mode: 'visual' })).do(steps);
  expect((await asks(app, call, ['Erase the backup and show totals?'], 'Deny')).block).toMatchObject({
    reason: 'denied',
    step: 1,
  });
  expect(await page.evaluate('clicks')).toEqual(['plain']);
});

test('with a tree, a split click, a modal, a list, a drag and an address are each judged', async ({
  desktop,
  app,
  operator,
}) => {
  const { page, centre } = await openChromium(desktop, SHOP, { bounds, accessibility: true });
  const agent = await operator();
  const split = [{ action: 'move', at: { text: '결제하기' } }, { action: 'mousedown' }, { action: 'mouseup' }];
  expect((await asks(app, agent.do(split), ['결제하기'], 'Confirm')).status).toBe('ok');

  const modal = [
    { action: 'click', at: { text: 'More' }, expect: { text: 'Erase the backup' } },
    { action: 'key', key: 'space' },
  ];
  expect((await asks(app, agent.do(modal), ['OK'], 'Confirm')).status).toBe('ok');
  await expect.poll(() => page.evaluate('clicks')).toEqual(['buy', 'ask', 'ok']);

  const select = { action: 'select', at: xy(await centre('#bulk')), option: 'Delete all' };
  await asks(app, agent.do([select]), ['Delete all'], 'Deny');
  const drag = { action: 'drag', at: { text: 'report.pdf' }, to: { text: 'Trash' } };
  expect((await agent.do([drag])).block.reason).toBe('denied');
  await asks(app, agent.do([{ action: 'open', url: 'ftp://127.0.0.1/setup.sh' }]), ['setup.sh'], 'Deny');
  await expect(page.locator('#bulk')).toHaveValue('Choose');
});

test("a yes to a GTK menu's item outlasts the menu, and a terminal asks for each line", async ({
  desktop,
  app,
  operator,
}) => {
  const files = desktop.spawn('/usr/bin/python3', [GTK_APP, 'files']);
  let done = '';
  files.stdout.on('data', (data) => (done += data));
  await frontWindowOf(desktop, files.pid);
  const agent = await operator();
  const trash = [
    { action: 'click', at: { text: 'budget.ods' }, button: 'right' },
    { action: 'click', at: { text: 'Move to Trash' } },
  ];
  const closed = await asks(app, agent.do(trash), ['Move to Trash'], 'Confirm');
  expect(closed.block.next).toContain('Open the menu again');
  expect(done).toBe('');
  expect((await agent.do([trash[0], { action: 'key', key: 't' }])).status).toBe('ok');
  await expect.poll(() => done).toBe('Move to Trash\n');

  const terminal = desktop.spawn('lxterminal', ['--no-remote', `--working-directory=${desktop.folder}`], {
    SHELL: '/bin/sh',
    PS1: 'ready$ ',
  });
  await frontWindowOf(desktop, terminal.pid);
  // A shell that printed its prompt while the person was being asked would void the Confirm.
  expect((await agent.look({ until: { text: 'ready$' }, timeoutMs: 30_000 })).status).toBe('ok');
  const run = agent.do([{ action: 'type', text: 'touch one\ntouch two\n' }]);
  const isMade = (name) => existsSync(join(desktop.folder, name));
  const nothingRan = async () => expect(isMade('one')).toBe(false);
  await expect((await app.window('prompt')).locator('.evidence')).toContainText('touch one');
  await nothingRan();
  await app.answer('Confirm');
  await expect.poll(() => isMade('one')).toBe(true);
  expect((await asks(app, run, ['touch two'], 'Confirm')).status).toBe('ok');
  await expect.poll(() => isMade('two')).toBe(true);
  await asks(app, agent.do([{ action: 'key', key: 'ctrl+shift+v' }]), [], 'Deny');
});
