// What the history keeps of a run.
import { z } from 'zod';
import type { Client, Evidence, FrameView, Happening, Prompt, Question, Scope } from '../events.ts';
import { LIMITS } from '../protocol/limits.ts';
import type { Picture } from '../protocol/results.ts';
import type { PlayResult } from '../recipes.ts';
import type { Outcome, RunHappening } from '../runs.ts';

/** A picture's file is named after its content. */
export interface StoredPicture extends Pick<Picture, 'mimeType'> {
  file: string;
}

export const pictureFileSchema = z.string().regex(/^[\da-f]{64}\.(jpg|png)$/);

export interface StoredFrame extends Omit<FrameView, 'picture'> {
  picture?: StoredPicture;
}

type Crop = NonNullable<Evidence['crop']>;
type Confirm = Extract<Question, { kind: 'confirm' }>;

export type StoredQuestion =
  | (Exclude<Question, Confirm> & Pick<Prompt, 'app'>)
  | (Omit<Confirm, 'evidence'> & {
      evidence: Omit<Evidence, 'crop'> & { crop?: Omit<Crop, 'picture'> & { picture: StoredPicture } };
    });

/** Why a scheduled time passed without a run. */
export type MissReason = 'asleep' | 'screen-locked' | 'not-running' | 'overlap' | 'clock-set-back';

type Told<Type> = Extract<Happening, { type: Type }>;

export type Recordable =
  | Exclude<Happening, { type: 'status' | 'frame' | 'call-started' | 'answered' }>
  | (Omit<Told<'frame'>, 'frame'> & { frame: StoredFrame })
  | (Omit<Told<'call-started'>, 'frame'> & { frame: StoredFrame })
  | (Omit<Told<'answered'>, 'prompt'> & { question: StoredQuestion; scope: Scope; on: Prompt['surface'] })
  /** The run begins or ceases to wait for the person: one of its prompts is open, or all tasks are paused. */
  | { type: 'waiting'; waiting: boolean }
  | { type: 'missed'; reason: MissReason }
  | ({ type: 'played' } & Pick<PlayResult, 'outcome' | 'block'>)
  | RunHappening;

export type Recorded = Recordable & { time: number };

/** `seq` rises through the whole store, and names the event. */
export type StoredEvent = Recorded & { seq: number };

export const RUN_STATES = [
  'running',
  'done',
  'could-not',
  'needs-you',
  'failed',
  'limit',
  'stopped',
  'interrupted',
  'ended',
  'missed',
] as const satisfies (Outcome | 'running' | 'missed')[];

export type RunState = (typeof RUN_STATES)[number];

export interface RunSummary {
  /** The id of its root task. */
  id: string;
  /** Empty if the client named none. */
  goal: string;
  outcome: RunState;
  client: Client;
  startedAt: number;
  /** How many steps its `do` calls asked for. */
  steps: number;
}

export const runIdSchema = z.string().max(100);

export const querySchema = z.strictObject({
  /** Every word of it must occur in the run. */
  text: z.string().max(LIMITS.lineLength).optional(),
  outcome: z.enum(RUN_STATES).optional(),
  client: z.enum(['mcp', 'shell', 'app']).optional(),
  since: z.number().optional(),
  offset: z.int().min(0).optional(),
  limit: z.int().min(1).max(1_000).optional(),
});

export type Query = z.infer<typeof querySchema> & {
  /** A run that has read from the screen is found by its goal alone, or a search could spell out what it has read. */
  hidesReadings?: boolean;
};

export interface RunPage {
  runs: RunSummary[];
  /** How many runs match in all. */
  total: number;
}

export interface StoreSize {
  runs: number;
  bytes: number;
}

/** Zero days is no limit of age. */
export interface Retention {
  days: number;
  megabytes: number;
}

/** Why nothing can be recorded. */
export interface RecordProblem {
  kind: 'full' | 'newer' | 'broken';
  folder: string;
}

export const exportSchema = z.strictObject({ id: runIdSchema, format: z.enum(['html', 'json']) });

export type ExportRequest = z.infer<typeof exportSchema>;
