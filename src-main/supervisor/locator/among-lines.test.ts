import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';

const value = 'one\ntwo\nsix\nten';
const lineAt = (row) => ({ x: 0, y: 10 * row, width: 20, height: 10 });

/** The line that is clicked in an editor that places a character so, and in which OCR sees `drawn` on the third line. */
async function clicked(placeOf, at, drawn = '') {
  const tree = treeOf({ e: [elementOf('field', '', { box: { ...lineAt(0), height: 60 }, value, multiline: true })] });
  const range = async (start) => placeOf(start);
  const read = async (window) => ({ elements: (await tree.read(window)).elements.map((each) => ({ ...each, range })) });
  const lines = drawn ? [{ text: drawn, box: lineAt(2), glyphs: Array.from(drawn, () => lineAt(2)) }] : [];
  const ocr = { read: async () => ({ lines, unread: [], limits: [] }), warm() {} };
  const world = createWorld({ readers: [{ ...tree, read }], ocr });
  const { block } = await world.finish((await world.operator()).do([{ action: 'click', at }]));
  return world.input().includes('down left') ? Math.floor(world.screen.pointer.y / 10) : block.reason;
}

test('a word is clicked where its editor places it', async () => {
  expect(await clicked((start) => lineAt(start >> 2), { text: 'two' })).toBe(1);
});

test.each([
  ['places no line', () => undefined],
  ['gives all lines one place', () => lineAt(0)],
])('in an editor that %s, no other word is clicked for it', async (_, placeOf) => {
  expect(await clicked(placeOf, { text: 'six' }, 'six')).toBe(2);
  expect(await clicked(placeOf, { text: 'six' }, 'sixty')).toBe('unreadable');
  expect(await clicked(placeOf, { text: 'six', role: 'field' })).toBe(3);
});
