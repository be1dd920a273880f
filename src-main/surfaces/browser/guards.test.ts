import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { click, createRig, shows } from '../../../test-support/browser/rig.ts';
import { serve } from '../../../test-support/browser/site.ts';

const redirect = (location) => (response) => response.writeHead(302, { location }).end();
const paths = (site) => site.requests.map(({ path }) => path);

async function setUp(decode) {
  const [rig, site, other] = [createRig(decode), await serve({}), await serve({ '/': 'Elsewhere' }, 'localhost')];
  onTestFinished(() => rig.close().then(site.close).then(other.close));
  return { rig, site, other };
}

test('a grant for one site holds for addresses, redirects, links, pop-ups, frames and what a page sends', async () => {
  const { rig, site, other } = await setUp();
  // A stand-in for the programs that Chromium hands a mail address to.
  const mailed = join(rig.folder, 'mailed');
  for (const name of ['xdg-email', 'xdg-open'])
    writeFileSync(join(rig.folder, name), `#!/bin/sh\n: > ${mailed}`, { mode: 0o755 });
  vi.stubEnv('PATH', `${rig.folder}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  site.pages['/away'] = redirect(other.url);
  site.pages['/'] = `<a href=${other.url}>Link</a> <a href=mailto:a@example.com>Letter</a>
    <button onclick="window.open('${other.url}/popup')">Popup</button><iframe src=${other.url}/frame></iframe><iframe src=/away></iframe>
    <form method=post action=${other.url}/form><button>Form</button></form>
    <script type=speculationrules>{"prefetch": [{"urls": ["${other.url}/early"]}]}</script>`;
  const agent = await rig.agent({ sites: [site.host] });

  const refusal = `A page was not loaded. ${other.host} is not among this task's sites.`;
  expect((await agent.open(other.url)).block.reason).toBe('off-limits');
  await agent.open(site.url);
  await agent.hears(`A frame from ${other.host}`);
  for (const way of ['Link', 'Popup', 'Form']) {
    expect((await agent.do(click(way))).block).toBeUndefined();
    await agent.hears(refusal);
  }
  expect((await agent.open(`file://${rig.folder}`)).block.next).toContain('only http: and https:');
  expect((await agent.open(`${site.url}/away`)).block.reason).toBe('off-limits');
  expect((await agent.do(click('Letter'))).steps).toMatchObject([{ state: 'sent' }]);
  expect([other.requests, existsSync(mailed)]).toEqual([[], false]);

  // The page may fetch from anywhere, and send to its own site alone.
  const script = (body) => (response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(body);
  const post = (url) => `fetch('${url}', { method: 'POST', body: 'data', mode: 'no-cors' })`;
  other.pages['/library.js'] = script(`
    navigator.sendBeacon('${other.url}/beacon', 'data');
    const socket = (host) => new Promise((done) => (new WebSocket('ws://' + host + '/socket').onclose = done));
    Promise.allSettled([
      fetch('${other.url}/prices', { mode: 'no-cors' }), ${post(`${other.url}/post`)}, ${post('/own')}, ${post('/passed-on')},
      socket('${other.host}'), socket('${site.host}'), new Promise((done) => (new Worker('/worker.js').onmessage = done)),
    ]).then(() => (document.title = 'Tried'));`);
  site.pages['/worker.js'] = script(`${post(`${other.url}/worker`)}.catch(() => {}).then(() => postMessage(''))`);
  site.pages['/passed-on'] = (response) => response.writeHead(307, { location: `${other.url}/passed-on` }).end();
  site.pages['/busy'] = `Busy<script src=${other.url}/library.js></script>`;
  const busy = await agent.do({ action: 'open', url: `${site.url}/busy`, expect: { title: 'Tried' } });
  expect(busy.limits).toContainEqual(expect.stringContaining(`${other.host}, or data for it, was held back`));
  expect(paths(other)).toEqual(['/library.js', '/prices']);
  expect(paths(site)).toEqual(expect.arrayContaining(['/own', '/socket']));
});

test("a child task is held to its own sites, and its parent is not held to the child's", async () => {
  const { rig, site, other } = await setUp();
  site.pages['/'] = `<a href=${other.url}>Link</a>`;
  const parent = await rig.agent();
  const { token } = await parent.look({ delegate: {} });
  const child = await rig.agent({ task: undefined, sites: [site.host] }, token);
  await child.open(site.url, click('Link'));
  await child.hears("not among this task's sites");
  expect(other.requests).toEqual([]);
  await parent.look();
  expect((await parent.do(click('Link', shows('Elsewhere')))).block).toBeUndefined();
});

test('pages are paced and keep to robots.txt, until the person exempts the site', async () => {
  const { rig, site } = await setUp();
  rig.settings.unpacedSites = [];
  Object.assign(site.pages, {
    '/robots.txt': 'User-agent: *\nDisallow: /closed',
    '/': `<meta http-equiv=refresh content="0; url=/next">`,
    '/next': '<a href=/closed>Onward</a>',
    '/turn': redirect('/closed'),
    '/closed': 'Inside',
  });
  const agent = await rig.agent();
  await agent.open(site.url, { action: 'wait', ...shows('Onward') });
  expect(paths(site)).toEqual(['/robots.txt', '/', '/next']);
  // The first request may itself have been slow to arrive, so the gap is counted from the one before it.
  expect(site.requests[2].at - site.requests[0].at).toBeGreaterThanOrEqual(1_000);
  await agent.do(click('Onward'));
  await agent.hears('robots.txt');
  expect((await agent.open(`${site.url}/turn`)).block).toMatchObject({
    reason: 'off-limits',
    next: expect.stringContaining('robots.txt'),
  });
  expect(paths(site)).not.toContain('/closed');

  rig.settings.unpacedSites = [site.host];
  expect((await agent.open(`${site.url}/closed`)).text).toContain('Inside');
});

test(
  "no task has another's pages or cookies, and only a kept profile outlasts its task",
  { timeout: 180_000 },
  async () => {
    const { rig, site } = await setUp();
    site.pages['/in'] = `<title>Signed in</title>Welcome<script>document.cookie = 'who=me; max-age=999'</script>`;
    site.pages['/'] = 'Home';
    async function cookieOf(agent) {
      expect(JSON.stringify(agent.first)).not.toContain('Signed in');
      await agent.open(site.url);
      return site.requests.at(-1).cookie;
    }

    rig.settings.keepBrowserProfile = true;
    const first = await rig.agent();
    await first.open(`${site.url}/in`);
    expect((await rig.agent()).first.block.reason).toBe('busy');
    first.end();
    const second = await rig.agent();
    expect(await cookieOf(second)).toBe('who=me');

    rig.settings.keepBrowserProfile = false;
    const third = await rig.agent();
    second.end();
    expect(await cookieOf(third)).toBeUndefined();
    third.end();
    await vi.waitFor(() => expect(readdirSync(join(rig.folder, 'tasks'))).toEqual([]), 20_000);
  },
);

test('where the screenshot fails, text takes its place and steps still run', async () => {
  const { rig, site } = await setUp(() => {
    throw new Error('the picture is damaged');
  });
  site.pages['/'] = `<button onclick="this.textContent = 'Pressed'">Show</button>`;
  const agent = await rig.agent({ mode: 'visual' });
  const result = await agent.open(site.url, click('Show'));
  expect(result).toMatchObject({ status: 'ok', text: expect.stringContaining('[button Pressed') });
  expect(result.limits).toContain('No picture: the picture is damaged.');
});
