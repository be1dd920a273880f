import { execFileSync } from 'node:child_process';
import { request } from 'node:https';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { serveProxy } from '../../../test-support/browser/proxy.ts';
import { serve } from '../../../test-support/browser/site.ts';
import { serveSockets } from '../../../test-support/browser/socket-site.ts';
import { openSurface } from '../../../test-support/browser/surface.ts';
import { get, Routes } from './proxy.ts';
import { SocketRelay } from './sockets/relay.ts';

const { signal } = new AbortController();
let proxy, site, sockets;

beforeEach(async () => {
  [proxy, site, sockets] = await Promise.all([serveProxy(), serve({}, 'shop.test'), serveSockets()]);
});
afterEach(() => {
  for (const server of [proxy, site, sockets]) server.close();
});

test("pages, robots.txt, writes and sockets go by the system's proxy, or nowhere", async () => {
  const exceptions = { '127.0.0.1': 'DIRECT', 'inside.test': 'DIRECT', 'other.test': 'PROXY 127.0.0.1:1' };
  const resolve = async (url) => exceptions[new URL(url).hostname] ?? `PROXY ${proxy.host};DIRECT`;
  const { surface, folder, close } = await openSurface(undefined, resolve);
  onTestFinished(close);
  const held = [];
  surface.writes.hold(async ({ body }) => held.push(body) > 0);
  const speak = (url, words) => `<script>s = new WebSocket('${url}'); s.onopen = () => s.send('${words}')</script>`;
  site.pages['/'] = speak(sockets.url.replace('127.0.0.1', 'live.test'), 'far');
  site.pages['/near'] = speak(sockets.url, 'near');

  await surface.openUrl(site.url, signal);
  await vi.waitFor(() => expect(sockets.messages).toEqual(['far']), 20_000);
  await surface.openUrl(`${site.url.replace('shop.test', '127.0.0.1')}/near`, signal);
  await vi.waitFor(() => expect(sockets.messages).toEqual(['far', 'near']), 20_000);
  await expect(surface.openUrl('http://other.test/', signal)).rejects.toThrow('another proxy for other.test');
  await expect(surface.openUrl('http://inside.test/', signal)).rejects.toThrow('exempts inside.test');
  expect([held, proxy.passed]).toEqual([
    ['far', 'near'],
    ['GET shop.test/robots.txt', 'GET shop.test/', 'CONNECT live.test'],
  ]);

  const commands = execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' }).split('\n');
  expect(commands.filter((line) => line.includes(folder)).join()).not.toMatch(/\w\.relay\.invalid/);
});

test('the robots.txt of a secure site is asked for through a tunnel', async () => {
  const asking = get(async () => `PROXY ${proxy.host}`, new URL(`https://${site.host}/robots.txt`), { signal });
  // The site speaks no TLS, so the request gets no further.
  await expect(asking).rejects.toThrow();
  expect(proxy.passed).toEqual(['CONNECT shop.test']);
});

test("a task's own site may be exempt, and a SOCKS proxy is refused", async () => {
  const routes = await Routes.of(
    async (url) => (url.includes('inside') ? 'DIRECT' : 'PROXY p.test:1'),
    ['inside.test', 'shop.test;inside.test'],
  );
  await routes.check(new URL('https://wiki.inside.test/'));
  expect(routes.preference('').bypass_list).toContain('https://*.inside.test');
  expect(routes.preference('').bypass_list).not.toContain('shop.test');
  await expect(Routes.of(async () => 'SOCKS5 p.test:1')).rejects.toThrow('SOCKS5 proxy');
});

test('the relay serves only a client that knows its name', async () => {
  const relay = await SocketRelay.start(async () => 'DIRECT');
  onTestFinished(() => relay.close());
  relay.rules = { allowsSocket: () => true, allowsMessage: async () => true };
  const { hostname, port } = new URL(relay.address);
  const isServed = (servername) =>
    new Promise((answer) =>
      request({ host: '127.0.0.1', port, servername, method: 'CONNECT', path: sockets.host, rejectUnauthorized: false })
        .on('connect', () => answer(true))
        .on('error', () => answer(false))
        .end(),
    );
  expect(await Promise.all(['', 'other.relay.invalid', hostname].map(isServed))).toEqual([false, false, true]);
});
