// The checks themselves run on a real display, in e2e/setup.spec.ts.
import { expect, test, vi } from 'vitest';
import { createWorld } from '../../test-support/supervisor/world.ts';
import { CHECKS } from './checks.ts';
import { runSuite } from './suite.ts';

function start(checks) {
  const world = createWorld();
  const page = { on: 'desktop', heard: [], close: vi.fn() };
  const { signal } = new AbortController();
  const client = { kind: 'shell', name: 'shell' };
  const findings = Array.fromAsync(runSuite({ door: world.door, client, checks, openPage: async () => page, signal }));
  return { world, page, findings };
}

test('after Deny nothing is captured or sent, no check passes, and the page closes', async () => {
  const { world, page, findings } = start(CHECKS);
  await world.answer(false);
  const [first, ...rest] = await findings;
  expect(first).toMatchObject({ state: 'failed', detail: 'blocked: denied' });
  expect(rest.map(({ state }) => state)).toEqual(CHECKS.slice(1).map(() => 'not-run'));
  expect([world.screen.log, world.controls.status().tasks, page.close.mock.calls.length]).toEqual([[], [], 1]);
});

test('text that should not have arrived stays out of the report', async () => {
  function run(trial) {
    page.heard.push({ kind: 'text', what: '안녕 my clipboard' });
    return trial.expectText('안녕하세요');
  }
  const { page, findings } = start([{ name: 'Typing', run }]);
  expect(await findings).toEqual([
    { name: 'Typing', state: 'failed', detail: 'sent 5 characters; the field holds 15, the first 2 right' },
  ]);
});
