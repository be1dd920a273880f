import { expect, test } from 'vitest';
import { runRequestSchema } from '../../src-shared/runs.ts';
import { proposalSchema } from '../../src-shared/schedules.ts';
import { describeMistake, toolHelp } from './help.ts';

test.each([
  [{ goal: ' ' }, 'the goal is empty'],
  [{ goal: 'x'.repeat(20_001) }, 'the goal can have at most 20,000 characters'],
  [{ maxSteps: NaN }, '--max-steps must be a number'],
  [{ maxSteps: 1.5 }, '--max-steps must be a whole number'],
  [{ maxSteps: 0 }, '--max-steps must be at least 1'],
  [{ maxUsd: 0 }, '--max-usd must be more than 0'],
  [{ maxUsd: 1e6 }, '--max-usd must be at most 10,000'],
  [{ model: '-x' }, '--model is invalid: expected a model id, such as claude-sonnet-5-5'],
])('a mistake in a run is named as it was typed (%#)', (given, words) => {
  expect(describeMistake(runRequestSchema.safeParse({ goal: 'x', ...given }).error)).toBe(`error: ${words}`);
});

test.each([
  [{ what: { goal: '' } }, 'the goal is empty'],
  [{ when: '' }, '--at has an empty value'],
  [{ terms: { apps: ['Notes', ''] } }, '--apps has an empty value'],
])('so is one in a schedule: %j', (given, words) => {
  const { error } = proposalSchema.safeParse({ what: { goal: 'x' }, when: '0 9 * * *', terms: {}, ...given });
  expect(describeMistake(error)).toBe(`error: ${words}`);
});

test('the help of do lists the steps within a terminal’s width', () => {
  expect(toolHelp('do')).toContain('- type {text}');
  expect(toolHelp('do')).not.toMatch(/.{81}/);
});
