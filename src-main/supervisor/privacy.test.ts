import { expect, test } from 'vitest';
import { blank } from '../vision/bitmap.ts';
import { createWorld, elementOf, treeOf, windowOf } from '../../test-support/supervisor/world.ts';

test('no event names a private app that takes the keyboard', async () => {
  const world = createWorld({ privateApps: () => ['Browser'] });
  const agent = await world.operator();
  world.screen.front = 'b';
  expect((await world.finish(agent.do([{ action: 'type', text: 'a' }]))).block.reason).toBe('front-changed');
  expect(JSON.stringify(world.events)).not.toContain('Browser');
});

test.each([
  ['MyPassword7', '•••••• Password strength: weak', false],
  ['Armstrong#1969', 'Strength: strong', false],
  ['Armstrong#1969', 'Hello, Armstrong', false],
  ['strong', 'strong', false],
  ['Buy more milk', 'Buy more milk', true],
])('typing %j where pixels alone show %j reveals it: %s', async (text, shown, isRevealed) => {
  const lines = [{ text: shown, box: { x: 0, y: 40, width: 30, height: 10 }, glyphs: [] }];
  const seen = () => (world.input().length > 0 ? lines : []);
  const world = createWorld({ ocr: { read: async () => ({ lines: seen(), unread: [], limits: [] }), warm() {} } });
  world.surface.capture = async (area) => blank(area, world.input().length);
  await world.finish((await world.operator()).do([{ action: 'type', text }]));
  expect(JSON.stringify(world.events).includes(text)).toBe(isRevealed);
});

test('a text whose check outlasts its call is revealed by the time that all texts are decided', async () => {
  const { promise: read, resolve } = Promise.withResolvers();
  const world = createWorld({ ocr: { read: () => read, warm() {} } });
  world.surface.capture = async (area) => blank(area, world.input().length);
  const agent = await world.operator('agent', { mode: 'visual' });
  await world.finish(agent.do([{ action: 'type', text: 'Buy more milk' }]));
  const record = world.textsDecided().then(() => JSON.stringify(world.events));
  await world.clock.advance(1_000);
  resolve({ lines: [{ text: 'Buy more milk', box: { x: 0, y: 40, width: 30, height: 10 }, glyphs: [] }], unread: [] });
  expect(await record).toContain('Buy more milk');
});

test.each([
  ['KeePassXC', ['private']],
  ['Mousepad', []],
])('a picture of the taskbar, while a window of %s is minimised, is masked as %j', async (app, masked) => {
  const world = createWorld();
  world.screen.windows = [{ ...windowOf('t', 'Panel', 40, 30, 'system'), speaksForOthers: 'panel' }];
  world.surface.allTitles = async () => [{ app, title: 'Bank accounts' }];
  await world.viewer('agent', { mode: 'visual' });
  expect(world.events.findLast(({ type }) => type === 'frame').frame.masked).toEqual(masked);
});

test.each([
  [['Signal'], ['private']],
  [[], []],
])('a picture of a notification, while %j are private and have no window, is masked as %j', async (listed, masked) => {
  const world = createWorld({ privateApps: () => listed });
  world.screen.windows = [{ ...windowOf('n', 'Dunst', 40, 30, 'popup'), speaksForOthers: 'notification' }];
  await world.viewer('agent', { mode: 'visual' });
  expect(world.events.findLast(({ type }) => type === 'frame').frame.masked).toEqual(masked);
});

test.each(['before', 'after'])('a taskbar that was masked %s the frame takes no click', async (when) => {
  const world = createWorld();
  const titles = [{ app: 'KeePassXC', title: 'Bank accounts' }];
  world.screen.windows[1] = { ...windowOf('t', 'Panel', 40, 30, 'system'), speaksForOthers: 'panel' };
  world.surface.allTitles = async () => (when === 'before' ? titles : []);
  const agent = await world.operator('agent', { mode: 'visual' });
  world.surface.allTitles = async () => titles;
  const { block } = await world.finish(agent.do([{ action: 'click', at: [60, 30] }]));
  expect([block?.reason, world.input()]).toEqual(['off-limits', []]);
});

test.each([
  ['over two lines', ['Delete the key', 'AKIAIOSFODNN7EXAMPLE?']],
  ['after a long text', [`${'This key signs each request. '.repeat(12)}Delete the key AKIAIOSFODNN7EXAMPLE?`]],
])("an app's question %s is shown as it is spelt, and is not kept", async (_, lines) => {
  const box = (y) => ({ x: 2, y, width: 30, height: 8 });
  const prose = lines.map((text, nth) => elementOf('text', text, { box: box(2 + 10 * nth) }));
  const world = createWorld({ readers: [treeOf({ e: [...prose, elementOf('button', 'OK', { box: box(40) })] })] });
  world.screen.windows[0].kind = 'dialog';
  const call = (await world.operator()).do([{ action: 'click', at: { text: 'OK' } }]);
  await world.clock.advance(2_000);
  expect(world.prompt().evidence.asked).toBe('Delete the key AKIAIOSFODNN7EXAMPLE?');
  await world.answer(false);
  await world.finish(call);
  expect(JSON.stringify(world.events.findLast(({ type }) => type === 'answered'))).not.toMatch(/akia/i);
});
