import { z } from 'zod';
import { LIMITS } from './protocol/limits.ts';
import type { Obstacle } from './events.ts';
import type { BlockReason } from './protocol/results.ts';
import type { Outcome } from './runs.ts';

export const RECIPE_LIMITS = {
  bytes: 262_144,
  steps: 2_000,
  /** How deep `if` and `repeat` may lie in one another. */
  depth: 8,
  /** In one play, if every `repeat` went to its `max`. */
  stepsPlayed: 100_000,
};

export interface Input {
  default?: string;
  /** Its value may have line breaks and tabs, which are typed as Return and Tab. */
  multiline?: boolean;
  /** It has no default, is not shown, and is never stored or given to a brain. */
  secret?: boolean;
}

export const valuesSchema = z.record(z.string().max(LIMITS.lineLength), z.string().max(LIMITS.textLength));
export type Values = z.infer<typeof valuesSchema>;

/** A recipe's text, and values for its inputs. */
export const playSchema = z.strictObject({ source: z.string().max(RECIPE_LIMITS.bytes), values: valuesSchema });
export type PlayRequest = z.infer<typeof playSchema>;

/** `unsure`: it was cut short after a step that may have taken effect. `skipped`: the person said not to play it again. */
export const ROW_OUTCOMES = ['done', 'skipped', 'unsure', 'could-not', 'needs-you', 'stopped', 'not-run'] as const;
export type RowOutcome = (typeof ROW_OUTCOMES)[number];

export interface PlayResult {
  /** The id of its task, and so of its run in the history. */
  id: string;
  name: string;
  outcome: Extract<Outcome, 'done' | 'could-not' | 'needs-you' | 'stopped'>;
  steps: { done: number; total: number };
  /** `step`, `line` and `row` count from 1. */
  block?: { reason: BlockReason; obstacle?: Obstacle; step: number; line: number; message: string; row?: number };
  /** Where it was played for rows: how many have each outcome. */
  rowCounts?: Partial<Record<RowOutcome, number>>;
  /** What its `read` steps last gave, by name. */
  outputs?: Values;
  /** What a brain would be told in order to finish it. Absent where the person or a rule said no. */
  rest?: string;
}

/** A file in the recipes folder. `problem` says why it cannot be played. */
export interface RecipeFile {
  file: string;
  name: string;
  source: string;
  steps: number;
  inputs: Record<string, Input>;
  problem?: string;
}
