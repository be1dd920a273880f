import { App } from '../test-support/app/app.ts';
import { expect, test as base } from '../test-support/app/fixtures.ts';
import { serveProxy } from '../test-support/browser/proxy.ts';
import { serve } from '../test-support/browser/site.ts';
import { serveSockets } from '../test-support/browser/socket-site.ts';

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async proxy({}, use) {
    const proxy = await serveProxy();
    await use(proxy);
    proxy.close();
  },
  async app({ desktop, person, proxy }, use) {
    desktop.env.http_proxy = `http://${proxy.host}`;
    desktop.env.https_proxy = `http://${proxy.host}`;
    const app = await App.start(desktop, person);
    await use(app);
    await app.close();
  },
});

const click = (text, more = {}) => ({ action: 'click', at: { text }, ...more });

test("a page's writes wait for the person, and go once or not at all, by the system's proxy", async ({
  desktop,
  app,
  cli,
  proxy,
  operator,
}, info) => {
  const sockets = await serveSockets();
  const page = `<!doctype html><title>Mail</title>
    <script>live = new WebSocket('${sockets.url.replace('127.0.0.1', 'live.test')}'); live.onmessage = () => out.append('Heard')</script>
    <button role=tab onclick="live.send(JSON.stringify({ type: 'invite', to: 'Kim', token: 'hunter22' }))">People</button>
    <button role=tab onclick="fetch('/mail/5', { method: 'DELETE' }).catch(() => fetch('/mail/5', { method: 'DELETE' }))">Inbox</button>
    <p id=out></p>`;
  const site = await serve({ '/': page }, 'mail.test');
  const agent = await operator({ on: 'browser', mode: 'text' });
  expect((await agent.do([{ action: 'open', url: site.url }])).block).toBeUndefined();
  await expect.poll(() => sockets.clients.size).toBe(1);

  const inviting = agent.do([click('People', { expect: { text: 'Heard' } })]);
  await app.button('prompt', 'Confirm');
  const prompt = (await app.window('prompt')).locator('body');
  await desktop.screenshot(info.outputPath('write.png'));
  await expect(prompt).toContainText(/WebSocket live\.test.*Kim/s);
  await expect(prompt).not.toContainText('hunter22');
  expect(sockets.messages).toEqual([]);
  await app.answer('Confirm');
  expect(await inviting).toMatchObject({ status: 'ok', steps: [{ state: 'verified' }] });

  const deleting = agent.do([click('Inbox')]);
  await app.answer('Deny');
  expect((await deleting).block).toMatchObject({ reason: 'denied', step: 0 });
  expect(sockets.messages).toHaveLength(1);
  expect(proxy.passed).toEqual(['GET mail.test/robots.txt', 'GET mail.test/', 'CONNECT live.test']);

  await agent.close();
  const [{ id }] = (await cli('history', '--json')).json;
  await expect.poll(async () => (await cli('history', 'show', id)).stdout).toContain(`DELETE ${site.host}/mail/5`);
  site.close();
  sockets.close();
});
