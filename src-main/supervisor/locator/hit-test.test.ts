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
