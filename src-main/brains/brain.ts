import { nameOfServer } from '../../src-shared/model-server.ts';
import type { Eyes } from '../../src-shared/protocol/requests.ts';
import type { Reply } from '../../src-shared/protocol/results.ts';
import type { Cost, Destination, Problem, Tokens } from '../../src-shared/runs.ts';

/** One kind of model. It reaches the screen only through its job, and so only through the supervisor. */
export interface Brain extends Destination {
  /** Its name in prompts and in the live view. */
  label: string;
  defaultModel: string;
  /** Tries once more when the default model's attempt broke. */
  fallbackModel?: string;
  /** The models that its server offers. */
  models?: string[];
  /** Of a brain whose server can change: the brain as it stands now, with this model as its default. It never throws, and `signal` cuts its questions short. */
  locate?(model?: string, signal?: AbortSignal): Promise<Brain>;
  /** Throws a BrainError that says what is missing. It sends nothing to a model. */
  check(): Promise<void>;
  open(job: Job): Promise<Conversation>;
}

/** Ask this before anything is said of a brain or sent to it. */
export const located = async (brain: Brain, model?: string, signal?: AbortSignal): Promise<Brain> =>
  brain.locate?.(model, signal) ?? brain;

export interface Conversation {
  /** Lets the model work until it stops calling tools, and returns its last words. */
  send(text: string): Promise<string>;
  /** Resolves once nothing of the brain is running. */
  close(): Promise<void>;
}

export interface Job {
  model: string;
  instructions: string;
  /** The supervisor holds the task to these. A brain may leave out the tools that would be of no use. */
  eyes: Eyes;
  signal: AbortSignal;
  budget: Budget;
  look(input: unknown): Promise<Reply>;
  do(input: unknown): Promise<Reply>;
  /** The same two tools, for a brain in another process. */
  bridge: Bridge;
  /** Shows the model's words to the person. */
  say(text: string): void;
  /** The goal and all that has happened, for a model that starts with no memory of it. `lines` keeps only that many of the latest steps and words. */
  recap(lines?: number): string;
}

/** How to start `chaperone mcp`. `env` holds the task's token, so it must never go on a command line. */
export interface Bridge {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface Budget {
  left(): { steps: number; usd: number };
  /** Throws a BrainError if a cap has been reached. */
  check(): void;
  /** Counts one step. The function that it returns takes what the step has cost, as often as that changes. */
  step(): (spent: Spent) => void;
  sentPictures(count: number): void;
}

export interface Spent {
  tokens: Tokens;
  /** Counts towards the cap. With the basis `unknown` it is a guess, and is never shown. */
  usd: number;
  basis: Cost['basis'];
}

export class BrainError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem, message: string) {
    super(message);
    this.problem = problem;
  }
}

export type Environment = Record<string, string | undefined>;

/** The server that a variable points a brain at. Undefined if that is none, or the provider's own. */
export function otherServer(address: string | undefined, providers: string): string | undefined {
  const url = URL.parse(address ?? '');
  const name = url?.host ? nameOfServer(url) : undefined;
  return name === providers ? undefined : name;
}

/** A server may repeat the key in its refusal. */
export const withoutKey = (text: string, key: string | undefined): string =>
  key ? text.replaceAll(key, '(the key)') : text;

export const problemOf = (error: unknown): Problem => (error instanceof BrainError ? error.problem : 'broke');
