import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boxOfRegion } from './grey.ts';
import { regionsFrom, smoothRegions, unlabelledRegions } from './regions.ts';

const pictures = fc
  .tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }))
  .chain(([width, height]) =>
    fc
      .uint8Array({ minLength: width * height, maxLength: width * height, max: 5 })
      .map((data) => ({ width, height, data })),
  );

/** The regions by a plain walk from pixel to pixel. */
function walked({ width, data }, isPart, step = 255) {
  const taken = new Set();
  return [...data.keys()].flatMap((seed) => {
    if (taken.has(seed) || !isPart(data[seed])) return [];
    const region = new Set([seed]);
    for (const at of region) {
      taken.add(at);
      for (const next of [at - width, at + width, at % width > 0 ? at - 1 : -1, (at + 1) % width > 0 ? at + 1 : -1])
        if (next in data && isPart(data[next]) && Math.abs(data[next] - data[at]) <= step) region.add(next);
    }
    return [[...region].sort((a, b) => a - b)];
  });
}

const pixelsOf = (regions) => regions.map((region) => [...region.pixels(new Int32Array(81))]);

test('each kind of region has the pixels that a plain walk finds', () => {
  fc.assert(
    fc.property(pictures, (picture) => {
      const { width, data } = picture;
      const smooth = smoothRegions(picture, 1, 2);
      expect(pixelsOf(smooth)).toEqual(walked(picture, () => true, 1).filter(({ length }) => length >= 2));
      expect(pixelsOf(regionsFrom(picture, 2))).toEqual(walked(picture, (value) => value >= 2));
      const labels = Int32Array.from(data, (value) => value >> 2);
      expect(pixelsOf(unlabelledRegions(labels, width))).toEqual(walked(picture, (value) => value < 4));
      for (const { box, start } of smooth)
        expect(box).toEqual(boxOfRegion(picture, { x: start % width, y: Math.floor(start / width) }, 1));
    }),
  );
});
