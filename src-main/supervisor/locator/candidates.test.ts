import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';

const click = (at) => [{ action: 'click', at }];
const edit = (y, more = {}) => elementOf('button', 'Edit', { box: { x: 4, y, width: 20, height: 10 }, ...more });
const scrolledPast = (rows) => [
  ...Array.from({ length: rows }, (_, i) => edit((i - rows) * 20, { offscreen: true })),
  ...[0, 20, 40].map((y) => edit(y)),
];

test("nth counts the candidates and find's matches alike", async () => {
  const line = elementOf('text', 'Edit', { box: { x: 0, y: 0, width: 40, height: 10 } });
  const world = createWorld({ readers: [treeOf({ e: [line, ...scrolledPast(10)] })] });
  const agent = await world.operator();
  const { candidates } = (await world.finish(agent.do(click({ text: 'Edit' })))).block;
  const { matches } = await world.finish(agent.look({ find: 'Edit' }));
  expect(matches.slice(0, 13)).toEqual(candidates);
  await world.finish(agent.do([{ action: 'move', at: { text: 'Edit', nth: 12 } }]));
  expect(world.input().at(-1)).toBe(`move ${candidates[11].at}`);
});

test('a long list of candidates starts with those in view, and says at which nth', async () => {
  const world = createWorld({ readers: [treeOf({ e: scrolledPast(30) })] });
  const { block } = await world.finish((await world.operator()).do(click({ text: 'Edit' })));
  expect(block.candidates.map(({ at }) => at[1])).toEqual([5, 25, 45]);
  expect(block.next).toContain('nth 31');
});

test('a page that never says where its words are holds up no call', async () => {
  const elements = [elementOf('text', 'one two two', { visible: elementOf().box, range: () => new Promise(() => {}) })];
  const world = createWorld({ readers: [{ ...treeOf({}), read: async () => ({ elements }) }] });
  const agent = await world.operator();
  expect((await world.finish(agent.look({ find: 'one' }))).status).toBe('blocked');
  for (const text of ['one', 'two']) expect((await world.finish(agent.do(click({ text })))).status).toBe('blocked');
  expect(world.input()).toEqual([]);
});
