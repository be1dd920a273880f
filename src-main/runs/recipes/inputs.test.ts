import { expect, test } from 'vitest';
import { Inputs } from './inputs.ts';

test('the same value is the same input only in the same field', () => {
  const inputs = new Inputs();
  const typed = ['Adults', 'Rooms', 'Adults', undefined, undefined].map((label) => inputs.typed('2', label));
  expect(typed).toEqual(['{{adults}}', '{{rooms}}', '{{adults}}', '{{text}}', '{{text2}}']);
  expect(inputs.typed('3\t3', 'Nights')).toBe('{{nights}}\t{{nights2}}');
});

test('a Return at either end of a text stays in the step, whatever value is given', () => {
  expect(new Inputs().typed('\none\ntwo\n', 'Note')).toBe('\n{{note}}\n');
});
