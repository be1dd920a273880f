// What `chaperone eval` asks of the app: one run at a time. Nothing here names a file or a program.
import { z } from 'zod';
import type { evals } from '../../src-shared/messages/evals.ts';
import type { Language } from '../../src-shared/messages/index.ts';
import { EYES } from '../../src-shared/protocol/requests.ts';
import { MAX_SEED } from '../../src-shared/random.ts';
import { runRequestSchema, type RunResult } from '../../src-shared/runs.ts';
import { STAGE_NAMES } from '../../src-shared/stages/index.ts';
import type { Judgement } from '../../src-shared/stages/stage.ts';

export const MAX_ARMS = 8;

export const seedSchema = z.int().min(0).max(MAX_SEED);

export const armSchema = runRequestSchema.pick({ brain: true, model: true }).extend({ eyes: z.enum(EYES) });

export const trialSchema = runRequestSchema.required().extend({
  eyes: z.enum(EYES),
  stage: z.strictObject({ name: z.enum(STAGE_NAMES), seed: seedSchema }).optional(),
});

export type TrialRequest = z.infer<typeof trialSchema>;
export type Arm = Pick<TrialRequest, 'brain' | 'model' | 'eyes'>;

/** The arms with the app's defaults filled in, and the language that the app speaks. */
export interface Readiness {
  arms: Arm[];
  language: Language;
}

/** Why a run says nothing about its arm. `fault` is ours or the suite's, and `brain` is a brain that broke. */
export const APART = ['limit', 'fault', 'brain', 'person'] as const;

/** `detail` is what a brain or a command said of its failure. */
export type Apart = { why: (typeof APART)[number] } & ({ cause: keyof typeof evals.en.cause } | { detail: string });

export const STOPPED: Apart = { why: 'person', cause: 'stopped' };

export interface Trial {
  result: RunResult;
  /** How often the model called `look` and `do`. */
  calls: number;
  sentInput: boolean;
  /** How the stage's end state was judged, if the run had a stage. */
  judgement?: Judgement;
  apart?: Apart;
  /** The person has said stop or no, or is away, so no further run may begin. */
  last: boolean;
}
