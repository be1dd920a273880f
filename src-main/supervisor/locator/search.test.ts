import { expect, test } from 'vitest';
import { union } from '../../../src-shared/geometry.ts';
import { boxOf } from '../screen/hits.ts';
import { bestHits } from './search.ts';

function at(role, text, x, y, { offscreen, ...more } = {}) {
  const box = { x, y, width: 80, height: 20 };
  return { role, text, box, visible: offscreen ? undefined : box, ...more };
}
/** Puts elements into one container. */
function inside(role, elements) {
  const container = {
    role,
    text: '',
    ref: JSON.stringify([role, elements[0].box]),
    box: elements.map(({ box }) => box).reduce(union),
  };
  for (const element of elements) {
    let top = element;
    while (top.parent) top = top.parent;
    if (top !== container) top.parent = container;
  }
  return elements;
}
const pick = (elements, target) => bestHits(elements, target).map(({ element }) => elements.indexOf(element));

test('an exact match beats a substring, even from out of view', () => {
  expect(
    pick([at('option', '블랙/화이트', 0, 0), at('option', '블랙', 0, 900, { offscreen: true })], { text: '블랙' }),
  ).toEqual([1]);
});

test('equal matches are all given, until a role or nth tells them apart', () => {
  const elements = [at('heading', 'Search', 0, 0), at('field', 'Search', 0, 30), at('button', 'search', 90, 30)];
  expect(pick(elements, { text: 'Search' })).toEqual([0, 1, 2]);
  expect(pick(elements, { text: 'Search', role: 'textbox' })).toEqual([1]);
  expect(pick(elements, { text: 'Search', nth: 3 })).toEqual([2]);
  expect(pick(elements, { text: 'Search', nth: 4 })).toEqual([]);
});

test("a button beats the same text in a calculator's display", () => {
  expect(pick([at('field', '', 0, 0, { value: '1' }), at('button', '1', 0, 30)], { text: '1' })).toEqual([1]);
});

test("near picks the control on the anchor's row, however far along it", () => {
  const rows = ['Ann', 'Bo', 'Cy'].flatMap((name, i) => [
    at('text', name, 0, i * 24),
    at('button', 'Edit', 700, i * 24),
  ]);
  expect(pick(rows, { text: 'Edit', near: 'Bo' })).toEqual([3]);
  expect(pick(rows, { text: 'Edit', near: 'Nobody' })).toEqual([]);
});

test("near picks the button under a card's title, not the nearer one of the card above", () => {
  const cards = [
    at('heading', 'Cap', 0, 0),
    at('button', 'Add', 0, 50),
    at('heading', 'Coat', 0, 85),
    at('button', 'Add', 0, 135),
  ];
  expect(pick(cards, { text: 'Add', near: 'Coat' })).toEqual([3]);
});

test("near prefers the anchor's row to a closer wording above or below it", () => {
  const shop = [
    at('link', '장바구니', 700, 0),
    at('text', '블랙', 0, 100),
    at('button', '장바구니 담기', 700, 100),
    at('link', '장바구니', 0, 130),
  ];
  expect(pick(shop, { text: '장바구니', near: '블랙' })).toEqual([2]);
});

test('a whole label below beats part of a word on the row', () => {
  const card = [at('text', 'Bo', 0, 0), at('text', 'Credit', 90, 0), at('button', 'Edit', 0, 30)];
  expect(pick(card, { text: 'Edit', near: 'Bo' })).toEqual([2]);
});

test.each([
  ['the heading of the next column', at('heading', 'Old address', 400, 0), at('field', 'Address', 0, 30)],
  ['a mention beside it', at('text', 'Address needed', 90, 0), at('button', 'Address', 0, 30)],
  ["another card's button", at('button', 'Address', 600, -5), at('button', 'Address', 0, 30)],
])('%s on the row is not preferred to the control below', (_, onRow, below) => {
  expect(pick([at('heading', 'Bo', 0, 0), onRow, below], { text: 'Address', near: 'Bo' })).toEqual([1, 2]);
});

test("a dialog's own button beats one that it covers", () => {
  const covered = at('button', 'Delete', 300, 0, { offscreen: true });
  const page = [covered, ...inside('dialog', [at('text', 'Remove it?', 0, 0), at('button', 'Delete', 100, 40)])];
  expect(pick(page, { text: 'Delete', near: 'Remove it?' })).toEqual([2]);
});

test('an anchor that has the words of the target is not taken for it', () => {
  const card = [at('heading', 'Edit profile', 0, 0), at('button', 'Edit', 0, 30)];
  expect(pick(card, { text: 'Edit', near: 'Edit profile' })).toEqual([1]);
});

