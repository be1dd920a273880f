// Each brain on the real desktop. The command lines and the SDK are real; the models' servers are scripted stand-ins.
import { readdirSync } from 'node:fs';
import { setUpBrain } from '../test-support/brains/installed.ts';
import { messagesStandIn } from '../test-support/brains/messages-stand-in.ts';
import { responsesStandIn } from '../test-support/brains/responses-stand-in.ts';
import { lastFrameId, report } from '../test-support/brains/stand-in.ts';
import { openChromium, openMousepad } from '../test-support/desktop/apps.ts';
import { test as base, expect } from '../test-support/app/fixtures.ts';
import { infoPage, SHOP } from '../test-support/app/shop.ts';

const MEMO = '달빛 서점 (Moonlight Books)\n11:00~20:00';
const GOAL = `${'Put the shop’s hours in the memo. '.repeat(40)}Then save it.`;
const SAVED = report('done', 'The hours are in memo.txt.', { verified: ['The file is saved'] });
const PATIENT = { timeoutMs: 30_000 };
const SAVE = { action: 'key', key: 'mod+s', expect: { title: 'memo.txt' } };
const STEPS = [{ action: 'type', text: MEMO }, SAVE];

/** Like a model, a script writes only what its requests have told it. */
const memoFrom = ({ body }) =>
  ['상호', '주소', '전화', '시간']
    .map((name) => [
      ...JSON.stringify(body.messages ?? body.input).matchAll(new RegExp(`\\\\n${name}: ?([^\\\\"]*)`, 'g')),
    ])
    .map((matches) => matches.at(-1)?.[1])
    .join('\n');

const READ = { until: { text: '영업시간' }, ...PATIENT };
const EXPAND = { action: 'click', at: { text: '영업시간' }, expect: { text: '매일' }, ...PATIENT };
const TO_EDITOR = { action: 'focus', window: 'Mousepad' };
const overMcp = (request, steps) => ({ calls: [['do', { frameId: lastFrameId(request), steps }]] });

const THROUGH_MCP = [
  { calls: [['look', { mode: 'text', ...READ }]] },
  (request) => overMcp(request, [EXPAND]),
  (request) => overMcp(request, [TO_EDITOR, { action: 'type', text: memoFrom(request) }, SAVE]),
  SAVED,
];
const THROUGH_TOOLSET = [
  { calls: [['look', READ]] },
  { calls: [['do', { steps: [EXPAND] }], ['do', { steps: [TO_EDITOR] }], ['screenshot']] },
  (request) => ({
    calls: [
      ['left_click', { coordinate: [640, 400] }],
      ['type', { text: memoFrom(request) }],
      ['key', { text: 'ctrl+s' }],
      ['screenshot'],
    ],
  }),
  SAVED,
];

const test = base.extend({
  brain: ['anthropic', { option: true }],
  async server({ brain }, use) {
    const server = await (brain === 'codex' ? responsesStandIn : messagesStandIn)([]);
    await use(server);
    server.close();
    expect(server.refused).toEqual([]);
  },
  async desktop({ desktop, brain, server }, use) {
    Object.assign(desktop.env, setUpBrain(brain, desktop.env.HOME, server.url));
    await use(desktop);
  },
});

