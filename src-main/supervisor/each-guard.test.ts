// The guards that no other quick test would miss. Each case differs from a call that goes through in one thing only.
import { expect, test } from 'vitest';
import { blank, fill } from '../vision/bitmap.ts';
import { createWorld } from '../../test-support/supervisor/world.ts';

const click = { action: 'click', at: [20, 20] };
const type = { action: 'type', text: 'abc' };
const on = (trigger, effect) => (world) => (world.screen.hook = (what) => void (what === trigger && effect(world)));

function keepMoving(world) {
  world.touch();
  world.clock.after(200, () => keepMoving(world));
}

async function withLetters(area) {
  const bitmap = blank(area, 0xff_ff_ff);
  fill(bitmap, { x: 14, y: 14, width: 10, height: 10 }, 0);
  return bitmap;
}

test.each([
  ['nothing is wrong', click, () => {}, undefined, ['move 20,20', 'down left', 'up left']],
  ['a hand keeps moving', type, keepMoving, 'user-active', []],
  ['a hand moves in mid-text', type, on('type a', (world) => world.touch()), 'user-active', ['type a']],
  ['the computer sleeps in mid-text', type, on('type a', (world) => world.slept()), 'stale-frame', ['type a']],
  [
    'the pointer drifts',
    click,
    ({ surface }) => (surface.pointer = async () => ({ x: 30, y: 20 })),
    'target-moved',
    ['move 20,20'],
  ],
  ['the pixels have changed', click, ({ surface }) => (surface.capture = withLetters), 'target-moved', []],
  [
    'a window comes under the pointer',
    click,
    on('move 20,20', ({ screen }) => screen.windows.unshift({ ...screen.windows[0], id: 'new' })),
    'target-moved',
    ['move 20,20'],
  ],
  ['another window is in front', click, ({ screen }) => (screen.front = 'b'), 'front-changed', []],
  [
    'the displays have changed',
    click,
    ({ screen }) => (screen.displays = [{ ...screen.displays[0], id: 'new' }]),
    'stale-frame',
    [],
  ],
  [
    'the tray icon is there',
    click,
    ({ own }) => (own.trayIcon = () => ({ x: 15, y: 15, width: 10, height: 10 })),
    'off-limits',
    [],
  ],
  ['a password manager is there', click, ({ screen }) => (screen.windows[0].app = 'KeePassXC'), 'off-limits', []],
])('when %s', async (_, step, arrange, reason, input) => {
  const world = createWorld();
  const agent = await world.operator();
  arrange(world);
  const { block } = await world.finish(agent.do([step]));
  expect([block?.reason, world.input()]).toEqual([reason, input]);
});

test('no input is sent off the record', async () => {
  const record = {};
  const world = createWorld({ recordProblem: () => record.problem });
  const agent = await world.operator();
  record.problem = 'The disk is full.';
  expect([(await world.finish(agent.do([type]))).block.reason, world.input()]).toEqual(['no-permission', []]);
});

test("no input is sent while another task's prompt is open", async () => {
  const world = createWorld();
  const agent = await world.operator();
  void world.client('other').look();
  await world.clock.advance(0);
  const call = agent.do([type]);
  await world.clock.advance(5_000);
  expect(world.input()).toEqual([]);
  await world.answer(true);
  expect((await world.finish(call)).status).toBe('ok');
});

test('a locked screen is not captured', async () => {
  const world = createWorld();
  const agent = await world.viewer();
  world.screen.health.locked = true;
  world.screen.log.length = 0;
  expect([(await world.finish(agent.look())).block.reason, world.screen.log]).toEqual(['screen-locked', []]);
});
