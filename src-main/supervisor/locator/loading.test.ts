import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';

const at = (y: number) => ({ box: { x: 2, y, width: 30, height: 8 } });
const link = (text: string) => ({ action: 'click', at: { text, role: 'link' } });

test('between two pages, a link is not looked for in the pixels, where a tab may have its words', async () => {
  const pages = { e: [elementOf('link', 'Manual', at(10))] };
  const tree = treeOf(pages);
  let isLoading = false;
  const read = async (window) => (isLoading ? undefined : { ...(await tree.read(window)), url: 'http://localhost/' });
  const lines = [{ text: 'Contents', ...at(0), glyphs: Array(8).fill(at(0).box), confidence: 1 }];
  const ocr = { read: async () => ({ lines, unread: [], limits: [] }), warm() {} };
  const world = createWorld({ readers: [{ ...tree, read }], ocr });
  const clicked = [];
  world.screen.hook = (what) => {
    if (what !== 'up left' || clicked.push(world.screen.pointer.y) > 1) return;
    [isLoading, pages.e] = [true, [elementOf('link', 'Contents', at(20))]];
    world.clock.after(2_000, () => (isLoading = false));
  };
  const agent = await world.operator();
  await world.finish(agent.do([link('Manual'), link('Contents')]));
  expect(clicked).toEqual([14, 24]);
});