for (const [brain, script, expected] of [
  ['claude-code', THROUGH_MCP, { pictures: 0, cost: { usd: 0.036, basis: 'api-equivalent' } }],
  ['anthropic', THROUGH_TOOLSET, { pictures: 2, cost: { usd: 0.036, basis: 'estimate' } }],
  ['codex', THROUGH_MCP, { pictures: 0, cost: { usd: null, basis: 'unknown' } }],
]) {
  test.describe(brain, () => {
    test.use({ brain });
    test('chaperone run reads the shop page and saves the memo', async ({ desktop, app, cli, server }) => {
      server.script = script;
      const editor = await openMousepad(desktop);
      await openChromium(desktop, infoPage(), { accessibility: true });
      const run = cli('run', GOAL, '--brain', brain, '--json');
      const view = await app.window('prompt');
      await expect(view.locator('body')).toContainText('A terminal program wants to see your screen');
      await expect(view.locator('body')).toContainText(`go to ${brain === 'codex' ? 'OpenAI' : '127.0.0.1'}`);
      await expect(view.locator('.claims')).toContainText(GOAL);
      await expect(view.getByText('1,373 characters in all')).toBeVisible();
      await app.answer('Allow viewing');
      await app.answer('Allow operating');

      const { code, json } = await run;
      expect(json).toMatchObject({ outcome: 'done', verified: ['The file is saved'], steps: 4, ...expected });
      expect(code).toBe(0);
      await expect.poll(editor.saved).toBe(Object.values(SHOP).join('\n'));
      expect((await cli('history', '--json')).json).toMatchObject([{ id: json.id, outcome: 'done' }]);
      expect(Object.values(json.time).every((ms) => ms > 0)).toBe(true);
    });
  });
}

test.describe('in the app', () => {
  test.use({ settings: { brain: 'anthropic' } });

  test('a goal and a reply are typed into the composer, which gives the keyboard back', async ({
    desktop,
    person,
    app,
    server,
  }) => {
    server.script = [
      { calls: [['look']] },
      report('needs-you', 'Which shop?'),
      { calls: [['do', { steps: STEPS }]] },
      SAVED,
    ];
    const editor = await openMousepad(desktop);
    async function compose(word) {
      const composer = await app.focused('compose');
      await expect(composer.getByRole('textbox')).toBeFocused();
      for (const letter of word) person.press(letter);
      await expect(composer.getByRole('textbox')).toHaveValue(word);
      return composer;
    }

    const notified = await app.catchNotifications();
    await app.openMain();
    await app.press('main', 'Home');
    await app.press('main', 'New task…');
    await expect((await compose('memo')).locator('body')).toContainText('Pictures and text go to 127.0.0.1');
    person.press('Return');

    // No View prompt comes, and the first look finds the editor in front.
    const live = await app.window('live');
    await expect(live.locator('body')).toContainText('Which shop?');
    await expect(live.getByRole('heading')).toHaveText('Waiting for your answer');
    await expect(live.locator('body')).toContainText('$0.018 estimated');
    const [goal, , seen] = server.requests[1].body.messages;
    expect(goal.content).toBe('memo');
    expect(JSON.parse(seen.content[0].content[0].text).front.id).toBe(editor.id);

    await app.press('live', 'Reply…');
    await compose('moon');
    person.press('Return');
    await app.answer('Allow operating');
    await expect(live.locator('body')).toContainText('The hours are in memo.txt.');
    expect(editor.saved()).toBe(MEMO);
    expect(server.requests[2].body.messages.at(-1).content).toBe('moon');
    await expect.poll(notified).toEqual(['The model has a question: Which shop?', 'Done: The hours are in memo.txt.']);
  });

  test('Settings test a brain, keep no key without a keyring, and say what is missing', async ({
    person,
    app,
    server,
  }) => {
    server.script = [report('done')];
    await app.inMain(({ app }) => app.emit('activate'));
    await app.press('main', 'Settings');
    const main = await app.window('main');
    await app.press('main', 'Test');
    await expect(main.locator('body')).toContainText('The model answered');

    await app.click(main.getByLabel('API key'));
    await app.focused('main');
    await expect(main.getByLabel('API key')).toBeFocused();
    person.press('k');
    await app.press('main', 'Save');
    await expect(main.getByRole('alert')).toContainText('the key was not kept');
    expect(readdirSync(app.home)).not.toContain('anthropic-key');

    await app.click(main.getByRole('radio', { name: 'Codex' }));
    await expect(main.locator('body')).toContainText('It is not installed');
  });
});
