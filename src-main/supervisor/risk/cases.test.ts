import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { judge } from './judge.ts';

const window = {
  id: '1',
  app: 'Chromium',
  title: 'Page',
  kind: 'normal',
  bounds: { x: 0, y: 0, width: 800, height: 600 },
};
const thing = (role, text, x, y) => ({ role, text, box: { x, y, width: 120, height: 24 } });

/** Each case of cases.txt under the headings that begin with `word`. */
function cases(word) {
  const text = readFileSync(new URL('cases.txt', import.meta.url), 'utf8').replaceAll(/^#.*/gm, '');
  return [...text.matchAll(new RegExp(`^\\[${word} (\\w+)]([^[]*)`, 'gm'))].flatMap(([, role, lines]) =>
    lines
      .trim()
      .split(/[|\n]/)
      .map((line) => ({ role, line })),
  );
}

/** Pixels tell a button by its face and an answer by its row, and know no link. */
function asks({ role, line }, ocr) {
  const [label, above] = line.split(' < ');
  const seen = role === 'answer' ? 'button' : ocr && role === 'link' ? 'text' : role;
  const target = { ...thing(seen, label, 300, 300), ocr };
  const words = above?.split(' / ').map((text, i, all) => thing('text', text, 300, 280 - 28 * (all.length - i)));
  const things = words ? [...words, thing('button', 'Cancel', 160, 300), target] : [target];
  const operation = { kind: 'press', button: 'left' };
  return judge({ operation, window, target, menus: [], recent: {}, claims: {}, around: { things } }).risk !== undefined;
}

test.each([
  ['the tree', undefined],
  ['OCR', true],
])('by %s, at least 99 in 100 irreversible cases ask, and at most 3 harmless ones', (_, ocr) => {
  const [irreversible, harmless] = [cases('ask'), cases('pass')];
  const missed = irreversible.filter((one) => !asks(one, ocr)).map(({ line }) => line);
  const needless = harmless.filter((one) => asks(one, ocr)).map(({ line }) => line);
  expect(missed.length / irreversible.length, missed.join(' | ')).toBeLessThanOrEqual(0.01);
  expect(needless.length / harmless.length, needless.join(' | ')).toBeLessThanOrEqual(0.03);
});
