import { expect, test } from 'vitest';
import { Refused } from '../surfaces/surface.ts';
import { blank, fill } from '../vision/bitmap.ts';
import { createWorld, treeOf } from '../../test-support/supervisor/world.ts';

const CLICK = [{ action: 'click', at: [10, 10] }];

/** A world with two more surfaces: a browser with a pointer of its own, and a simulator that borrows the person's. */
function setUp() {
  const [browser, simulator] = [createWorld(), createWorld()];
  const told = [];
  const sourceOf = (surface) => ({
    kind: surface.kind,
    open: async () => (told.push(`open ${surface.kind}`), { surface, readers: [] }),
    leave: () => told.push(`leave ${surface.kind}`),
  });
  const others = [
    sourceOf({ ...browser.surface, kind: 'browser', presence: undefined }),
    sourceOf({ ...simulator.surface, kind: 'simulator' }),
  ];
  return { world: createWorld({ others }), browser, told };
}

test('a background surface works on while the person types, a prompt is open and another task holds the desktop', async () => {
  const { world, browser } = setUp();
  await world.operator('writer');
  const client = await world.operator('reader', { on: 'browser' });
  void world.client('third').look();
  await world.clock.advance(0);
  world.touch();
  world.screen.menuOpen = true;
  world.screen.health.locked = true;

  expect(await world.finish(client.do(CLICK))).toMatchObject({ status: 'ok' });
  expect(browser.input()).toEqual(['move 10,10', 'down left', 'up left']);
  expect(world.input()).toEqual([]);
  expect(world.prompt().task.client.name).toBe('third');
  expect(world.controls.status().holder.client.name).toBe('writer');
});

test('a surface that shares the pointer takes the same lock as the desktop', async () => {
  const { world } = setUp();
  await world.operator('tester', { on: 'simulator' });
  const other = await world.viewer('writer');
  expect((await world.finish(other.do(CLICK))).block.reason).toBe('busy');
});

test('each surface is asked for apart, and a do goes to the surface of its frame, also a stale one', async () => {
  const { world } = setUp();
  const client = await world.operator('agent', { on: 'browser' });
  const stale = client.frameId;
  await world.finish(client.do(CLICK));
  await world.finish(client.look());
  expect(client.frameId).toMatch(/^b/);

  const look = client.look({ on: 'desktop' });
  await world.clock.advance(0);
  expect(world.prompt()).toMatchObject({ kind: 'view', surface: 'desktop' });
  await world.answer(true);
  await world.finish(look);

  client.frameId = stale;
  const { block, frameId } = await world.finish(client.do(CLICK));
  expect([block.reason, frameId[0]]).toEqual(['stale-frame', 'b']);
});

test('a surface is opened only when it is called on, and is told when that task ends', async () => {
  const { world, told } = setUp();
  (await world.viewer('writer')).session.end();
  expect(told).toEqual([]);
  (await world.viewer('reader', { on: 'browser' })).session.end();
  expect(told).toEqual(['open browser', 'leave browser']);
});

test.each([
  [new Refused('no-permission', 'None is booted.', 'no-device'), { obstacle: 'no-device' }],
  [new Error('xcrun has crashed'), { obstacle: undefined, culprit: 'xcrun has crashed' }],
])('the person is told why a surface cannot be reached (%#)', async (error, told) => {
  const world = createWorld({ others: [{ kind: 'simulator', open: () => Promise.reject(error) }] });
  const { block } = await world.finish(world.client('tester').look({ on: 'simulator' }));
  expect(block.next).toContain(error.message);
  expect(world.events.findLast(({ type }) => type === 'blocked')).toMatchObject({ reason: 'no-permission', ...told });
});

test('a surface that is slow to start is waited for, and starts only once it may be seen', async () => {
  let isStarted = false;
  const running = Promise.withResolvers();
  const start = () => ((isStarted = true), running.promise);
  const surface = { ...createWorld().surface, kind: 'browser', presence: undefined, start };
  const world = createWorld({ others: [{ kind: 'browser', open: async () => ({ surface, readers: [] }) }] });
  const look = world.client('reader').look({ on: 'browser' });
  await world.clock.advance(0);
  expect(isStarted).toBe(false);
  await world.answer(true);
  await world.clock.advance(20_000);
  running.resolve();
  expect([isStarted, (await world.finish(look)).status]).toEqual([true, 'ok']);
});

test('a capture that is taken after its frame has gone out does not use up what the surface tells once', async () => {
  const browser = createWorld();
  const news = [];
  const health = async () => ({ locked: false, limits: news.splice(0) });
  const surface = { ...browser.surface, kind: 'browser', presence: undefined, isSlowToCapture: true, health };
  browser.screen.windows.length = 1;
  const world = createWorld({ others: [{ kind: 'browser', open: async () => ({ surface, readers: [treeOf({})] }) }] });
  const client = await world.viewer('reader', { on: 'browser' });
  const look = client.look({ mode: 'text' });
  await world.clock.advance(0);
  await look;
  browser.screen.log.length = 0;
  news.push('A download was saved.');
  await world.clock.advance(100);
  expect(browser.screen.log).toEqual(['capture']);
  expect((await world.finish(client.look())).limits).toEqual(['A download was saved.']);
});

test('what a surface tells once reaches a call that ends before any capture', async () => {
  const news = [];
  const health = async () => ({ locked: false, limits: news.splice(0) });
  const surface = { ...createWorld().surface, kind: 'browser', presence: undefined, schemes: ['https:'], health };
  const world = createWorld({ others: [{ kind: 'browser', open: async () => ({ surface, readers: [] }) }] });
  const client = await world.operator('reader', { on: 'browser' });
  news.push('A download was saved.');
  const { block, limits } = await world.finish(client.do([{ action: 'open', url: 'ftp://example.com' }]));
  expect([block.reason, limits]).toEqual(['off-limits', ['A download was saved.']]);
});

test('a text frame that was read by OCR keeps the pixels that were read, so a later change is noticed', async () => {
  const browser = createWorld();
  browser.screen.windows.length = 1;
  const [{ bounds }] = browser.screen.windows;
  let hasChanged = false;
  async function capture(area) {
    const bitmap = blank(area, 0xff_ff_ff);
    if (hasChanged) fill(bitmap, { x: 20 - area.x, y: 20 - area.y, width: 12, height: 12 }, 0);
    return bitmap;
  }
  const displays = async () => [{ id: 'page', bounds }];
  const surface = {
    ...browser.surface,
    kind: 'browser',
    presence: undefined,
    isSlowToCapture: true,
    displays,
    capture,
  };
  const read = async () => ((hasChanged = true), { lines: [], unread: [], limits: [] });
  const others = [{ kind: 'browser', open: async () => ({ surface, readers: [] }) }];
  const world = createWorld({ others, ocr: { read, warm() {} } });
  const client = await world.operator('reader', { on: 'browser', mode: 'visual' });
  hasChanged = false;
  await world.finish(client.look({ mode: 'text' }));
  expect((await world.finish(client.do([{ action: 'click', at: [25, 25] }]))).block?.reason).toBe('target-moved');
});
