import { expect, test } from 'vitest';
import { boxOf, hitsIn } from './hits.ts';
import { sectionInEditor } from './outline.ts';
import { joinLines, linesOf } from './render.ts';

const box = { x: 0, y: 0, width: 80, height: 20 };
const parent = { role: 'table', text: '', box };
const elements = [
  { role: 'field', text: '', multiline: true, value: 'Plan\nCosts\nCosts\nTea\t3\nEnd\nBye' },
  { role: 'heading', text: 'Costs', line: 2 },
  { role: 'cell', text: 'Tea', line: 3, parent, cell: { row: 0, column: 0 } },
  { role: 'cell', text: '3', line: 3, parent, cell: { row: 0, column: 1 } },
  { role: 'heading', text: 'End', line: 4 },
].map((element) => ({ ...element, box, visible: box }));

test('a document says its headings and tables once, and a table that is asked for is still one', () => {
  expect(joinLines(linesOf(elements))).toBe('[field =\nPlan\nCosts\n[heading Costs]\nTea\t3\n[heading End]\nBye\n]');
  expect(joinLines(linesOf(elements.slice(2, 4), { isPart: true }))).toBe('Tea\t3');
});

test("a heading's section has its paragraphs too", () => {
  expect([1, 4].map((index) => sectionInEditor(elements[index], elements).value)).toEqual([
    'Costs\nTea\t3',
    'End\nBye',
  ]);
});

test("a document's cell is aimed at by its words, not by its middle", async () => {
  const words = { ...box, width: 20 };
  const [hit] = hitsIn([{ ...elements[2], range: async () => words }], 'Tea');
  expect(await boxOf(hit)).toEqual(words);
});
