import { expect, test } from 'vitest';
import { NO_SHIFT, shiftOf } from './alignment.ts';

const parent = { x: 0, y: 44, width: 800, height: 600 };
const DOWN = { x: 0, y: 25 };

test.each([
  ['lies inside its parent', { x: 10, y: 50, width: 80, height: 20 }, NO_SHIFT, NO_SHIFT],
  ['fills its parent but claims another place', { ...parent, y: 19 }, NO_SHIFT, DOWN],
  ['is wrong by as much as its parent', { x: 10, y: 25, width: 80, height: 20 }, DOWN, DOWN],
  ['is right again below a parent that was wrong', { ...parent, height: 601 }, DOWN, NO_SHIFT],
  ['is larger than its parent, which scrolls it', { ...parent, y: -300, height: 2000 }, NO_SHIFT, NO_SHIFT],
  [
    'lies outside its parent at no offset that can be told',
    { x: 10, y: 0, width: 80, height: 20 },
    NO_SHIFT,
    undefined,
  ],
])('an only child that %s', (_, child, inherited, shift) => {
  expect(shiftOf(child, parent, inherited)).toEqual(shift);
});
