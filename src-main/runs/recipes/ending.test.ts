import { expect, test } from 'vitest';
import { loadRecipe, parseRecipe } from './format.ts';
import { makeShownRecipe } from './make.ts';

const page = (title: string) => ({ id: 'w', app: 'Chromium', title: `${title} - Chromium` });

function recipeOf(ending, last = { text: 'Save', role: 'button' }) {
  const spot = { window: page('Add customer | Shop'), inDialog: false };
  const steps = [
    { action: 'click', at: { text: 'Edit', role: 'button', near: 'Lee', picks: 'near' } },
    { action: 'fill', at: { text: 'Name', role: 'field' }, text: 'Kim' },
    { action: 'click', at: last },
  ].map((step) => ({ step, spot, notes: [] }));
  return makeShownRecipe('Add', { steps, notes: [], windows: [], ending }, 'en');
}

const checksOf = (source: string) => parseRecipe(source).steps.flatMap((step) => step.expect ?? []);

test('a play checks the page, the value and what has gone, each by its inputs', () => {
  const source = recipeOf({ window: page('Customers | Shop'), echoed: 'Kim', gone: 'Lee' });
  expect(parseRecipe(source).steps[1].at).toEqual({ text: 'Edit', role: 'button', near: '{{choice}}' });
  expect(checksOf(source)).toEqual([{ title: 'Customers' }, { text: '{{name}}' }, { gone: '{{choice}}' }]);
});

test.each([
  ['has a value in it', 'Kim is saved | Shop', undefined],
  ['has a number in it', 'Customer 12 | Shop', undefined],
  ['is that of a page which a link has opened', 'Park Jisu | Shop', { text: 'Next', role: 'link' }],
])('a title that %s is checked only for its app', (_, title, last) => {
  expect(checksOf(recipeOf({ window: page(title) }, last))).toEqual([{ title: 'Chromium' }]);
});

test('a value that is checked may still be left empty', () => {
  const source = recipeOf({ window: page('Customers'), echoed: 'Kim' });
  expect(loadRecipe({ source, values: { name: '' } }).values.get('name')).toBe('');
});
