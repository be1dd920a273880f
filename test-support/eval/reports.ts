// Reports of runs that were never made, for the tests of what is drawn from them.
import { labelOf, verdictOf } from '../../src-main/eval/evaluate.ts';
import { buildReport } from '../../src-main/eval/report.ts';

const CAPS = { maxUsd: 10, runUsd: 2, maxSteps: 100 };

/** Each arm is a list with a run for each round: a score, or the fields that differ from a plain run's. */
export function reportOf(arms, { suite = 'Scripted', ending = 'finished' } = {}) {
  const runs = arms.flatMap((list, index) =>
    list.map((given, round) => {
      const { score, apart, invented = false, ...more } = typeof given === 'number' ? { score: given } : given;
      const result = {
        outcome: 'done',
        answer: 'All set.',
        unverified: [],
        steps: 4,
        pictures: index,
        tokens: { input: 4_000, output: 400, cacheRead: 40_000, cacheWrite: 8_000 },
        cost: { usd: 0.036, basis: 'estimate' },
        time: { totalMs: 15_000 + index * 6_000, modelMs: 8_000 + index * 6_000, toolMs: 4_000, humanMs: 3_000 },
        ...more,
      };
      const fate = apart
        ? { apart: { why: apart, detail: 'As scripted.' } }
        : { verdict: verdictOf({ score, invented, empty: false }, result) };
      return {
        round: round + 1,
        task: 'memo',
        arm: labelOf(index),
        seed: round,
        values: {},
        score,
        ...fate,
        result,
        calls: 3,
      };
    }),
  );
  const design = {
    suite,
    tasks: ['memo'],
    rounds: arms[0].length,
    seed: 7,
    caps: CAPS,
    startedAt: '2026-06-01T09:00:00Z',
  };
  return buildReport(
    design,
    arms.map(() => ({ brain: 'anthropic', model: 'scripted', eyes: 'both' })),
    runs,
    ending,
  );
}
