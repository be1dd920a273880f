// Where apps tell a double click by its timing, as on X11, two steps must not add up to one that was never judged.
import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';

const DOUBLE_CLICK_MS = 500;

const file = elementOf('cell', 'update.sh');
const other = elementOf('cell', 'notes.txt', { box: { x: 5, y: 30, width: 30, height: 10 } });
const click = (text, more = {}) => ({ action: 'click', at: { text }, ...more });

/** Whether the second press of these steps came soon enough after the first to make a double click. */
async function isQuick(elements, steps, surface = { doubleClickMs: DOUBLE_CLICK_MS }) {
  const world = createWorld({ readers: [treeOf({ e: elements })] });
  Object.assign(world.surface, surface);
  const agent = await world.operator();
  const times = [];
  world.screen.hook = (what) => what === 'down left' && times.push(world.clock.time);
  expect(await world.finish(agent.do(steps))).toMatchObject({ status: 'ok' });
  expect(times).toHaveLength(2);
  return times[1] - times[0] < DOUBLE_CLICK_MS;
}

const PRESS = [{ action: 'mousedown' }, { action: 'mouseup' }];

test.each([
  ['another click', [click('update.sh')]],
  ['a press and a release', PRESS],
  ['a drag', [{ action: 'drag', at: { text: 'update.sh' }, to: [30, 10] }]],
])('a click on a program makes no double click with %s', async (_what, next) => {
  expect(await isQuick([file], [click('update.sh'), ...next])).toBe(false);
});

test.each([
  ['a double click', [other], [click('notes.txt', { count: 2 })]],
  ['a click elsewhere', [file, other], [click('update.sh'), click('notes.txt')]],
  ['a second click on a button', [elementOf('button', 'Next page')], [click('Next page'), click('Next page')]],
])('%s is not held back', async (_what, elements, steps) => {
  expect(await isQuick(elements, steps)).toBe(true);
});

test('nothing is held back where each press carries its count', async () => {
  expect(await isQuick([file], [click('update.sh'), ...PRESS], {})).toBe(true);
});
