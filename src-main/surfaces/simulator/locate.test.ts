import { expect, test } from 'vitest';
import { grow, whole } from '../../../src-shared/geometry.ts';
import { blank, fill } from '../../vision/bitmap.ts';
import { locate } from './locate.ts';
import { Shades } from './shades.ts';
import { screenOf } from '../../../test-support/simulator/screens.ts';
import { turned } from './turn.ts';

/** A window that shows the screen in `box`: in a bezel, under a notch, and in slightly other shades. */
async function windowOf(screen, size, box) {
  const window = blank(size, 0x50_50_50);
  fill(window, grow(box, 14), 0);
  const shades = (await Shades.of(screen)).grid(whole(screen), box.width, box.height);
  for (const [i, shade] of shades.entries()) {
    const at = ((box.y + Math.floor(i / box.width)) * size.width + box.x + (i % box.width)) * 4;
    window.data.fill(6 + shade * 0.95, at, at + 3);
  }
  fill(window, { x: box.x + box.width * 0.35, y: box.y + 8, width: box.width * 0.3, height: box.width * 0.09 }, 0);
  return window;
}

const PHONE = [
  { width: 456, height: 972 },
  { x: 27, y: 80, width: 402, height: 874 },
];

test.each([
  ['at its own size', { seed: 1 }, ...PHONE],
  ['dark, in a black bezel', { seed: 2, ground: 0, ink: 0xff_ff_ff }, ...PHONE],
  ['on a Retina display', { seed: 3 }, { width: 760, height: 1620 }, { x: 45, y: 130, width: 667, height: 1450 }],
  ['beside a sidebar', { seed: 4 }, { width: 1100, height: 760 }, { x: 571, y: 93, width: 276, height: 600 }],
  ['with no bezel', { seed: 5 }, { width: 322, height: 752 }, { x: 0, y: 52, width: 322, height: 700 }],
])('finds a screen %s, to within two of its points', async (_, look, size, box) => {
  const { bitmap } = screenOf(look);
  const found = await locate(bitmap, await windowOf(bitmap, size, box));
  const misses = Object.keys(box).map((side) => Math.abs(found.box[side] - box[side]) * (874 / box.height));
  expect(Math.max(...misses)).toBeLessThan(2);
});

test('does not find another screen, an upturned one or a blank one, even where the last one was', async () => {
  const { bitmap } = screenOf();
  const window = await windowOf(bitmap, ...PHONE);
  expect(await locate(screenOf({ seed: 9 }).bitmap, window, PHONE[1])).toBeUndefined();
  expect(await locate(await turned(bitmap, 2), window, PHONE[1])).toBeUndefined();
  const white = blank(bitmap, 0xff_ff_ff);
  expect(await locate(white, await windowOf(white, ...PHONE), PHONE[1])).toBeUndefined();
});
