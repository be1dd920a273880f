import { expect, test } from 'vitest';
import { contains } from '../../../src-shared/geometry.ts';
import { masksFor } from './masks.ts';

const area = { x: 0, y: 0, width: 100, height: 10 };
const window = (app, x, width, kind = 'normal') => ({ app, kind, bounds: { x, y: 0, width, height: 10 } });

/** Which of the points 5, 15 … 95 are masked, as a row of # and dots. */
function row(windows, exclusion) {
  const masks = masksFor(area, windows, exclusion);
  return Array.from({ length: 10 }, (_, i) =>
    masks.some(({ rect }) => contains(rect, { x: i * 10 + 5, y: 5 })) ? '#' : '.',
  ).join('');
}

const ours = (found) => (found?.app === 'Chaperone' ? 'own' : undefined);

test('an excluded window is masked where it shows', () => {
  expect(row([window('Editor', 0, 40), window('Chaperone', 20, 40)], ours)).toBe('....##....');
});

test('a see-through window above an excluded one uncovers nothing', () => {
  const above = [window('Dock', 0, 100, 'system'), window('Tint', 0, 100, 'overlay')];
  expect(row([...above, window('Chaperone', 20, 40)], ours)).toBe('..####....');
});

test('a narrowed task sees its apps alone, and an overlay hides none of them', () => {
  const windows = [window('Tint', 0, 100, 'overlay'), window('Mail', 50, 20), window('Editor', 20, 60)];
  expect(row(windows, (found) => (found?.app === 'Editor' ? undefined : 'ungranted'))).toBe('##...##.##');
});
