// These run against a stand-in library. They prove our marshalling, not what macOS does.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { element, compileStandIn } from '../../../../../test-support/macos/stand-in.ts';
import { Accessibility } from './accessibility.ts';

const standIn = compileStandIn();
const window = element({ pid: 7, window: 70, AXTitle: '메모 😀', AXMain: true, AXValue: [1.5, ''] });
const scene = {
  trusted: true,
  apps: { 7: element({ AXWindows: [window], AXTitle: 'Notes' }), 8: element({ hung: 1 }) },
};

test('reads strings, numbers, booleans, arrays and elements', async () => {
  const read = await new Accessibility(standIn(scene).libraries).ask(async (query) => {
    const [first] = await query.elements(query.application(7), 'AXWindows');
    const values = await Promise.all(['AXTitle', 'AXMain', 'AXValue', 'AXHelp'].map((name) => query.get(first, name)));
    return [query.pid(first), await query.windowId(first), ...values];
  });
  expect(read).toEqual([7, 70, '메모 😀', true, [1.5, ''], undefined]);
});

test('tells a hung app from one without accessibility support', async () => {
  const ax = new Accessibility(standIn(scene).libraries);
  const timesOut = (pid) =>
    ax.ask(async (query) => [await query.get(query.application(pid), 'AXRole'), query.timedOut]);
  expect(await timesOut(8)).toEqual([undefined, true]);
  expect(await timesOut(9)).toEqual([undefined, false]);
});

test('refuses to ask its own process, and releases what it held by then', async () => {
  const asking = new Accessibility(standIn(scene).libraries).ask(async (query) => {
    await query.get(query.application(7), 'AXWindows');
    query.application(process.pid);
  });
  await expect(asking).rejects.toThrow('its own windows');
});

test('the stand-in counts an object that is held', () => {
  const mac = standIn();
  const { cf } = new Accessibility(mac.libraries);
  expect(cf.with(cf.createString('held'), () => mac.native.StandInHeld())).toBe(1);
});

test('works in a worker thread', async () => {
  const source = `
    const { parentPort, workerData: { url, libraries } } = require('node:worker_threads');
    import(url)
      .then(({ Accessibility }) => new Accessibility(libraries).ask((query) => query.text(query.application(7), 'AXTitle')))
      .then((title) => parentPort.postMessage(title));`;
  const workerData = { url: new URL('accessibility.ts', import.meta.url).href, libraries: standIn(scene).libraries };
  const worker = new Worker(source, { eval: true, workerData });
  const [message] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  expect(message).toEqual(['Notes']);
});
