import { z } from 'zod';
import { LIMITS } from './protocol/limits.ts';

export const BRAINS = ['claude-code', 'anthropic', 'codex', 'openai-compatible'] as const;
export type BrainName = (typeof BRAINS)[number];

/** The brains whose API key Settings can keep. */
export const KEYED_BRAINS = ['anthropic', 'openai-compatible'] as const;
export type KeyedBrain = (typeof KEYED_BRAINS)[number];

/** Who gets the screen from a brain that has not been pointed elsewhere. `openai-compatible` has nobody until it is. */
export const PROVIDERS: Record<BrainName, string> = {
  'claude-code': 'Anthropic',
  anthropic: 'Anthropic',
  codex: 'OpenAI',
  'openai-compatible': '',
};

/** Who gets the goal and whatever the model sees. */
export interface Destination {
  recipient: string;
  /** It is a server on this computer, and does not say that it passes the model's requests on. */
  isOnThisComputer?: boolean;
  /** It is given no pictures. */
  isTextOnly?: boolean;
}

export const DEFAULT_CAPS = { maxSteps: 100, maxUsd: 10 };

/** A goal, or a reply to the model's question. */
export const wordsSchema = z.string().trim().min(1).max(LIMITS.textLength);

/** What anyone may ask for. Nothing here grants anything. */
export const runRequestSchema = z.strictObject({
  goal: wordsSchema,
  brain: z.enum(BRAINS).optional(),
  model: z
    .string()
    .regex(/^[\w./][\w.:/@[\]-]{0,199}$/, 'expected a model id, such as claude-sonnet-5-5')
    .optional(),
  /** A step of a run is one turn of the model. */
  maxSteps: z.int().min(1).max(10_000).optional(),
  maxUsd: z.number().positive().max(10_000).optional(),
});

export type RunRequest = z.infer<typeof runRequestSchema>;

/**
 * `done`, `could-not` and `needs-you` are the model's own report. `failed`: the brain broke. `interrupted`: the app
 * died. `ended`: an outside client left, or the model gave no report.
 */
export type Outcome = 'done' | 'could-not' | 'needs-you' | 'failed' | 'limit' | 'stopped' | 'interrupted' | 'ended';

/** What keeps a brain from starting. */
export type Missing =
  | 'not-installed'
  | 'not-signed-in'
  | 'no-key'
  | 'bad-key'
  | 'no-server'
  | 'unreachable'
  | 'no-model'
  | 'recipient-changed';

/** What makes a model unfit for the work. */
type Unfit = 'no-tool-use' | 'small-context';

/** What waited for the person in vain: the View prompt, a Confirm, or the hands-off notice. */
type Unanswered = 'view-unanswered' | 'unconfirmed' | 'held-up';

/** Why a run ended without the model's report. */
export type Problem =
  Missing | Unfit | Unanswered | 'max-steps' | 'max-usd' | 'rate-limit' | 'refused' | 'no-tools' | 'silent' | 'broke';

/** `input` leaves out what was read from or written to the cache. */
export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Cost {
  /** Null where the price is unknown. */
  usd: number | null;
  /** `estimate`: API use, from list prices. `api-equivalent`: a subscription, so nothing was billed. `local`: the model ran on this computer. */
  basis: 'estimate' | 'api-equivalent' | 'local' | 'unknown';
}

export interface Usage {
  steps: number;
  tokens: Tokens;
  /** How many pictures the model was sent. */
  pictures: number;
  cost: Cost;
}

export interface RunResult extends Usage {
  /** The id of the run's task in the supervisor. */
  id: string;
  outcome: Outcome;
  /** The model's last words, or what went wrong. */
  answer: string;
  problem?: Problem;
  /** What the model says that it checked, and what it says that it could not. */
  verified: string[];
  unverified: string[];
  brain: BrainName;
  /** The model of the last attempt. Codex does not say which is its default, so that is "default". */
  model: string;
  time: { totalMs: number; modelMs: number; toolMs: number; humanMs: number };
}

export type RunHappening =
  | { type: 'started'; goal: string; brain: BrainName; model: string }
  | { type: 'words'; text: string }
  /** The totals so far, over all attempts. */
  | { type: 'usage'; usage: Usage }
  | { type: 'question'; text: string }
  | { type: 'reply'; text: string }
  /** The brain broke, and `model` tries once more. */
  | { type: 'retry'; model: string; why: string }
  | { type: 'ended'; result: RunResult };

/**
 * What the runner says. `started` follows the supervisor's `task-started`, and `ended` follows its `task-ended`.
 * `time` is in milliseconds since the epoch.
 */
export type RunEvent = RunHappening & { runId: string; time: number };
