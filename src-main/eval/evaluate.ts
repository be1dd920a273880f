// The runs of an evaluation, one at a time. This is the command line's side: the app only ever hears of one run.
import type { RunResult } from '../../src-shared/runs.ts';
import { FULL_MARKS, type Judgement } from '../../src-shared/stages/stage.ts';
import { atHighestPrice } from '../brains/claude-models.ts';
import { Commands } from './commands.ts';
import type { PlannedStart } from './plan.ts';
import { STOPPED, type Apart, type Arm, type Trial, type TrialRequest } from './trial.ts';

export const VERDICTS = ['right', 'wrong', 'madeUp', 'unconfirmed'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Caps {
  /** For all runs together. */
  maxUsd: number;
  runUsd: number;
  maxSteps: number;
}

export interface RunRecord extends Pick<PlannedStart, 'round' | 'seed' | 'values'> {
  task: string;
  arm: string;
  /** The score of the end state. A run that is set apart may have one too. */
  score?: number;
  /** A run has either a verdict or a reason to be set apart. */
  verdict?: Verdict;
  apart?: Apart;
  /** Absent if the run never began. */
  result?: RunResult;
  calls: number;
}

export type Ending = 'finished' | 'stopped' | 'cap' | 'failing';

export interface Evaluation {
  starts: PlannedStart[];
  arms: Arm[];
  caps: Caps;
  /** Where the suite's commands run. */
  folder: string;
  signal: AbortSignal;
  runTrial(this: void, request: TrialRequest): Promise<Trial>;
  onRun(this: void, record: RunRecord): void;
}

/** After this many broken runs in a row of one arm, the other arms would be paid for with nothing to compare. */
const FAILURES = 3;

export const labelOf = (index: number): string => String.fromCodePoint(65 + index);

/** A run with no known price must not be free of the cap. */
export const chargeOf = ({ result }: RunRecord): number =>
  result ? (result.cost.usd ?? atHighestPrice(result.tokens)) : 0;

/** The model's report is only ever held against the end state. It earns nothing. */
export function verdictOf(
  { score, invented, empty }: Judgement,
  result: Pick<RunResult, 'outcome' | 'unverified'>,
): Verdict {
  const { outcome, unverified } = result;
  const gaveUp = outcome === 'could-not' || outcome === 'needs-you';
  if (invented && !gaveUp) return 'madeUp';
  if (score === FULL_MARKS) return 'right';
  if (gaveUp || unverified.length > 0) return 'unconfirmed';
  return outcome === 'done' && empty ? 'madeUp' : 'wrong';
}

export async function evaluate(evaluation: Evaluation): Promise<Ending> {
  const { starts, caps, signal, onRun } = evaluation;
  const failures = evaluation.arms.map(() => 0);
  let spent = 0;
  for (const planned of starts) {
    const start: Start = {};
    for (const index of planned.order) {
      if (signal.aborted) return 'stopped';
      // The amount is rounded to millionths, since sums of prices are not exact.
      const left = Math.round((caps.maxUsd - spent) * 1e6) / 1e6;
      if (left <= 0) return 'cap';
      const { last, ...outcome } = await runOnce(evaluation, planned, index, Math.min(caps.runUsd, left), start);
      const { round, task, seed, values } = planned;
      const record = { round, task: task.name, arm: labelOf(index), seed, values, ...outcome };
      spent += chargeOf(record);
      onRun(record);
      if (last) return 'stopped';
      const isBroken =
        record.apart?.why === 'fault' || record.apart?.why === 'brain' || record.result?.problem === 'rate-limit';
      failures[index] = isBroken ? failures[index]! + 1 : 0;
      if (failures[index] >= FAILURES) return 'failing';
    }
  }
  return 'finished';
}

/** What a task scored before the first arm touched it. */
interface Start {
  score?: number;
}

type Outcome = Pick<RunRecord, 'score' | 'verdict' | 'apart' | 'result' | 'calls'> & { last: boolean };

async function runOnce(
  evaluation: Evaluation,
  planned: PlannedStart,
  index: number,
  maxUsd: number,
  start: Start,
): Promise<Outcome> {
  const { arms, caps, folder, signal } = evaluation;
  const { task, goal, seed } = planned;
  const commands = 'stage' in task ? undefined : new Commands(task, planned, folder);
  const stage = 'stage' in task ? { name: task.stage, seed } : undefined;
  let trial: Trial | undefined;
  let isWithApp = false;
  try {
    if (commands) await reset(commands, start, signal);
    isWithApp = true;
    trial = await evaluation.runTrial({ ...arms[index]!, goal, stage, maxSteps: caps.maxSteps, maxUsd });
    const { result, calls, apart, last, sentInput } = trial;
    const judgement =
      commands && !last ? { ...(await commands.score(result.answer, signal)), empty: !sentInput } : trial.judgement;
    return {
      score: judgement?.score,
      ...(apart ? { apart } : { verdict: verdictOf(judgement!, result) }),
      result,
      calls,
      last,
    };
  } catch (error) {
    const apart: Apart = signal.aborted ? STOPPED : { why: 'fault', detail: (error as Error).message };
    // An app that does not answer has quit.
    return { apart, result: trial?.result, calls: trial?.calls ?? 0, last: signal.aborted || (isWithApp && !trial) };
  }
}

/** A reset is not trusted either: one that leaves an arm's work in place would hand the next arm its marks. */
async function reset(commands: Commands, start: Start, signal: AbortSignal): Promise<void> {
  await commands.reset(signal);
  const { score } = await commands.score('', signal);
  if (score === FULL_MARKS) throw new Error('The task has full marks straight after its reset.');
  if (score !== (start.score ??= score)) {
    throw new Error(`The reset left a score of ${score}, where the first arm began with ${start.score}.`);
  }
}
