import { spawn, type ChildProcess, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Writable } from 'node:stream';
import split from 'split2';
import { disclaimed } from '../../disclaim.ts';
import type { Program } from './program.ts';

const GRACE_MS = 2_000;
const KEPT_CHARACTERS = 600;

/** A model's command line at work. It prints one JSON event a line, and runs in an empty folder. */
export class Child<Event> {
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #name: string;
  readonly #lines: AsyncIterator<string>;
  readonly #signal: AbortSignal;
  readonly #gone: Promise<void>;
  #running = true;
  #complaint = '';

  constructor({ path, env }: Program, args: string[], signal: AbortSignal) {
    signal.throwIfAborted();
    const cwd = mkdtempSync(join(tmpdir(), 'chaperone-run-'));
    const stop = (): void => void this.close();
    // In a process group of its own, so that whatever it starts ends with it.
    this.#process = spawn(...disclaimed(path, args), { env, cwd, detached: true });
    const watchdog = this.#process.pid ? watchOver(this.#process.pid) : undefined;
    this.#name = basename(path);
    this.#signal = signal;
    this.#lines = this.#process.stdout.pipe(split())[Symbol.asyncIterator]();
    this.#process.stderr.setEncoding('utf8').on('data', (text: string) => this.#hear(text));
    this.#process.on('error', ({ message }) => this.#hear(message));
    // A child that has died takes no input, and `next` reports its death.
    this.#process.stdin.on('error', () => {});
    this.#gone = new Promise((resolve) => {
      const gone = (): void => {
        if (!this.#running) return;
        this.#kill('SIGKILL');
        this.#running = false;
        watchdog?.kill('SIGKILL');
        signal.removeEventListener('abort', stop);
        rmSync(cwd, { recursive: true, force: true });
        resolve();
      };
      this.#process.on('exit', gone).on('close', gone);
    });
    signal.addEventListener('abort', stop);
  }

  get input(): Writable {
    return this.#process.stdin;
  }

  /** Throws if the child ends first. */
  async next(): Promise<Event> {
    for (;;) {
      const { done, value } = await this.#lines.next();
      this.#signal.throwIfAborted();
      if (done) break;
      if (value.startsWith('{')) return JSON.parse(value) as Event;
    }
    await this.close();
    throw new Error(`${this.#name} ended without a result. ${this.#complaint}`.trim());
  }

  async close(): Promise<void> {
    this.#kill('SIGTERM');
    const force = setTimeout(() => this.#kill('SIGKILL'), GRACE_MS);
    await this.#gone;
    clearTimeout(force);
  }

  #hear(text: string): void {
    this.#complaint = (this.#complaint + text).slice(-KEPT_CHARACTERS);
  }

  #kill(signal: NodeJS.Signals): void {
    if (!this.#running || !this.#process.pid) return;
    try {
      process.kill(-this.#process.pid, signal);
    } catch {
      // The whole group has already ended.
    }
  }
}

/**
 * Claude Code goes on asking its model, and spending, after the app has been killed. This shell reads a pipe that
 * closes only when the app dies, and then ends the group.
 */
function watchOver(group: number): ChildProcess {
  const script = `read -r _; kill -s KILL -- -${group}`;
  return spawn('/bin/sh', ['-c', script], {
    env: {},
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  }).on('error', (error) => console.error('A model’s command line could outlive the app.', error));
}
