import { Mutex } from 'async-mutex';
import { randomUUID } from 'node:crypto';
import type { BrainName, RunEvent, RunResult } from '../../src-shared/runs.ts';
import { located } from '../brains/brain.ts';
import type { Brains } from '../brains/index.ts';
import { Blocked } from '../supervisor/blocked.ts';
import type { Report } from './instructions.ts';
import { LEFT, Run, STOPPED, unreported, type RunOptions, type RunParts } from './run.ts';

export interface RunnerParts extends Omit<RunParts, 'emit'> {
  brains: Brains;
  /** The brain of a run that names none. */
  chosenBrain(this: void): BrainName;
}

interface QueuedRun extends RunOptions {
  /** Asked once it is this run's turn, which may be long after it was asked for. */
  isWanted?(this: void): Promise<boolean>;
}

const MAX_RUNS = 20;

/** Runs goals one at a time, in the order in which they came. */
export class Runner {
  readonly brains: Brains;
  readonly #parts: RunnerParts;
  readonly #turn = new Mutex();
  readonly #listeners = new Set<(event: RunEvent) => void>();
  #current?: Run;
  #count = 0;
  /** Aborted and replaced at each Stop. A run that had not begun by then never does. */
  #untilStop = new AbortController();

  constructor(parts: RunnerParts) {
    this.brains = parts.brains;
    this.#parts = parts;
    parts.supervisor.onStop(() => this.#dropWaiting());
  }

  /** How many runs wait behind the current one. */
  get queued(): number {
    return Math.max(0, this.#count - 1);
  }

  subscribe(listener: (event: RunEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Resolves when the run has ended, however it did. A run that never began has no task, and so no events. */
  async start({ isWanted, ...given }: QueuedRun): Promise<RunResult> {
    const options = { ...given, brain: given.brain ?? this.#parts.chosenBrain() };
    if (this.#count >= MAX_RUNS) {
      return this.#unbegun(options, unreported('limit', `At most ${MAX_RUNS} runs can be under way or waiting.`));
    }
    const stopped = this.#untilStop.signal;
    const givenUp = AbortSignal.any([stopped, ...(options.signal ? [options.signal] : [])]);
    this.#count++;
    const release = await this.#turn.acquire();
    try {
      const brain = await located(this.brains[options.brain], options.model, givenUp);
      if (isWanted && !(await isWanted())) return this.#unbegun(options, LEFT);
      if (stopped.aborted) return this.#unbegun(options, STOPPED);
      if (options.signal?.aborted) return this.#unbegun(options, LEFT);
      const emit = (event: RunEvent): void => this.#listeners.forEach((listener) => listener(event));
      this.#current = new Run(options, brain, { ...this.#parts, emit });
      return await this.#current.execute();
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      return this.#unbegun(options, unreported(error.reason === 'invalid' ? 'limit' : 'stopped', error.message));
    } finally {
      if (this.#current?.stopped && !stopped.aborted) this.#dropWaiting();
      this.#current = undefined;
      this.#count--;
      release();
    }
  }

  /** Answers the model's question. False if that run is not waiting for one. */
  reply(runId: string, text: string): boolean {
    return this.#current?.id === runId && this.#current.reply(text);
  }

  /** Resolves once the runs so far have ended, and their processes with them. */
  idle(): Promise<void> {
    return this.#turn.runExclusive(() => {});
  }

  #dropWaiting(): void {
    this.#untilStop.abort();
    this.#untilStop = new AbortController();
  }

  #unbegun({ brain, model }: RunOptions & { brain: BrainName }, report: Report): RunResult {
    return {
      id: randomUUID(),
      ...report,
      brain,
      model: model ?? this.brains[brain].defaultModel,
      steps: 0,
      pictures: 0,
      tokens: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
      cost: { usd: null, basis: 'unknown' },
      time: { totalMs: 0, modelMs: 0, toolMs: 0, humanMs: 0 },
    };
  }
}
