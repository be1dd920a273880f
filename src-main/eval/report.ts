// What the runs add up to. This is the JSON report, and the terminal's and the page's are drawn from it.
import type { Cost, RunResult, Tokens } from '../../src-shared/runs.ts';
import { FULL_MARKS } from '../../src-shared/stages/stage.ts';
import { chargeOf, labelOf, VERDICTS, type Caps, type Ending, type RunRecord, type Verdict } from './evaluate.ts';
import { deviation, holm, interval, mean, signFlip, sum, type Interval } from './statistics.ts';
import { APART, type Apart, type Arm } from './trial.ts';

const ALPHA = 0.05;

export interface Design {
  suite: string;
  tasks: string[];
  rounds: number;
  seed: number;
  caps: Caps;
  startedAt: string;
}

/** Of an arm's counted runs. All but `score` are means for one run. */
export interface Figures {
  /** `counts` says how many runs got each score, from 0. */
  score: { mean: number; deviation: number | null; min: number; max: number; interval: Interval; counts: number[] };
  tokens: Tokens;
  cost: Cost;
  pictures: number;
  calls: number;
  time: RunResult['time'];
}

export interface ArmReport extends Arm {
  label: string;
  counted: number;
  verdicts: Record<Verdict, number>;
  apart: Record<Apart['why'], number>;
  figures: Figures | null;
  /** The mean score in each task, in the order of `tasks`. */
  byTask: (number | null)[];
}

/** Two arms, over the starts on which both were counted. The one with the higher scores there is named first. */
export interface Comparison {
  arms: [string, string];
  pairs: number;
  difference: number;
  interval: Interval;
  /** Corrected for the number of comparisons. */
  p: number;
  /** `depends-on-limit`: the lead is gone once the runs that a limit cut are counted as they stood. */
  finding: 'ahead' | 'too-few' | 'depends-on-limit';
}

export interface Report extends Design {
  /** `unfinished` is left in the files of an evaluation that is under way, or was killed. */
  ending: Ending | 'unfinished';
  planned: number;
  /** What counted towards the cap, with the runs that were set apart. */
  chargedUsd: number;
  finding: 'nothing' | 'full-marks' | 'one-arm' | 'too-few' | 'depends-on-limit' | 'ranked';
  arms: ArmReport[];
  comparisons: Comparison[];
  runs: RunRecord[];
}

type Counted = RunRecord & { score: number; result: RunResult };

const isCounted = (run: RunRecord): run is Counted => !run.apart;

export function buildReport(design: Design, given: Arm[], runs: RunRecord[], ending: Report['ending']): Report {
  const arms = given.map((arm, index) => reportArm(arm, labelOf(index), runs, design.tasks));
  const comparisons = compare(
    arms.map(({ label }) => label),
    runs,
  );
  return {
    ...design,
    ending,
    planned: design.tasks.length * design.rounds * arms.length,
    chargedUsd: Number(sum(runs.map(chargeOf)).toFixed(6)),
    finding: findingOf(arms, comparisons, runs),
    arms,
    comparisons,
    runs,
  };
}

function findingOf(arms: ArmReport[], comparisons: Comparison[], runs: RunRecord[]): Report['finding'] {
  if (arms.every(({ figures }) => !figures)) return 'nothing';
  // An arm that fails by running into a limit has full marks in every run that counts.
  const isCutShort = runs.some(({ apart, score }) => apart?.why === 'limit' && score !== FULL_MARKS);
  if (!isCutShort && arms.every(({ figures }) => figures?.score.min === FULL_MARKS)) return 'full-marks';
  if (arms.length === 1) return 'one-arm';
  const found = comparisons.map(({ finding }) => finding);
  if (found.includes('ahead')) return 'ranked';
  return found.includes('depends-on-limit') ? 'depends-on-limit' : 'too-few';
}

function tabulate<Key extends string>(keys: readonly Key[], of: (key: Key) => number): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, of(key)])) as Record<Key, number>;
}

