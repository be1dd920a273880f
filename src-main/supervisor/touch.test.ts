import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../test-support/supervisor/world.ts';

const row = (text, y, x = 20) => elementOf('text', text, { box: { x, y, width: 80, height: 20 } });
const scroll = (direction, amount, at = [200, 110]) => ({ action: 'scroll', direction, amount, at });
const drag = (at, to) => ({ action: 'drag', at, to });

/** A touch screen with a row of mail at the top, a picture in the middle, and a row whose actions show at the bottom. */
async function setUp() {
  const phone = createWorld();
  const bounds = { x: 0, y: 0, width: 400, height: 600 };
  Object.assign(phone.screen, {
    displays: [{ id: 'main', bounds }],
    windows: [{ ...phone.screen.windows[0], app: 'Simulator', bounds }],
  });
  const surface = { ...phone.surface, kind: 'simulator', presence: undefined, touch: { notch: 100 } };
  surface.openApp = async () => (
    (phone.screen.windows = [{ ...phone.screen.windows[0], id: (phone.screen.front = 'next') }]),
    true
  );
  const readers = [treeOf({ e: [row('Lunch today?', 100), row('Invoice', 500), row('삭제', 500, 310)] })];
  const world = createWorld({ others: [{ kind: 'simulator', open: async () => ({ surface, readers }) }] });
  return { world, phone, client: await world.operator('tester', { on: 'simulator' }) };
}

test.each([
  ['a long scroll to the right on a row', 'delete', scroll('right')],
  ['a long scroll to the left on a row', 'other', scroll('left', 2)],
  ['a second notch on the same row', 'delete', scroll('right', 1), scroll('right', 1)],
  ['one notch on a row whose Delete shows', 'delete', scroll('right', 1, [200, 510])],
  ['a drag across a row', 'delete', drag([380, 110], [30, 125])],
  [
    'the same drag in parts',
    'delete',
    { action: 'move', at: [380, 110] },
    { action: 'mousedown' },
    { action: 'move', at: [30, 110] },
    { action: 'mouseup' },
  ],
])('%s needs a Confirm', async (_what, risk, ...steps) => {
  const { world, phone, client } = await setUp();
  const call = client.do(steps);
  await world.clock.advance(5_000);
  expect(world.prompt()).toMatchObject({ kind: 'confirm', risk });
  await world.answer(false);
  expect((await world.finish(call)).steps.at(-1).state).toBe('not-run');
  expect(phone.input().filter((input) => !input.startsWith('move'))).toHaveLength(steps.length === 2 ? 1 : 0);
});

test.each([
  ['scrolling down a list', scroll('down', 9)],
  ['one notch there, and one back', scroll('right', 1), scroll('left', 1)],
  ['paging through pictures', scroll('right', 5, [200, 300]), drag([380, 300], [30, 300])],
  ['going back from the edge', drag([4, 110], [300, 110])],
])('%s does not', async (_what, ...steps) => {
  const { world, client } = await setUp();
  expect((await world.finish(client.do(steps))).block).toBeUndefined();
});

test.each([
  [{ action: 'click', at: [9, 9], button: 'right' }],
  [
    { action: 'keydown', key: 'shift' },
    { action: 'click', at: [9, 9] },
  ],
  [{ action: 'mousedown' }, scroll('down')],
])('what one finger cannot do is invalid, before any step runs (%#)', async (...steps) => {
  const { world, phone, client } = await setUp();
  const { block } = await world.finish(client.do([{ action: 'click', at: [5, 5] }, ...steps]));
  expect(block).toMatchObject({ reason: 'invalid', next: expect.stringContaining('long press') });
  expect(phone.input()).toEqual([]);
});

test('an app that is opened has the keys at once', async () => {
  const { world, phone, client } = await setUp();
  const start = world.clock.now();
  const { block } = await world.finish(
    client.do([
      { action: 'open', app: 'Notes' },
      { action: 'type', text: 'a' },
    ]),
  );
  expect([block, phone.input()]).toEqual([undefined, ['type a']]);
  expect(world.clock.now() - start).toBeLessThan(5_000);
});
