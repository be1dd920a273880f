import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';

/** A list of 60 rows that tells only the six in view. A notch moves it by one. */
async function clickIn(top, at) {
  const rows = Array.from({ length: 60 }, (_, index) => elementOf('option', `Mail ${index}`));
  const elements = { e: [] };
  function show(first) {
    top = Math.min(54, Math.max(0, first));
    elements.e = rows.slice(top, top + 6);
    for (const [index, row] of elements.e.entries()) row.box = { x: 0, y: 10 * index, width: 40, height: 10 };
  }
  show(top);
  const tree = treeOf(elements);
  const partial = [{ x: 0, y: 0, width: 40, height: 60 }];
  const read = async (window) => ({ ...(await tree.read(window)), cut: true, partial });
  const world = createWorld({ readers: [{ ...tree, read }] });
  world.screen.hook = (what) => show(top + ({ 'scroll down': 1, 'scroll up': -1 }[what] ?? 0));
  const agent = await world.operator();
  return { ...(await world.finish(agent.do([{ action: 'click', at }]))), input: world.input() };
}

test.each([
  [0, 'Mail 47'],
  [52, 'Mail 9'],
])('a list that tells only its view is scrolled from row %i until it shows %s', async (top, text) => {
  expect((await clickIn(top, { text })).steps).toEqual([{ state: 'sent', hit: `option ${text}` }]);
});

test('what is not seen there is still not called absent, and a button is not looked for', async () => {
  const { block, notes, input } = await clickIn(20, { text: 'Invoice' });
  expect([block.reason, input.includes('down left')]).toEqual(['unreadable', false]);
  expect(notes.join()).toContain('scrolled in search');
  expect((await clickIn(20, { text: 'Reply', role: 'button' })).input).toEqual([]);
});
