import { expect, test } from 'vitest';
import { aimIn } from '../../../src-shared/live-frame.ts';
import { createWorld, treeOf, windowOf } from '../../../test-support/supervisor/world.ts';
import { blank, fill } from '../../vision/bitmap.ts';
import { sleep } from '../clock.ts';
import { SharedCamera } from './shared-camera.ts';
import { shrink } from './shrink.ts';

const [WHITE, GREY] = [255, 128];
const wait = (ms) => [{ action: 'wait', ms }];

/** A picture is the blue of two pixels, one near each side. `paint` changes what the screen shows. */
function setUp(extra = {}) {
  const encode = ({ data, width }) => ({ data: [data[4 * 5], data[4 * (width - 5)]] });
  const world = createWorld({ imaging: { encode }, readers: [treeOf({})], ...extra });
  const paint = { blue: WHITE };
  const { capture } = world.surface;
  world.surface.capture = async (area) => blank(await capture(area), paint.blue);
  const captures = () => world.screen.log.filter((what) => what === 'capture').length;
  return {
    world,
    paint,
    watch(client) {
      const frames = [];
      const end = world.controls.watch(client.session.task.id, (frame) => frames.push(frame));
      return { frames, end, last: () => frames.at(-1) };
    },
    async capturesIn(ms) {
      const before = captures();
      await world.clock.advance(ms);
      return captures() - before;
    },
  };
}

test('a task that reads text has several frames a second, of its window, and only changes are shown', async () => {
  const { world, paint, watch, capturesIn } = setUp();
  const client = await world.operator('agent', { mode: 'text' });
  const { frames } = watch(client);
  const call = client.do(wait(9_000));
  await world.clock.advance(5_000);
  expect(await capturesIn(1_000)).toBeGreaterThanOrEqual(4);
  expect(frames).toMatchObject([{ area: world.screen.windows[0].bounds, picture: { data: [WHITE, WHITE] } }]);
  paint.blue = 7;
  await world.clock.advance(300);
  expect(frames.map(({ picture }) => picture.data[0])).toEqual([WHITE, 7]);
  expect((await world.finish(call)).status).toBe('ok');
});

test('they are no events, and neither end nor use up a frame id', async () => {
  const { world, watch } = setUp();
  const client = await world.operator();
  const heard = [];
  world.door.subscribe((event) => heard.push(event));
  const { frames } = watch(client);
  await world.clock.advance(2_000);
  expect([frames.length, heard]).toEqual([1, []]);
  const number = () => parseInt(client.frameId.slice(1));
  const before = number();
  expect((await world.finish(client.do(wait(0)))).status).toBe('ok');
  expect(number()).toBe(before + 1);
});

test('none is taken before View', async () => {
  const { world, watch, capturesIn } = setUp();
  const client = world.client();
  const look = client.look();
  const { frames } = watch(client);
  expect(await capturesIn(5_000)).toBe(0);
  await world.answer(true);
  await world.finish(look);
  await world.clock.advance(500);
  expect(frames).toHaveLength(1);
});

test.each([
  ['paused', (world, isOn) => world.controls.pause(isOn)],
  ['locked', (world, isOn) => (world.screen.health.locked = isOn)],
])('none is taken while %s, and the last is marked as still', async (_, set) => {
  const { world, watch, capturesIn } = setUp();
  const { last } = watch(await world.viewer());
  await world.clock.advance(500);
  set(world, true);
  expect(await capturesIn(5_000)).toBe(0);
  expect(last().stillSince).toBeLessThanOrEqual(world.clock.time - 5_000);
  set(world, false);
  expect(await capturesIn(1_500)).toBeGreaterThan(0);
  expect(last().stillSince).toBeUndefined();
});

test.each([
  ['the view has closed', ({ end }) => end()],
  ['the task has ended', ({ client }) => client.session.end()],
  ['Stop', ({ world }) => world.controls.stop()],
  ['the settings have broken', ({ settings }) => (settings.problem = 'Broken.')],
])('none is taken after %s, and one that was under way is dropped', async (_, act) => {
  const settings = {};
  const { world, watch, capturesIn } = setUp({ settingsProblem: () => settings.problem });
  const client = await world.viewer();
  await world.clock.advance(1_000);
  const { frames, end } = watch(client);
  world.screen.hook = () => act({ world, client, end, settings });
  expect(await capturesIn(5_000)).toBe(1);
  expect(frames).toEqual([]);
});

