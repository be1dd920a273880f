import { expect, test } from 'vitest';
import { createWorld, windowOf } from '../../../test-support/supervisor/world.ts';

test.each([
  ['one of our windows', 'c', ['focus e']],
  ['no window', undefined, ['focus e']],
  ['a window that the person has chosen since', 'b', []],
])('the keyboard is with %s', async (_, front, input) => {
  const world = createWorld();
  world.screen.windows.unshift(windowOf('dock', 'Dock', 0, 5, 'system'), windowOf('main', 'Chaperone', 0, 1));
  world.screen.front = front;
  await world.controls.returnKeyboard();
  expect(world.input()).toEqual(input);
});

test.each([
  ['hangs', () => new Promise(() => {})],
  ['fails', () => Promise.reject(new Error('No permission'))],
])('an answer is not held up when focusing %s', async (_, hook) => {
  const world = createWorld();
  Object.assign(world.screen, { front: 'c', hook });
  const returning = world.controls.returnKeyboard();
  await world.clock.advance(500);
  await expect(returning).resolves.toBeUndefined();
});
