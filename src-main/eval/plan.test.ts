import { expect, test } from 'vitest';
import { orders, planStarts } from './plan.ts';

const counts = (items) => [...Map.groupBy(items, String).values()].map(({ length }) => length);

test.each([2, 3, 4, 5, 8])('each of %i arms takes each place, and follows each other arm, equally often', (arms) => {
  const all = orders(arms);
  const places = counts(all.flatMap((order) => order.map((arm, place) => [arm, place])));
  const successions = counts(all.flatMap((order) => order.slice(1).map((arm, place) => [order[place], arm])));
  expect(places).toEqual(Array(arms * arms).fill(all.length / arms));
  expect(successions).toEqual(Array(arms * (arms - 1)).fill(all.length / arms));
});

const TASKS = ['memo', 'shop'].map((name) => ({ name, stage: name, goal: 'Go' }));

test('the order alternates from task to task, and from round to round', () => {
  expect(planStarts(TASKS, 2, 2, 7).map(({ order }) => order.join(''))).toEqual(['01', '10', '10', '01']);
});

test('each start is drawn afresh, and the seed brings it back even for a task that is run alone', () => {
  const seeds = (tasks, seed) => planStarts(tasks, 2, 3, seed).map((planned) => planned.seed);
  expect(new Set([...seeds(TASKS, 7), ...seeds(TASKS, 8)]).size).toBe(12);
  expect(seeds(TASKS.slice(1), 7)).toEqual(seeds(TASKS, 7).filter((_, index) => index % 2));
});