test('a task that rests has fewer frames and then no timer, until it calls again', async () => {
  const { world, watch, capturesIn } = setUp();
  const client = await world.viewer();
  const { last } = watch(client);
  await world.clock.advance(10_000);
  expect(await capturesIn(5_000)).toBe(5);
  await world.clock.advance(20_000);
  const { after } = world.clock;
  let timers = 0;
  world.clock.after = (...timer) => (timers++, after(...timer));
  expect([await capturesIn(60_000), timers]).toEqual([0, 0]);
  expect(last().stillSince).toBeDefined();
  await world.finish(client.look());
  expect(await capturesIn(1_000)).toBeGreaterThanOrEqual(4);
});

test.each([
  ['a private app', windowOf('k', 'KeePassXC', 20, 30, 'popup'), {}],
  ['a window of our own', windowOf('p', 'Chaperone', 20, 1), {}],
  ['what lies outside the grant', windowOf('m', 'Mail', 20, 30, 'popup'), { apps: ['Editor'] }],
])('%s is masked where it lies over the window', async (_, above, look) => {
  const { world, watch } = setUp();
  const { last } = watch(await world.viewer('agent', look));
  world.screen.windows.unshift(above);
  await world.clock.advance(500);
  expect(last().picture.data).toEqual([WHITE, GREY]);
});

test('a covered window is shown by itself, and is masked once its app is private', async () => {
  const privateApps = [];
  const { world, watch } = setUp({ privateApps: () => privateApps });
  world.screen.windows.unshift(windowOf('m', 'Mail', 30, 30));
  world.surface.captureWindow = async ({ id, bounds }) => blank(bounds, id === 'b' ? 9 : 0);
  const { last } = watch(await world.viewer('agent', { window: 'Browser' }));
  await world.clock.advance(500);
  expect(last()).toMatchObject({ area: { x: 40, width: 40 }, picture: { data: [9, 9] } });
  privateApps.push('Browser');
  await world.clock.advance(500);
  expect(last().picture.data).toEqual([GREY, GREY]);
});

test('the browser has frames too, which use up none of its news and stop for the lock of the desktop', async () => {
  const news = [];
  const browser = createWorld();
  const health = async () => ({ locked: false, limits: news.splice(0) });
  const surface = { ...browser.surface, kind: 'browser', presence: undefined, health };
  const { world, watch } = setUp({ others: [{ kind: 'browser', open: async () => ({ surface, readers: [] }) }] });
  const client = await world.viewer('reader', { on: 'browser' });
  const { frames } = watch(client);
  news.push('A download was saved.');
  await world.clock.advance(500);
  expect([frames.length, news.length]).toEqual([1, 1]);
  world.screen.health.locked = true;
  browser.screen.log.length = 0;
  await world.clock.advance(2_000);
  expect(browser.screen.log).toEqual([]);
});

test('where captures are slow and go one at a time, no call takes longer for being watched', async () => {
  async function run(isWatched) {
    const { world, paint, watch } = setUp();
    const client = await world.operator();
    let queue = Promise.resolve();
    world.surface.capture = (area, signal) => {
      const taking = queue.then(() => sleep(world.clock, 100, signal));
      queue = taking.catch(() => {});
      return taking.then(() => blank(area, paint.blue));
    };
    const { frames = [] } = isWatched ? watch(client) : {};
    for (let call = 0; call < 8; call++) {
      await world.clock.advance(37 * call);
      paint.blue = call;
      await world.finish(client.do([{ action: 'key', key: 'Right' }]));
    }
    return { frames, times: world.events.filter(({ type }) => type === 'replied').map(({ ms }) => ms) };
  }
  const [watched, alone] = [await run(true), await run(false)];
  expect(watched.times).toEqual(alone.times);
  expect(new Set(watched.frames.map(({ picture }) => picture.data[0])).size).toBeGreaterThan(4);
});

