import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Jobs } from './jobs.ts';

export interface PoolOptions {
  entry: string;
  size: number;
  /** A job that takes longer has hung. */
  jobMs: number;
  /** The workers end after this long without a job. */
  idleMs: number;
}

const DEFAULTS: PoolOptions = {
  // The build puts the worker beside the bundle that holds this code.
  entry: join(import.meta.dirname, import.meta.filename.endsWith('.ts') ? 'worker.ts' : 'ocr-worker.js'),
  size: Math.min(4, availableParallelism()),
  jobMs: 30_000,
  idleMs: 60_000,
};

export interface Turn {
  signal?: AbortSignal;
  /** Goes ahead of the jobs that wait. */
  urgent?: boolean;
  /** Starts a worker if there is room for one, though another is free. */
  isForNewWorker?: boolean;
}

interface Job extends Turn {
  message: { name: string; args: unknown[] };
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Worker threads that start on first need and end when idle. */
export class Pool {
  readonly #options: PoolOptions;
  /** Each worker, with the job that it is doing. */
  readonly #workers = new Map<Worker, { job: Job; timer: NodeJS.Timeout } | undefined>();
  readonly #queue: Job[] = [];
  #idle?: NodeJS.Timeout;
  #closed = false;

  constructor(options: Partial<PoolOptions> = {}) {
    this.#options = { ...DEFAULTS, ...options };
  }

  /** A job whose signal is aborted before its turn is dropped. One that has begun runs to its end. */
  run<Name extends keyof Jobs>(
    name: Name,
    args: Parameters<Jobs[Name]>,
    turn: Turn = {},
  ): Promise<ReturnType<Jobs[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error('OCR is closed.');
      this.#queue[turn.urgent ? 'unshift' : 'push']({ ...turn, message: { name, args }, resolve, reject });
      this.#dispatch();
    });
  }

  /** Starts the workers that are not running, and has them load the models. */
  warm(): void {
    for (let i = this.#workers.size; i < this.#options.size; i++) {
      // A failure here comes again with the first read, which has someone to tell.
      this.run('load', [], { isForNewWorker: true }).catch(() => {});
    }
    // This puts off the end of those that are running.
    this.#dispatch();
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#idle);
    for (const job of this.#queue.splice(0)) job.reject(new Error('OCR is closed.'));
    await this.#endAll();
  }

  #dispatch(): void {
    clearTimeout(this.#idle);
    while (this.#queue[0]) {
      const [job] = this.#queue;
      if (job.signal?.aborted) job.reject(job.signal.reason);
      else {
        const worker = (job.isForNewWorker && this.#newWorker()) || this.#freeWorker();
        if (!worker) return;
        const { jobMs } = this.#options;
        const timer = setTimeout(() => this.#fail(worker, `gave no answer in ${jobMs / 1000} s`), jobMs);
        this.#workers.set(worker, { job, timer });
        worker.postMessage(job.message);
      }
      this.#queue.shift();
    }
    if (!this.#workers.values().some(Boolean))
      this.#idle = setTimeout(() => this.#endAll(), this.#options.idleMs).unref();
  }

  #freeWorker(): Worker | undefined {
    for (const [worker, work] of this.#workers) if (!work) return worker;
    return this.#newWorker();
  }

  #newWorker(): Worker | undefined {
    if (this.#workers.size >= this.#options.size) return undefined;
    const worker = new Worker(this.#options.entry);
    return worker
      .on('message', (result) => {
        const work = this.#workers.get(worker);
        if (!work) return;
        clearTimeout(work.timer);
        this.#workers.set(worker, undefined);
        work.job.resolve(result);
        this.#dispatch();
      })
      .on('error', (error) => this.#fail(worker, `failed (${String(error)})`))
      .on('exit', (code) => this.#fail(worker, `ended with code ${code}`));
  }

  #fail(worker: Worker, what: string): void {
    if (!this.#workers.has(worker)) return;
    void this.#end(worker, `The OCR worker ${what}. The next read starts a fresh one.`);
    this.#dispatch();
  }

  #endAll(): Promise<unknown> {
    return Promise.all([...this.#workers.keys()].map((worker) => this.#end(worker, 'OCR is closed.')));
  }

  #end(worker: Worker, reason: string): Promise<unknown> {
    const work = this.#workers.get(worker);
    this.#workers.delete(worker);
    clearTimeout(work?.timer);
    work?.job.reject(new Error(reason));
    return worker.terminate();
  }
}
