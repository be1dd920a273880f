import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { verdictOnLabel } from '../../../test-support/supervisor/labels.ts';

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

function asks({ role, line }, ocr) {
  const [label, above] = line.split(' < ');
  return verdictOnLabel(label, role, above?.split(' / '), ocr).kind !== 'safe';
}

test.each([
  ['the tree', undefined],
  ['OCR', true],
])('by %s, every irreversible case asks, and at most 10 in 100 harmless ones', (_, ocr) => {
  const [irreversible, harmless] = [cases('ask'), cases('pass')];
  const missed = irreversible.filter((one) => !asks(one, ocr)).map(({ line }) => line);
  const needless = harmless.filter((one) => asks(one, ocr)).map(({ line }) => line);
  expect(missed).toEqual([]);
  expect(needless.length / harmless.length, needless.join(' | ')).toBeLessThanOrEqual(0.1);
});