test.each([[['Bo', 'Cy']], [['Bo', 'Cy', 'Di']]])("a row of %j without the control gets no other row's", (names) => {
  const rows = names.flatMap((name, i) => [
    at('text', name, 0, i * 24),
    ...(name === 'Cy' ? [] : [at('button', 'Edit', 700, i * 24)]),
  ]);
  expect(pick(rows, { text: 'Edit', near: 'Cy' })).toEqual([]);
});

test.each([
  ['two rows', [0, 24]],
  ['even rows', [0, 24, 48]],
  ['rows that a button makes taller', [0, 25, 57]],
  ['items of two lines', [0, 60, 120]],
])("the first of %s, without the control, does not get the second's", (_, tops) => {
  const rows = tops.flatMap((y, i) => [at('text', `Name ${i}`, 0, y), ...(i ? [at('button', 'Edit', 700, y)] : [])]);
  expect(pick(rows, { text: 'Edit', near: 'Name 0' })).toEqual([]);
  expect(pick(rows, { text: 'Edit', near: 'Name 1' })).toEqual([2]);
});

test.each([
  ['in a column', 2, 0, 80],
  ['in a row', 2, 500, 0],
])('a card %s has its own button, though a price that looks like its title stands beside it', (_, length, dx, dy) => {
  const cards = Array.from({ length }, (_, i) =>
    inside('group', [
      at('text', `Name ${i}`, i * dx, i * dy),
      at('text', '$10', i * dx, i * dy + 30),
      at('button', 'Add', i * dx + 200, i * dy + 30),
    ]),
  ).flat();
  for (let i = 0; i < length; i++) expect(pick(cards, { text: 'Add', near: `Name ${i}` })).toEqual([3 * i + 2]);
});

test("with no container, an item's second line is ambiguous between its control and the next item's", () => {
  const items = [at('button', 'Edit', 700, 0), at('text', 'bo@example.com', 0, 22), at('button', 'Edit', 700, 70)];
  expect(pick(items, { text: 'Edit', near: 'bo@example.com' })).toEqual([0, 2]);
});

test("the box is the substring's", async () => {
  const glyphs = Array.from({ length: 8 }, (_, i) => ({ x: i * 10, y: 0, width: 10, height: 20 }));
  const [hit] = bestHits([at('text', '종류 색상 가격', 0, 0, { glyphs, ocr: true })], { text: '가격', role: 'tab' });
  expect(await boxOf(hit)).toEqual({ x: 60, y: 0, width: 20, height: 20 });
});

test.each(['item', 'row', 'group'])('near takes the control of the same %s, above or below, however far', (role) => {
  const record = (name, y, withButton = true) =>
    inside(role, [
      ...(withButton ? [at('button', 'Edit', 900, y)] : []),
      at('text', name, 0, y + 400),
      at('text', 'Member', 0, y + 430),
    ]);
  const list = inside('list', [...record('Ann', 0), ...record('Bo', 460), ...record('Cy', 920, false)]);
  expect(['Ann', 'Bo'].map((near) => pick(list, { text: 'Edit', near }))).toEqual([[0], [3]]);
  expect(pick(list, { text: 'Edit', near: 'Cy' }).length).not.toBe(1);
});

test.each(['item', 'group'])("the only control of a list of two is not the other %s's", (role) => {
  const list = inside('list', [
    ...inside(role, [at('text', 'Ann', 0, 0), at('text', 'Owner', 90, 0)]),
    ...inside(role, [at('text', 'Bo', 0, 24), at('button', 'Edit', 90, 48)]),
  ]);
  expect(pick(list, { text: 'Edit', near: 'Ann' })).toEqual([]);
});

test.each(['dialog', 'form'])("in a %s, a card without the control does not get the next card's", (role) => {
  const cards = inside(role, [
    ...inside('group', [at('text', 'Alice', 0, 0), at('text', 'Owner', 90, 0)]),
    ...inside('group', [at('text', 'Bob', 0, 24), at('button', 'Remove', 90, 24)]),
  ]);
  expect(pick(cards, { text: 'Remove', near: 'Alice' })).toEqual([]);
});

test('a row gets no control of another table, nor of a number that starts like its own', () => {
  const table = (y, ...cells) =>
    inside(
      'table',
      inside(
        'row',
        cells.map(([role, text], i) => at(role, text, i * 90, y)),
      ),
    );
  const page = [
    ...table(0, ['text', 'Alice'], ['text', 'Owner']),
    ...table(60, ['link', 'Order 123'], ['button', 'Remove']),
  ];
  expect(['Alice', 'Order 12', 'Order 123'].map((near) => pick(page, { text: 'Remove', near }))).toEqual([[], [], [3]]);
});
