// The brain openai-compatible on the real desktop. The SDK is real; Ollama is a scripted stand-in.
import { expect, test } from '../test-support/app/fixtures.ts';
import { chatStandIn, MODEL, picturesIn } from '../test-support/brains/chat-stand-in.ts';
import { lastFrameId, report } from '../test-support/brains/stand-in.ts';
import { openMousepad } from '../test-support/desktop/apps.ts';

const STEPS = [
  { action: 'type', text: '달빛 서점' },
  { action: 'key', key: 'mod+s', expect: { title: 'memo.txt' } },
];

test('a small model on this computer is chosen in Settings, saves a memo, and is named wherever the screen goes @long', async ({
  desktop,
  app,
  cli,
}) => {
  test.setTimeout(180_000);
  const server = await chatStandIn([report('done')], { models: [MODEL, 'other:1b'], vision: false, context: 4096 });
  const here = `a server on this computer, ${new URL(server.url).host}`;
  try {
    const main = await app.openMain();
    const page = main.locator('body');
    await app.press('main', 'Settings');
    await main.getByRole('radio', { name: 'OpenAI-compatible' }).click();
    await expect(page).toContainText('There is no server yet');
    const address = main.getByRole('textbox', { name: 'Server address' });
    for (const [typed, shown] of [
      ['127.0.0.1', 'not a server’s address'],
      [server.url, 'Choose one of the server’s models'],
    ]) {
      await address.fill(typed);
      await address.press('Enter');
      await expect(page).toContainText(shown);
    }
    await main.getByRole('combobox', { name: 'Model' }).selectOption(MODEL);
    await expect(page).toContainText('It has no vision');
    await expect(page).toContainText(here);
    await app.press('main', 'Test');
    await expect(page).toContainText('The model answered');

    await cli('schedule', 'add', 'Look', '--at', '0 9 1 6 *');
    for (const name of ['Schedules', 'Review…']) await app.press('main', name);
    await expect(page).toContainText(here);
    await app.press('main', 'Approve schedule');
    await expect(page).not.toContainText(here);

    server.requests.length = 0;
    server.script = [
      { calls: [['look']] },
      { calls: [['do', '{"steps": [']] },
      (request) => ({ calls: [['do', { frameId: lastFrameId(request), steps: STEPS }]] }),
      report('done', 'The memo is saved.'),
    ];
    const editor = await openMousepad(desktop);
    const run = cli('run', 'Write a memo', '--json');
    await expect((await app.window('prompt')).locator('body')).toContainText(
      `Only text from your screen goes to ${here}`,
    );
    await app.answer('Allow viewing');
    await app.answer('Allow operating');
    expect((await run).json).toMatchObject({
      outcome: 'done',
      steps: 4,
      pictures: 0,
      cost: { usd: 0, basis: 'local' },
    });
    expect(editor.saved()).toBe('달빛 서점');
    expect([server.refused, server.requests.flatMap(({ body }) => picturesIn(body))]).toEqual([[], []]);

    await app.openMain();
    await main.getByRole('navigation').getByRole('button', { name: 'History' }).click();
    await main.getByRole('option', { name: 'Write a memo' }).click();
    await main.getByRole('radio', { name: 'Receipt' }).check();
    await expect(page).toContainText(`${new URL(server.url).host}”, a server on this computer. Pictures: 0. Texts: 2.`);
    expect((await cli('schedule', 'list', '--json')).stdout).toContain(new URL(server.url).host);
  } finally {
    server.close();
  }
});
