import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { centre } from '../../../src-shared/geometry.ts';
import { serve } from '../../../test-support/browser/site.ts';
import { serveSockets } from '../../../test-support/browser/socket-site.ts';
import { openSurface } from '../../../test-support/browser/surface.ts';
import { BODY_CHARS } from '../writes.ts';
import { newCertificate } from './sockets/certificate.ts';

const { signal } = new AbortController();
const certificate = newCertificate();
const until = (check) => vi.waitFor(check, 20_000);
const script = (body) => (response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(body);
const post = (path = '/to', more = '') => `fetch('${path}', { method: 'POST', body: 'a=1', ${more} })`;
const FORM = '<form method=post action=/to><input name=a value=1><button>Go</button></form>';
const SUBMIT = '<script>document.forms[0].submit()</script>';

let shared, browser, site, other, sockets, held, release;
const arrived = () => [site, other].flatMap(({ requests }) => requests.filter(({ path }) => path.startsWith('/to')));

function subscribe() {
  held = [];
  release = browser.surface.writes.hold((write, gone) => new Promise((answer) => held.push({ write, gone, answer })));
}
const nth = (index) => until(() => held[index] ?? expect.unreachable(`write ${index} is not held`));

async function show(html) {
  site.pages['/'] = `<!doctype html><title>Page</title>${html}`;
  await browser.surface.openUrl(site.url, signal);
}

/** Lets the browser make a whole round trip, which anything that it had already let go would have made first. */
async function settle() {
  await browser.surface.openUrl(`${site.url}/quiet`, signal);
}

async function click(words) {
  const window = await browser.surface.front();
  const { box } = (await browser.reader.read(window, signal)).elements.find(({ text }) => text === words);
  await browser.surface.move(centre(box));
  for (const down of [true, false]) await browser.surface.button('left', down, 1);
}

async function ownBrowser(sites) {
  const own = (browser = await openSurface(sites));
  onTestFinished(own.close);
  subscribe();
}

beforeAll(async () => {
  setDefaultCACertificates([...getCACertificates(), certificate.cert]);
  // The app takes service workers away with a script in the page. They are left here, as for a page that got round it.
  const launch = chromium.launchPersistentContext.bind(chromium);
  vi.spyOn(chromium, 'launchPersistentContext').mockImplementation((profile, options) =>
    launch(profile, { ...options, serviceWorkers: 'allow' }),
  );
  shared = await openSurface();
});
afterAll(() => shared.close());
beforeEach(async () => {
  browser = shared;
  [site, other, sockets] = await Promise.all([
    serve({ '/to': 'Done', '/quiet': '' }),
    serve({}, 'localhost'),
    serveSockets(),
  ]);
  subscribe();
});
afterEach(async () => {
  release();
  if (browser === shared) await until(settle);
  for (const server of [site, other, sockets]) server.close();
});

/** Each gives a page that runs a script in one kind of place. */
const PLACES = {
  'the page': (code) => `<script>${code}</script>`,
  'a frame': (code) => ((site.pages['/frame'] = `<script>${code}</script>`), '<iframe src=/frame></iframe>'),
  'a frame in a frame from another site': (code) => {
    Object.assign(other.pages, { '/': '<iframe src=/frame></iframe>', '/frame': `<script>${code}</script>` });
    return `<iframe src=${other.url}></iframe>`;
  },
  'a new empty frame': (code) => `<iframe></iframe><script>frames[0].eval(${JSON.stringify(code)})</script>`,
  'a worker': (code) => ((site.pages['/w.js'] = script(code)), `<script>new Worker('/w.js')</script>`),
  'a shared worker': (code) => ((site.pages['/w.js'] = script(code)), `<script>new SharedWorker('/w.js')</script>`),
  'a service worker': (code) => {
    site.pages['/w.js'] = script(code);
    return `<script>navigator.serviceWorker.register('/w.js')</script>`;
  },
};
const windowOf = async (place) => (/shared|service/.test(place) ? undefined : (await browser.surface.front()).id);

test.each(Object.keys(PLACES))('a request from %s is dropped on a no, and sent once on a yes', async (place) => {
  await show(PLACES[place](`${post('/to-no')}.catch(() => ${post()})`));
  (await nth(0)).answer(false);
  const { write, answer } = await nth(1);
  expect(write).toMatchObject({ kind: 'request', method: 'POST', body: 'a=1', isNavigation: false });
  expect([write.windowId, arrived()]).toEqual([await windowOf(place), []]);
  answer(true);
  await until(() => expect(arrived()).toMatchObject([{ path: '/to', body: 'a=1' }]));
});

test.each(Object.keys(PLACES))('messages from %s are held one by one, in order', async (place) => {
  await show(
    PLACES[place](
      `s = new WebSocket('${sockets.url}'); s.onopen = () => ['하나', 'two', 'three'].map((m) => s.send(m))`,
    ),
  );
  const { write, answer } = await nth(0);
  expect(write).toEqual({
    kind: 'message',
    url: sockets.url,
    body: '하나',
    isNavigation: false,
    windowId: await windowOf(place),
  });
  expect([held.length, sockets.messages]).toEqual([1, []]);
  answer(true);
  (await nth(1)).answer(false);
  (await nth(2)).answer(true);
  await until(() => expect(sockets.messages).toEqual(['하나', 'three']));
});

const leaving = (code) =>
  `<script>onpagehide = () => ${code}; onload = () => setTimeout(() => (location = '/quiet'))</script>`;
const closing = (code) =>
  `<script>w = open('/quiet'); w.onload = () => { w.eval("onpagehide = () => ${code}"); w.close() }</script>`;

test.each([
  ['XHR', `<script>x = new XMLHttpRequest(); x.open('PUT', '/to'); x.send('a=1')</script>`, { method: 'PUT' }],
  ['a bare DELETE', `<script>fetch('/to', { method: 'DELETE' })</script>`, { method: 'DELETE', body: '' }],
  [
    'an override',
    `<script>${post('/to', `headers: { 'X-HTTP-Method-Override': 'delete' }`)}</script>`,
    { overrides: ['DELETE'] },
  ],
  ['a beacon', `<script>navigator.sendBeacon('/to', new Blob(['a=1']))</script>`, { kind: 'beacon', body: 'a=1' }],
  ['a ping', '<a href=#x ping=/to></a><script>document.links[0].click()</script>', { kind: 'beacon' }],
  ['a form', FORM + SUBMIT, { isNavigation: true, fields: [{ name: 'a', value: '1' }] }],
  [
    'a form into a frame',
    `<iframe name=f></iframe>${FORM.replace('>', ' target=f>')}${SUBMIT}`,
    { isNavigation: true },
  ],
  ['a form into a pop-up', FORM.replace('>', ' target=_blank>') + SUBMIT, { windowId: expect.any(String) }],
  ['a beacon on leaving', leaving(`navigator.sendBeacon('/to', 'a=1')`), { body: 'a=1' }],
  ['keepalive on leaving', leaving(post('/to', 'keepalive: true')), { body: 'a=1' }],
  ['fetchLater', leaving('0') + `<script>fetchLater('/to', { method: 'POST', body: 'a=1' })</script>`, { body: 'a=1' }],
  ['keepalive as a pop-up closes', closing(post('/to', 'keepalive: true')), { body: 'a=1' }],
  [
    'a long body',
    `<script>fetch('/to', { method: 'POST', body: 'x'.repeat(2e6) })</script>`,
    { body: 'x'.repeat(BODY_CHARS), isPartial: true },
  ],
  [
    'bytes',
    `<script>fetch('/to', { method: 'POST', body: Uint8Array.of(255, 0) })</script>`,
    { body: '', isPartial: true },
  ],
])('holds %s', async (_, html, expected) => {
  site.pages['/start'] = `<!doctype html>${html}`;
  await show(`<meta http-equiv=refresh content="0; url=/start">`);
  const { write, answer } = await nth(0);
  expect([write, arrived()]).toMatchObject([expected, []]);
  answer(true);
  await until(() => expect(arrived()).toHaveLength(1));
  expect(held).toHaveLength(1);
});

test('gives the fields and file names of a multipart form', async () => {
  await show(
    `<form method=post action=/to enctype=multipart/form-data><input name=to value=Kim><input type=file name=file title=Pick onchange="document.title = 'Chosen'"><button>Go</button></form>`,
  );
  const path = join(browser.folder, 'plan.txt');
  writeFileSync(path, 'The plan');
  await click('Pick');
  await until(async () => expect((await browser.surface.front()).title).toBe('Choose a file'));
  await browser.surface.type(`${path}\n`, { check() {}, sent() {} });
  await until(async () => expect((await browser.surface.front()).title).toBe('Upload a file'));
  await click('Upload');
  await until(async () => expect((await browser.surface.front()).title).toBe('Chosen'));
  await click('Go');
  const { write, answer } = await nth(0);
  expect(write.fields).toEqual([
    { name: 'to', value: 'Kim' },
    { name: 'file', value: 'plan.txt', isFile: true },
  ]);
  answer(true);
  await until(() => expect(arrived()[0].body).toContain('The plan'));
});

test.each([
  ['redirect', (response) => response.writeHead(307, { location: '/to-again' }).end()],
  ['reload', '<script>onload = () => setTimeout(() => location.reload())</script>'],
])('asks again before a %s sends the body again', async (_, page) => {
  site.pages['/to'] = page;
  await show(FORM);
  await click('Go');
  (await nth(0)).answer(true);
  (await nth(1)).answer(false);
  await settle();
  expect([held.map(({ write }) => write.isRepeat), arrived().length]).toEqual([[undefined, true], 1]);
});

test.each([
  ['form', FORM],
  [
    'synchronous request',
    `<button onclick="x = new XMLHttpRequest(); x.open('POST', '/to', false); x.send()">Go</button>`,
  ],
])('nothing wedges while a %s is held, and the page goes on after a no', async (_, html) => {
  const { surface, reader } = browser;
  await show(html);
  await click('Go');
  const { answer } = await nth(0);
  const window = await surface.front();
  expect(await surface.windows()).toContainEqual(window);
  await surface.drain(signal);
  // A page that is merely waited for fails with "not answering", after a long time.
  expect(await reader.read(window, signal)).toBeUndefined();
  const picture = await surface.capture(window.bounds, signal).then(
    () => 'drawn',
    ({ message }) => message,
  );
  expect(['drawn', 'the tab cannot be drawn']).toContain(picture);
  await expect(surface.key('a', true)).rejects.toThrow('waiting');
  answer(false);
  await until(async () => expect((await reader.read(window, signal)).elements.at(-1).text).toBe('Go'));
  expect(arrived()).toEqual([]);
});

test('what is held is dropped when the subscriber leaves, and so is all that follows or fails to be judged', async () => {
  await show(`<script>${post()}.catch(() => ${post()}).catch(() => (document.title = 'Dropped'))</script>`);
  const { gone, answer } = await nth(0);
  release();
  answer(true);
  const isDropped = async () => expect((await browser.surface.front()).title).toBe('Dropped');
  await until(isDropped);
  browser.surface.writes.hold(() => Promise.reject(new Error('No judge.')));
  await show(`<script>${post()}.catch(() => (document.title = 'Dropped'))</script>`);
  await until(isDropped);
  expect([gone.aborted, held.length, arrived()]).toEqual([true, 1, []]);
});

test('nothing leaves as the task ends', async () => {
  await ownBrowser();
  const busy = `setInterval(() => ${post()}.catch(() => {}), 10)`;
  await show(`${PLACES['a service worker'](busy)}<script>${busy}; onpagehide = () => navigator.sendBeacon('/to', 'bye');
    fetchLater('/to', { method: 'POST' }); s = new WebSocket('${sockets.url}'); s.onopen = () => s.send('held')</script>`);
  await until(() => expect(new Set(held.map(({ write }) => `${write.kind} ${write.windowId}`)).size).toBe(3));
  await browser.close();
  expect([held.every(({ gone }) => gone.aborted), arrived(), sockets.messages]).toEqual([true, [], []]);
});

test('nothing leaves when the app is killed', async () => {
  site.pages['/'] = `<script>fetch('/to', { method: 'DELETE' })</script>`;
  const app = fork(join(import.meta.dirname, '../../../test-support/browser/holding-app.ts'), [site.url], {
    execArgv: [],
  });
  onTestFinished(() => void app.kill('SIGKILL'));
  const [folder] = await once(app, 'message');
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  app.kill('SIGKILL');
  await until(() =>
    expect(execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' }).includes(folder)).toBe(false),
  );
  await settle();
  expect(arrived()).toEqual([]);
});

test("a write that is allowed still keeps to the task's sites and to robots.txt", async () => {
  await ownBrowser([site.host, other.host]);
  browser.settings.unpacedSites = [];
  site.pages['/robots.txt'] = 'User-agent: *\nDisallow: /to';
  site.pages['/w.js'] = script(`new WebSocket('${sockets.url}')`);
  await show(`${FORM}<script>new Worker('/w.js'); ${post(`${other.url}/to`)}</script>`);
  const { answer } = await nth(0);
  await browser.surface.start([site.host]);
  answer(true);
  await click('Go');
  const told = [sockets.host, other.host, 'robots.txt'].map((words) => expect.stringContaining(words));
  await until(async () => expect((await browser.surface.health()).limits).toEqual(expect.arrayContaining(told)));
  expect([held.length, arrived(), sockets.handshakes]).toEqual([1, [], []]);
});

test('a secure socket works both ways, stays alive while held, and outlasts its page', async () => {
  const secure = await serveSockets(certificate);
  onTestFinished(secure.close);
  other.pages['/'] = `<script>s = new WebSocket('${secure.url}');
    s.onopen = () => s.send('x'.repeat(3e5)); s.onmessage = ({ data }) => s.send('got ' + data.length)</script>`;
  await browser.surface.openUrl(other.url, signal);
  const first = await nth(0);
  await new Promise((resolve) => [...secure.clients][0].on('pong', resolve).ping());
  first.answer(true);
  const second = await nth(1);
  await settle();
  second.answer(true);
  await until(() => expect([secure.messages[1], secure.clients.size]).toEqual(['got 300000', 0]));
  expect([first.write.isPartial, secure.handshakes]).toMatchObject([true, [{ origin: other.url }]]);
});

test('a socket is not opened to a server that is not trusted, or to this computer from an unknown origin', async () => {
  const untrusted = await serveSockets(newCertificate());
  onTestFinished(untrusted.close);
  const attempt = (url) => `<script>new WebSocket('${url}').onerror = () => top.postMessage(0, '*')</script>`;
  await show(`<script>count = 0; onmessage = () => (document.title = ++count)</script>
    ${attempt(untrusted.url)}<iframe sandbox=allow-scripts srcdoc="${attempt(sockets.url)}"></iframe>`);
  await until(async () => expect((await browser.surface.front()).title).toBe('2'));
  expect([untrusted.handshakes, sockets.handshakes]).toEqual([[], []]);
});

test('a socket has its cookies, and its message is no longer asked about once the server hangs up', async () => {
  await show(
    `<script>document.cookie = 'who=me'; new WebSocketStream('${sockets.url}').opened.then(({ writable }) => writable.getWriter().write('one'))</script>`,
  );
  const { gone } = await nth(0);
  expect(sockets.handshakes).toMatchObject([{ cookie: 'who=me' }]);
  sockets.close();
  await until(() => expect(gone.aborted).toBe(true));
});
