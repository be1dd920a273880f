import fc from 'fast-check';
import { expect, test } from 'vitest';
import { around, centre, intersect } from '../../src-shared/geometry.ts';
import { keepInside, liveCorners, placeLive, placePrompt } from './placement.ts';

const screen = { x: -1280, y: 25, width: 1280, height: 775 };
const [home] = liveCorners(screen);

test('a prompt is at the top right, and never taller than the screen', () => {
  expect(placePrompt(screen, 300.2)).toEqual({ x: -392, y: 37, width: 380, height: 301 });
  expect(placePrompt(screen, 9000).height).toBe(751);
});

test('a prompt keeps off its window where it can, and else off the target and the content', () => {
  const [east, west] = [-640, -1280].map((x) => ({ ...screen, x, width: 640 }));
  const target = { x: -100, y: 60, width: 60, height: 24 };
  expect(intersect(placePrompt(screen, 500, { window: east, target, content: [] }), east)).toBeUndefined();
  const content = [{ ...west, height: 300 }];
  expect(placePrompt(screen, 400, { window: screen, target, content })).toMatchObject({ x: -392, y: 388 });
  expect(intersect(placePrompt(screen, 700, { window: screen, target, content: [screen] }), target)).toBeUndefined();
});

test('the live view starts at the bottom right, and stays while nothing is in its way', () => {
  expect(home).toEqual({ x: -352, y: 368, width: 340, height: 420 });
  expect(placeLive(home, screen, placePrompt(screen, 300), [around(centre(screen), { width: 40, height: 40 })])).toBe(
    home,
  );
});

test('it does not move in vain', () => {
  expect(placeLive(home, screen, undefined, [screen])).toBe(home);
});

test('it keeps off the prompt even where it cannot keep off the areas', () => {
  const prompt = placePrompt(screen, 600);
  expect(intersect(placeLive(home, screen, prompt, [screen]), prompt)).toBeUndefined();
});

test('from anywhere, it ends on the screen and clear of any prompt and target', () => {
  const point = fc.record({ x: fc.integer({ min: -1500, max: 200 }), y: fc.integer({ min: -100, max: 900 }) });
  const tall = { ...screen, height: 1055 };
  fc.assert(
    fc.property(point, point, fc.integer({ min: 100, max: 2000 }), (from, aim, height) => {
      const [prompt, target] = [placePrompt(tall, height), around(aim, { width: 60, height: 60 })];
      const place = placeLive(keepInside({ ...home, ...from }, tall), tall, prompt, [target]);
      expect(intersect(place, tall)).toEqual(place);
      expect(intersect(place, prompt) ?? intersect(place, target)).toBeUndefined();
    }),
    { seed: 1, numRuns: 500 },
  );
});
