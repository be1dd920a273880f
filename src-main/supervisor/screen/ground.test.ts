import { expect, test } from 'vitest';
import { blank, fill } from '../../vision/bitmap.ts';
import { groundAt } from './ground.ts';

const area = { x: -100, y: 50, width: 2000, height: 600 };
const button = { x: 200, y: 100, width: 120, height: 30 };

test.each([1, 2, 3])('at scale %i, a ground is followed past its letters and no further than its reach', (scale) => {
  const bitmap = blank({ width: area.width * scale, height: area.height * scale }, 0xff_ff_ff);
  const paint = ({ x, y, width, height }, colour) =>
    fill(
      bitmap,
      { x: (x - area.x) * scale, y: (y - area.y) * scale, width: width * scale, height: height * scale },
      colour,
    );
  paint(button, 0x1a_56_db);
  paint({ x: 250, y: 110, width: 3, height: 10 }, 0xff_ff_ff);
  const shot = { area, bitmap, masks: [] };

  for (const point of [
    { x: 205, y: 105 },
    { x: 251, y: 115 },
  ])
    expect(groundAt(shot, point)).toEqual(button);
  expect(groundAt(shot, { x: 900, y: 400 })).toEqual({ x: 200, y: 240, width: 1401, height: 321 });
  expect(groundAt(shot, { x: -100, y: 649 })).toEqual({ x: -100, y: 489, width: 701, height: 161 });
  expect(groundAt(shot, { x: -150, y: 60 })).toBeUndefined();
});
