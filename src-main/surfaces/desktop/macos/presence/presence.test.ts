// These run against stand-ins for macOS. They prove our marshalling and parsing, not what macOS does.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { compileMac } from '../../../../../test-support/macos/mac.ts';

const openMac = compileMac();
const [MOVED, KEY_DOWN, KEY_UP, WHEEL] = [5, 10, 11, 22];

afterEach(() => vi.useRealTimers());

/** Sends one of everything with readings between, which also proves the tap where it can hear. */
async function work(desktop) {
  const steps = [
    () => desktop.move({ x: 40, y: 40 }),
    () => desktop.key('shift', true),
    () => desktop.button('left', true, 1),
    () => desktop.move({ x: 80, y: 60 }),
    () => desktop.button('left', false, 1),
    () => desktop.key('a', true),
    () => desktop.key('a', false),
    () => desktop.key('shift', false),
    () => desktop.scroll('down'),
  ];
  const readings = [await desktop.presence.read()];
  for (const step of steps) readings.push(await step().then(() => desktop.presence.read()));
  return readings;
}

async function rises({ presence }, action) {
  const before = await presence.read();
  await action();
  return (await presence.read()).count > before.count;
}

describe.each([
  ['a working tap', {}],
  ['no tap', { tapRefused: true }],
  ['a tap that is silently given no keys', { tapLacksKeys: true }],
  ['secure input', { secureInput: true }],
])('with %s', (_, scene) => {
  test('our own input is nobody', async () => {
    const readings = await work((await openMac(scene)).desktop);
    expect(new Set(readings.map(({ count }) => count)).size).toBe(1);
    expect(readings.filter(({ holding, quietMs }) => holding || quietMs < 100_000)).toEqual([]);
  });

  test('a key, a wheel, a move, a warp and another program are each noticed', async () => {
    const { desktop, input, mac } = await openMac(scene);
    await work(desktop);
    expect(await rises(desktop, () => input(KEY_UP))).toBe(true);
    expect(await rises(desktop, () => input(WHEEL))).toBe(true);
    expect(await rises(desktop, () => input(MOVED, { x: 81, y: 60 }))).toBe(true);
    expect(await rises(desktop, () => mac.call('void StandInWarp(double x, double y)', 5, 5))).toBe(true);
    expect(await rises(desktop, () => input(KEY_UP, { pid: 4242 }))).toBe(true);
    expect((await desktop.presence.read()).quietMs).toBeLessThan(100_000);
  });

  test('a key or a nudge in the middle of our own is noticed', async () => {
    const { desktop, input } = await openMac(scene);
    await work(desktop);
    const keyAmongOurs = async () => {
      await desktop.key('a', true);
      input(KEY_DOWN, { code: 1 });
      await desktop.key('b', true);
    };
    const nudgeBeforeOurs = () => (input(MOVED, { x: 9, y: 9 }), desktop.move({ x: 80, y: 60 }));
    expect([await rises(desktop, keyAmongOurs), await rises(desktop, nudgeBeforeOurs)]).toEqual([true, true]);
  });

  test('a move that goes nowhere is nobody', async () => {
    const { desktop, input } = await openMac(scene);
    await work(desktop);
    expect(await rises(desktop, () => input(MOVED, { x: 80, y: 60 }))).toBe(false);
  });
});

test('input from before the first reading counts', async () => {
  const { desktop, input } = await openMac();
  input(KEY_UP);
  expect((await desktop.presence.read()).quietMs).toBeLessThan(100_000);
});

test('says when someone holds a key, and does not take Caps Lock for one', async () => {
  const { desktop, input } = await openMac();
  input(KEY_DOWN, { code: 0x39 });
  expect((await desktop.presence.read()).holding).toBe(false);
  input(KEY_DOWN, { code: 0x38 });
  expect((await desktop.presence.read()).holding).toBe(true);
});

test('keys are still noticed when secure input comes on after the tap was proven', async () => {
  const { desktop, input, mac } = await openMac();
  await work(desktop);
  expect(await rises(desktop, () => (mac.set({ secureInput: true }), input(KEY_UP)))).toBe(true);
  expect(await rises(desktop, () => (input(KEY_UP), mac.set({ secureInput: false })))).toBe(true);
});

test('a key is still noticed when a proven tap goes deaf without a word', async () => {
  const { desktop, input, mac } = await openMac();
  await desktop.presence.read();
  await desktop.key('a', true);
  expect(await rises(desktop, () => (mac.set({ tapLacksKeys: true }), input(KEY_UP)))).toBe(true);
});

test.each([true, false])('a disabled tap (notice: %s) is enabled again, and the gap is made up for', async (notice) => {
  const { desktop, input, mac } = await openMac();
  await work(desktop);
  const missed = () => (
    mac.call('void StandInDisableTap(bool withNotice)', notice),
    input(WHEEL),
    desktop.key('a', true)
  );
  expect(await rises(desktop, missed)).toBe(true);
  expect(mac.call('bool StandInTapRuns()')).toBe(true);
});

test('without timers there is a reading only while the tap is proven to hear everything', async () => {
  const { desktop, mac } = await openMac({ timersBroken: true });
  const readings = await work(desktop);
  expect([readings[0], readings.at(-1)]).toEqual([undefined, expect.objectContaining({ holding: false })]);
  mac.set({ secureInput: true });
  expect(await desktop.presence.read()).toBeUndefined();
});

test('there is no reading once neither the tap nor the timers have noticed our event', async () => {
  const { desktop } = await openMac({ eventsDropped: true });
  await desktop.presence.read();
  await desktop.scroll('down');
  await vi.waitFor(async () => expect(await desktop.presence.read()).toBeUndefined(), 20_000);
});

test('nothing runs before the first reading or long after the last, and nothing is missed', async () => {
  const { desktop, input, mac } = await openMac();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
  const activity = () => [mac.call('bool StandInTapRuns()'), vi.getTimerCount()];
  expect(activity()).toEqual([false, 0]);
  await work(desktop);
  expect(activity()).toEqual([true, 2]);
  const keyAtRest = () => {
    vi.advanceTimersByTime(30_000);
    expect(activity()).toEqual([false, 0]);
    input(KEY_UP);
  };
  expect(await rises(desktop, keyAtRest)).toBe(true);
});

test('a key state that hangs leaves the main thread free, and gives no reading until it answers', async () => {
  const { desktop, mac } = await openMac({ hangsIn: 'CGEventSourceKeyState' });
  expect([await desktop.presence.read(), await desktop.presence.read()]).toEqual([undefined, undefined]);
  expect(mac.notes()).toEqual(['hung in CGEventSourceKeyState']);
  mac.set({ hangsIn: undefined });
  await vi.waitFor(async () => expect(await desktop.presence.read()).toMatchObject({ holding: false }), 20_000);
});
