import { setTimeout as sleep } from 'node:timers/promises';
import { openChromium } from '../test-support/desktop/apps.ts';
import { expect, test } from '../test-support/app/fixtures.ts';

const CHAT = `<body style="font: 16px sans-serif">
  <input id=message aria-label=Message> <button onclick="sent.push(message.value)">Send</button>
  <script>sent = []</script>`;

/** Like Claude Desktop's, this timeout is not extended by progress. */
const A_MINUTE = { timeout: 60_000 };

test('Claude Desktop is told to wait, and a Confirm sends nothing until it calls again @long', async ({
  desktop,
  app,
  cli,
  operator,
}) => {
  test.setTimeout(240_000);
  const { page } = await openChromium(desktop, CHAT, { accessibility: true });
  const agent = await operator({ until: { text: 'Send' }, timeoutMs: 30_000 }, 'claude-ai');
  const steps = [
    { action: 'click', at: { text: 'Message' } },
    { action: 'type', text: 'Hello' },
    { action: 'click', at: { text: 'Send' } },
  ];
  const first = await agent.do(steps, {}, A_MINUTE);
  expect(first).toMatchObject({ block: { reason: 'waiting' }, steps: [{}, { chars: 5 }, { state: 'not-run' }] });
  expect(first.isError).toBe(false);

  await app.answer('Confirm');
  // Long enough for the person's hands to count as at rest, after which the click would have gone out.
  await sleep(4_000);
  expect(await page.evaluate('sent')).toEqual([]);
  expect(await agent.do(steps, {}, A_MINUTE)).toMatchObject({ status: 'ok' });
  expect(await page.evaluate('sent')).toEqual(['Hello']);
  await agent.close();

  const look = ['look', { task: 'Read', mode: 'text' }, '--timeout', '8'];
  const { code, json } = await cli(...look);
  expect([code, json.block.reason]).toEqual([1, 'waiting']);
  expect(json.block.next).toContain('CHAPERONE_TASK');
  await app.answer('Allow viewing');
  desktop.env.CHAPERONE_TASK = json.token;
  await expect.poll(async () => (await cli(...look)).json.status).toBe('ok');
});
