// These run against a stand-in for osascript. They prove our marshalling and parsing, not what macOS does.
import { chromium } from '@playwright/test';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { CHROMIUM_FLAGS } from '../../../../test-support/desktop/desktop.ts';
import { pageReader } from '../page/page-reader.ts';
import { appleEventsTransport } from './apple-events.ts';

const { signal } = new AbortController();
const bounds = { x: 100, y: 50, width: 800, height: 680 };
const chrome = { id: '7', app: 'Google Chrome', title: '가게', pid: 42, kind: 'normal', bounds };
const WORDS = '"); 색상 \\ 😀';
const folder = mkdtempSync(join(tmpdir(), 'chaperone-osascript-'));
const [osascript, scenePath] = [join(folder, 'stand-in-osascript'), join(folder, 'scene.json')];
let browser;
let server;
let shop;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args: CHROMIUM_FLAGS });
  const page = await browser.newPage({ viewport: { width: 800, height: 600 }, deviceScaleFactor: 2 });
  await page.setContent(`<button style="position: fixed; left: 10px; top: 10px">${WORDS}</button>`);
  server = createServer(async (request, response) => response.end(await page.evaluate(await text(request))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  shop = { name: '가게', bounds, page: `http://127.0.0.1:${server.address().port}` };
  const script = join(import.meta.dirname, '../../../../test-support/readers/stand-in-osascript.cjs');
  writeFileSync(osascript, `#!/bin/sh\nexec '${process.execPath}' '${script}' '${scenePath}' "$@"`, { mode: 0o755 });
});
afterAll(async () => {
  server.close();
  await browser.close();
  rmSync(folder, { recursive: true });
});

function readerOf(scene) {
  writeFileSync(scenePath, JSON.stringify({ pid: 42, ...scene }));
  return pageReader(appleEventsTransport(osascript));
}

test.each(['Google Chrome', 'Safari'])('reads the right window of %s, in points, with any text intact', async (app) => {
  const others = [
    { name: 'Other', bounds, errorNumber: 1 },
    { name: '가게', bounds: { ...bounds, x: 300 }, errorNumber: 1 },
  ];
  const reader = readerOf({ isSafari: app === 'Safari', windows: [...others, shop] });
  const [button] = (await reader.read({ ...chrome, app }, signal)).elements;
  expect(button).toMatchObject({ role: 'button', text: WORDS, box: { x: 110, y: 140 } });
  expect((await button.range(0, 6, false)).width).toBeLessThan(button.box.width);
});

test('has no answer for twin windows, a browser that has quit, or another app', async () => {
  expect(await readerOf({ windows: [shop, shop] }).read(chrome, signal)).toBeUndefined();
  expect(await readerOf({ windows: [shop] }).read({ ...chrome, pid: 43 }, signal)).toBeUndefined();
  expect(await readerOf({ windows: [shop] }).read({ ...chrome, app: 'Notes' }, signal)).toBeUndefined();
});

test.each([
  [12, 'View > Developer > Allow JavaScript from Apple Events'],
  [8, 'Settings > Developer > Allow JavaScript from Apple Events'],
  [-1743, 'Privacy & Security > Automation'],
  [-1708, 'error -1708'],
])('explains error %d', async (errorNumber, words) => {
  await expect(readerOf({ windows: [{ ...shop, errorNumber }] }).read(chrome, signal)).rejects.toThrow(words);
});

test('asks a browser that refused again only after a while', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const reader = readerOf({ windows: [{ ...shop, errorNumber: 12 }] });
  await expect(reader.read(chrome, signal)).rejects.toThrow('Allow JavaScript');
  readerOf({ windows: [shop] });
  await expect(reader.read(chrome, signal)).rejects.toThrow('Allow JavaScript');
  vi.advanceTimersByTime(20_000);
  expect((await reader.read(chrome, signal)).elements).toHaveLength(1);
});
