import { expect, test } from 'vitest';
import { createWorld } from '../../../test-support/supervisor/world.ts';
import { blank } from '../../vision/bitmap.ts';

const isOdd = (count: number) => Math.floor(count) % 2 === 1;

test.each([
  ['changes at once', 'verified', (ms) => ms >= 0],
  ['changes after two seconds', 'verified', (ms) => ms >= 2_000],
  ['shows a message after a second, for three', 'verified', (ms) => ms >= 1_000 && ms < 4_000],
  ['changes by itself every second', 'sent', (ms) => isOdd((ms + 500) / 1_000)],
  ['changes by itself every three seconds', 'sent', (ms) => isOdd((ms + 2_000) / 3_000)],
  ['changes by itself every 4.5 seconds', 'sent', (ms) => isOdd((ms + 500) / 4_500)],
])('a key after which the window %s is %s', async (_, state, isDarkAfter) => {
  const world = createWorld();
  const agent = await world.operator();
  let pressedAt: number | undefined;
  world.screen.hook = (what) => void (what === 'up left' && (pressedAt = world.clock.time));
  world.surface.capture = async (area) =>
    blank(area, pressedAt !== undefined && isDarkAfter(world.clock.time - pressedAt) ? 0 : 0xff_ff_ff);
  const { steps } = await world.finish(agent.do([{ action: 'key', key: 'left', expect: { changed: true } }]));
  expect(steps[0].state).toBe(state);
});

test('a page that comes late is not watched for a slow ticker', async () => {
  const world = createWorld();
  const agent = await world.operator();
  const [window] = world.screen.windows;
  let shownAt: number | undefined;
  const show = () => ([window.title, shownAt] = ['Orders', world.clock.time]);
  world.screen.hook = (what) => void (what === 'up left' && world.clock.after(1_000, show));
  world.surface.capture = async (area) => blank(area, shownAt === undefined ? 0xff_ff_ff : 0);
  const { steps } = await world.finish(agent.do([{ action: 'key', key: 'left', expect: { changed: true } }]));
  expect([steps[0].state, world.clock.time - shownAt < 2_500]).toEqual(['verified', true]);
});