function reportArm(arm: Arm, label: string, all: RunRecord[], tasks: string[]): ArmReport {
  const own = all.filter((run) => run.arm === label);
  const counted = own.filter(isCounted);
  return {
    label,
    ...arm,
    counted: counted.length,
    verdicts: tabulate(VERDICTS, (verdict) => counted.filter((run) => run.verdict === verdict).length),
    apart: tabulate(APART, (why) => own.filter(({ apart }) => apart?.why === why).length),
    figures: counted.length > 0 ? figuresOf(counted) : null,
    byTask: tasks.map((task) => {
      const scores = counted.filter((run) => run.task === task).map(({ score }) => score);
      return scores.length > 0 ? mean(scores) : null;
    }),
  };
}

function figuresOf(runs: Counted[]): Figures {
  const scores = runs.map(({ score }) => score);
  const each = (of: (result: RunResult) => number): number => mean(runs.map(({ result }) => of(result)));
  const bases = new Set(runs.map(({ result }) => result.cost.basis));
  // If any run was billed, the figure must not be called unbilled.
  const basis = (['unknown', 'estimate', 'api-equivalent', 'local'] as const).find((one) => bases.has(one))!;
  return {
    score: {
      mean: mean(scores),
      deviation: deviation(scores),
      min: Math.min(...scores),
      max: Math.max(...scores),
      interval: interval(scores, 0, FULL_MARKS),
      counts: Array.from({ length: FULL_MARKS + 1 }, (_, value) => scores.filter((score) => score === value).length),
    },
    tokens: tabulate(['input', 'output', 'cacheRead', 'cacheWrite'], (kind) => each(({ tokens }) => tokens[kind])),
    cost: { usd: basis === 'unknown' ? null : Number(each(({ cost }) => cost.usd!).toFixed(6)), basis },
    pictures: each(({ pictures }) => pictures),
    calls: mean(runs.map(({ calls }) => calls)),
    time: tabulate(['totalMs', 'modelMs', 'toolMs', 'humanMs'], (part) => each(({ time }) => time[part])),
  };
}

/** Leaving out what a limit cut flatters an arm that fails by going on and on. So a lead must hold both ways. */
function compare(labels: string[], runs: RunRecord[]): Comparison[] {
  const withCut = compareOn(
    labels,
    runs.filter(({ apart, score }) => (!apart || apart.why === 'limit') && score !== undefined),
  );
  const isClear = ({ p, interval: [low] }: Measured): boolean => p < ALPHA && low > 0;
  return compareOn(labels, runs.filter(isCounted)).map((measured, index): Comparison => {
    const holds = isClear(withCut[index]!) && withCut[index]!.arms[0] === measured.arms[0];
    return { ...measured, finding: !isClear(measured) ? 'too-few' : holds ? 'ahead' : 'depends-on-limit' };
  });
}

type Measured = Omit<Comparison, 'finding'>;

function compareOn(labels: string[], runs: RunRecord[]): Measured[] {
  const starts = new Map<string, Record<string, number>>();
  for (const { round, task, arm, score } of runs) {
    starts.set(`${round} ${task}`, { ...starts.get(`${round} ${task}`), [arm]: score! });
  }
  const between = (a: string, b: string): number[] =>
    [...starts.values()].flatMap((scores) => (a in scores && b in scores ? [scores[a]! - scores[b]!] : []));
  const measured = labels.flatMap((a, index) =>
    labels.slice(index + 1).map((b): Measured => {
      const arms: Comparison['arms'] = sum(between(a, b)) < 0 ? [b, a] : [a, b];
      const differences = between(...arms);
      return {
        arms,
        pairs: differences.length,
        difference: mean(differences) || 0,
        interval: differences.length > 0 ? interval(differences, -FULL_MARKS, FULL_MARKS) : [-FULL_MARKS, FULL_MARKS],
        p: signFlip(differences),
      };
    }),
  );
  const corrected = holm(measured.map(({ p }) => p));
  return measured.map((one, index) => ({ ...one, p: corrected[index]! }));
}
