import { expect, test } from 'vitest';
import { stepSchema } from './requests.ts';
import { tools } from './tools.ts';

test('the tool list stays under 8,000 characters', () => {
  expect(JSON.stringify(tools()).length).toBeLessThan(8000);
});

test('the short schema has every action and every field of a step', () => {
  const { properties, required } = tools()[1].inputSchema.properties.steps.items;
  const shapes = stepSchema.options.map(({ shape }) => shape);
  expect(properties.action.enum).toEqual(shapes.flatMap(({ action }) => [...action.values]));
  expect(new Set(Object.keys(properties))).toEqual(new Set(shapes.flatMap(Object.keys)));
  expect(required).toEqual(['action']);
});
