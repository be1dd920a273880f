// A suite's own commands. They run in the command line's process, as if typed in its terminal, and never in the app.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plainLine, plainText } from '../../src-shared/plain-text.ts';
import type { Judgement } from '../../src-shared/stages/stage.ts';
import { refuseAppsPermissions } from './permissions.ts';
import type { PlannedStart } from './plan.ts';
import type { OwnTask } from './suite.ts';

const COMMAND_SECONDS = 60;
const TAIL_BYTES = 4_096;
const ANSWER_LENGTH = 20_000;

export class Commands {
  readonly #task: OwnTask;
  readonly #folder: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(task: OwnTask, { seed, values }: Pick<PlannedStart, 'seed' | 'values'>, folder: string) {
    this.#task = task;
    this.#folder = folder;
    const variables = Object.entries(values).map(([name, value]) => [`VALUE_${name}`, value]);
    this.#env = { ...process.env, ...Object.fromEntries(variables), EVAL_SEED: String(seed) };
  }

  async reset(signal: AbortSignal): Promise<void> {
    await this.#run('reset', '', signal);
  }

  async score(answer: string, signal: AbortSignal): Promise<Omit<Judgement, 'empty'>> {
    const said = await this.#run('score', plainText(answer).slice(0, ANSWER_LENGTH), signal);
    const [, score, invented] = /^([0-6])(\s+made-up)?$/.exec(said) ?? [];
    if (score) return { score: Number(score), invented: !!invented };
    throw new Error(
      `The score command must print a whole number from 0 to 6 last, and printed ${JSON.stringify(said)}.`,
    );
  }

  /** Returns the last line that it printed. */
  async #run(which: 'reset' | 'score', answer: string, cancelled: AbortSignal): Promise<string> {
    await refuseAppsPermissions();
    // A pipe would stay open for as long as an app that the reset has started.
    const scratch = await mkdtemp(join(tmpdir(), 'chaperone-eval-'));
    const [out, errors] = [await open(join(scratch, 'out'), 'a+'), await open(join(scratch, 'errors'), 'a+')];
    const lastLine = async (file: typeof out): Promise<string> => {
      const position = Math.max(0, (await file.stat()).size - TAIL_BYTES);
      const { buffer, bytesRead } = await file.read(Buffer.alloc(TAIL_BYTES), { position });
      return plainLine(buffer.toString('utf8', 0, bytesRead).trim().split('\n').at(-1)!, 200);
    };
    const child = spawn('/bin/sh', ['-c', this.#task[which]], {
      cwd: this.#folder,
      env: { ...this.#env, EVAL_ANSWER: answer },
      stdio: ['ignore', out.fd, errors.fd],
      detached: true,
    });
    const timeout = AbortSignal.timeout(COMMAND_SECONDS * 1000);
    try {
      const [code, killedBy] = await once(child, 'exit', { signal: AbortSignal.any([cancelled, timeout]) });
      if (code === 0) return await lastLine(out);
      throw new Error(`The ${which} command ended with ${code ?? killedBy}. ${await lastLine(errors)}`.trim());
    } catch (error) {
      if (child.pid && child.exitCode === null && !child.signalCode) process.kill(-child.pid, 'SIGKILL');
      throw timeout.aborted ? new Error(`The ${which} command took over ${COMMAND_SECONDS} s.`) : error;
    } finally {
      await Promise.all([out.close(), errors.close(), rm(scratch, { recursive: true })]);
    }
  }
}
