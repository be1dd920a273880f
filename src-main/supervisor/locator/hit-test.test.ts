import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';

const MORE = elementOf('button', 'More', { visible: elementOf().box });
const BANNER = elementOf('button', 'Accept cookies');

/** Clicks More in a page whose tree lists all of it, while its hit test gives `at`. */
async function clickMore(at) {
  const tree = { ...treeOf({}), read: async () => ({ elements: [MORE], url: 'https://shop.example/' }) };
  const world = createWorld({ readers: [{ ...tree, at: async (_, point) => at(point) }] });
  const agent = await world.operator();
  const { block } = await world.finish(agent.do([{ action: 'click', at: { text: 'More' } }]));
  return { block, input: world.input() };
}

test.each([
  ['all of it', () => MORE, '20,10'],
  ['its top', ({ y }) => (y < 8 ? MORE : undefined), '20,6'],
  ['its bottom, under a banner', ({ y }) => (y > 12 ? MORE : BANNER), '20,13'],
  ['its left', ({ x }) => (x < 8 ? MORE : undefined), '6,10'],
  ['its right', ({ x }) => (x > 32 ? MORE : undefined), '33,10'],
])('a button is clicked where it shows: %s', async (_, at, point) => {
  expect((await clickMore(at)).input).toEqual([`move ${point}`, 'down left', 'up left']);
});

test.each([
  [undefined, 'would not reach'],
  [BANNER, 'lies where'],
])('a button that shows nowhere is not clicked (%#)', async (under, why) => {
  expect(await clickMore(() => under)).toMatchObject({
    block: { reason: 'target-moved', next: expect.stringContaining(why) },
    input: [],
  });
});

test.each(['More columns', ''])(
  'a button under a fixed bar that says %j is scrolled out from under it',
  async (label) => {
    const page = { role: 'document', text: '', scrolls: true, box: MORE.box, visible: MORE.box };
    const elements = [elementOf('button', label), elementOf('button', 'More', { parent: page, can: ['scrollTo'] })];
    const act = async () => Boolean((elements[1].box = { ...MORE.box, y: 30 }));
    const world = createWorld({ readers: [{ ...treeOf({ e: elements }), act }] });
    const { steps } = await world.finish((await world.operator()).do([{ action: 'click', at: { text: 'More' } }]));
    expect([steps[0].hit, world.input()[0]]).toEqual(['button More', 'move 20,35']);
  },
);

test('a button is judged by the reading that found it, and by a new one after a prompt', async () => {
  const box = { ...MORE.box, y: 40 };
  const elements = [elementOf('button', 'More', { box }), elementOf('text', 'All is well.')];
  const tree = treeOf({ e: elements });
  let reads = 0;
  const world = createWorld({ readers: [{ ...tree, read: (window) => (reads++, tree.read(window)) }] });
  const agent = await world.operator('agent', { mode: 'visual' });
  const click = (text) => agent.do([{ action: 'click', at: { text } }]);
  reads = 0;
  await world.finish(click('More'));
  expect([reads, world.input().length]).toEqual([1, 3]);

  elements[0].text = 'Yes';
  elements[1].text = 'Delete this file for good?';
  const call = click('Yes');
  await world.clock.advance(1_000);
  expect(world.prompt()).toMatchObject({ risk: 'delete' });
  elements[1].text = 'Pay $900 for this order?';
  await world.answer(true);
  expect([(await world.finish(call)).block?.reason, world.input().length]).toEqual(['target-moved', 3]);
});