test("a frame that is due while the task watches the screen is a copy of the task's own capture", async () => {
  async function run(isWatched) {
    const { world, paint, watch, capturesIn } = setUp();
    const client = await world.operator();
    world.screen.hook = () => void (paint.blue = (paint.blue + 100) % 256);
    void client.do([{ action: 'key', key: 'Right' }]);
    await world.clock.advance(100);
    const { frames = [] } = isWatched ? watch(client) : {};
    return { frames, captures: await capturesIn(900) };
  }
  const [watched, alone] = [await run(true), await run(false)];
  expect(watched.captures).toBe(alone.captures);
  expect(watched.frames.length).toBeGreaterThanOrEqual(3);
});

test("a task's capture of a part of a window is not shown as the whole", async () => {
  const { surface, clock, screen } = createWorld();
  const [camera, [window], { signal }] = [new SharedCamera(surface, clock), screen.windows, new AbortController()];
  surface.captureWindow = async ({ bounds }, _signal, part) => blank(part ?? bounds, part ? 1 : 2);
  const capturePart = () => camera.forTasks.captureWindow(window, signal, { x: 0, y: 0, width: 10, height: 10 });
  await capturePart();
  const live = camera.captureLive(window, signal);
  await capturePart();
  await clock.advance(500);
  expect((await live).data[0]).toBe(2);
});

test('none is taken within a short burst of keys, and a long one is still seen', async () => {
  const { world, watch } = setUp();
  const client = await world.operator();
  watch(client);
  world.screen.hook = (what) => what.startsWith('type') && sleep(world.clock, 10, new AbortController().signal);
  async function capturesAmong(keys) {
    world.screen.log.length = 0;
    await world.finish(client.do([{ action: 'type', text: `<${'a'.repeat(keys)}>` }]));
    const { log } = world.screen;
    return log.slice(log.indexOf('type <'), log.indexOf('type >')).filter((what) => what === 'capture').length;
  }
  expect(await capturesAmong(100)).toBe(0);
  expect(await capturesAmong(500)).toBeGreaterThanOrEqual(2);
});

test('none is taken within a quick call, and a slower one is seen', async () => {
  const { world, watch, capturesIn } = setUp();
  const client = await world.operator('agent', { mode: 'text' });
  watch(client);
  await world.clock.advance(40_000);
  const call = client.do(wait(2_000));
  expect([await capturesIn(450), await capturesIn(150)]).toEqual([0, 1]);
  await world.finish(call);
});

test('a machine that is slow to make a picture gets fewer', async () => {
  const encode = () => ((world.clock.time += 20), { data: '' });
  const { world, paint, watch, capturesIn } = setUp({ imaging: { encode } });
  watch(await world.viewer());
  world.screen.hook = () => void paint.blue--;
  expect(await capturesIn(2_000)).toBeOneOf([3, 4]);
});

test("an aim in the model's frame is found in the live frame", async () => {
  const { world, watch } = setUp();
  world.screen.front = 'b';
  const { last } = watch(await world.viewer());
  await world.clock.advance(500);
  const half = { width: 60, height: 30 };
  expect(aimIn(last(), half, { at: { x: 25, y: 10 }, to: { x: 5, y: 5 } })).toEqual({ at: { x: 10, y: 20 } });
  expect(aimIn(last(), half, { at: { x: 5, y: 5 } })).toBeUndefined();
});

test('a large picture is shrunk to fit, with each colour in its place', () => {
  const large = blank({ width: 2560, height: 1440 }, 0xff_80_01);
  fill(large, { x: 1282, y: 0, width: 1278, height: 1440 }, 0x01_80_ff);
  const { width, height, data } = shrink(large, { width: 640, height: 400 });
  const at = (x) => [...data.subarray(4 * (359 * 640 + x)).subarray(0, 4)];
  expect([width, height]).toEqual([640, 360]);
  expect([0, 320, 639].map(at)).toEqual([
    [1, 128, 255, 255],
    [128, 128, 128, 255],
    [255, 128, 1, 255],
  ]);
});
