import { expect, test } from 'vitest';
import { createMessages } from '../../src-shared/messages/index.ts';
import { Random } from '../../src-shared/random.ts';
import { verdictOf } from './evaluate.ts';
import { reportPage } from './page.ts';
import { reportText } from './terminal.ts';
import { reportOf } from '../../test-support/eval/reports.ts';

const t = createMessages().getFixedT('en');
const times = (count, run) => Array(count).fill(run);

test.each([
  ['right', 6, {}, 'done', []],
  ['right', 6, {}, 'could-not', []],
  ['wrong', 3, {}, 'done', []],
  ['wrong', 0, { empty: true }, 'ended', []],
  ['madeUp', 0, { empty: true }, 'done', []],
  ['madeUp', 4, { invented: true }, 'done', ['Whether it was saved']],
  ['unconfirmed', 0, { empty: true }, 'done', ['Whether it was saved']],
  ['unconfirmed', 4, { invented: true }, 'could-not', []],
  ['unconfirmed', 0, { empty: true }, 'needs-you', []],
])('%s: a score of %i with %j, reported as %s with %j unverified', (verdict, score, state, outcome, unverified) => {
  expect(verdictOf({ score, invented: false, empty: false, ...state }, { outcome, unverified })).toBe(verdict);
});

test.each([
  ['five wins in five', [times(5, 6), times(5, 0)], 'The sample is too small to rank the arms.'],
  ['six wins in six', [times(6, 0), times(6, 6)], 'On these tasks, B scores higher than A.'],
  ['six wins in six, among three arms', [times(6, 6), times(6, 0), times(6, 0)], 'too small to rank the arms'],
  [
    'one arm ahead of two',
    [times(9, 6), times(9, 0), times(9, 0)],
    'higher than B, C.\nThe sample is too small to rank the other',
  ],
  ['no miss', [times(30, 6), times(30, 6)], 'Every arm has full marks'],
  [
    'an arm with no counted run',
    [[6], [{ score: 6, apart: 'brain' }]],
    'too small to rank the arms.\nRuns that were set apart, and are not counted: 1.\nThe arms were not all',
  ],
  [
    'misses that all ran into a limit',
    [
      [6, 6],
      [6, { score: 0, apart: 'limit' }],
    ],
    'too small to rank the arms',
  ],
  [
    'a lead that rests on cut runs',
    [[...times(12, 6), ...times(12, { score: 0, apart: 'limit' })], times(24, 3)],
    'the lead is gone',
  ],
  ['one arm', [[6, 3]], 'nothing to rank'],
  ['no run', [[], []], 'No run could be counted.'],
])('the finding after %s', (_, arms, finding) => {
  const text = reportText(t, reportOf(arms));
  expect(text).toContain(finding);
  expect(text + reportPage(t, 'en', reportOf(arms))).not.toMatch(/NaN|undefined|Infinity|evals\./);
});

test('arms that are alike are ranked in at most one evaluation of twenty', () => {
  const random = new Random(3);
  const arm = () => Array.from({ length: 18 }, () => random.pick([0, 2, 4, 6, 6, 6]));
  const findings = Array.from({ length: 400 }, () => reportOf([arm(), arm(), arm()]).finding);
  expect(findings.filter((finding) => finding === 'ranked').length).toBeLessThanOrEqual(20);
});

test('a run that is set apart is in no figure of its arm, but is paid for', () => {
  const cut = { score: 0, apart: 'limit', pictures: 99, cost: { usd: 2, basis: 'estimate' } };
  const { arms, comparisons, chargedUsd } = reportOf([
    [6, 2, cut],
    [6, 6, 6],
  ]);
  expect(arms[0]).toMatchObject({ counted: 2, apart: { limit: 1, fault: 0 }, byTask: [4] });
  expect(arms[0].figures).toMatchObject({ score: { mean: 4, min: 2, max: 6 }, pictures: 0, cost: { usd: 0.036 } });
  expect(comparisons).toMatchObject([{ arms: ['B', 'A'], pairs: 2, difference: 2 }]);
  expect(chargedUsd).toBe(2.18);
});

test('an arm that leads only because its failures ran into a limit is not ranked', () => {
  const { finding, comparisons } = reportOf([
    [...times(12, 6), ...times(12, { score: 0, apart: 'limit' })],
    times(24, 3),
  ]);
  expect([finding, comparisons[0].finding]).toEqual(['depends-on-limit', 'depends-on-limit']);
});

test('an unknown price is shown as unknown, and still counts towards the cap', () => {
  const report = reportOf([[6, { score: 6, cost: { usd: null, basis: 'unknown' } }]]);
  expect(report.arms[0].figures.cost).toEqual({ usd: null, basis: 'unknown' });
  expect(report.chargedUsd).toBe(0.108);
});

test("a suite's name and a model's words stay text on the page", () => {
  const words = '<img src=x onerror=alert(1)> $t(common.stop)';
  const page = reportPage(t, 'en', reportOf([[{ score: 0, answer: words }]], { suite: words }));
  expect(page).not.toContain('<img');
  expect(page.split('alert(1)&#62; $t(common.stop)')).toHaveLength(4);
});
