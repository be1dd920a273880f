import { Mutex } from 'async-mutex';
import type { Allowance, Place } from '../../../src-shared/events.ts';
import type { Write } from '../../surfaces/writes.ts';
import type { Authority, PromptAnswer } from '../access/authority.ts';
import type { Task } from '../access/tasks.ts';
import { Blocked, quote } from '../blocked.ts';
import { waitFor } from '../clock.ts';
import type { Allowances } from '../confirm/allowances.ts';
import { likenessOfWrite } from '../confirm/likeness.ts';
import type { HeldWrites } from '../progress.ts';
import { judgeWrite, type WriteVerdict } from '../risk/writes.ts';
import { Causes, type Cause } from './causes.ts';
import { allowanceOf, destinationOf, questionAbout } from './question.ts';

/** A page can write without end. Beyond this many that wait for the person, the rest are dropped. */
const MOST_WAITING = 50;
const MOST_NEWS = 10;

/** A write that was not sent. */
interface Refusal {
  block: Blocked;
  /** The latest step when the task was last told of it. */
  cause: Cause | undefined;
  /** The page has sent it again with no step between. */
  isRetried?: true;
}

/** Decides on every write of one family's surface, during its calls and between them. */
export class WriteWatch {
  readonly causes = new Causes();
  readonly #root: Task;
  readonly #place: Place;
  readonly #authority: Authority;
  readonly #allowances: Allowances;
  readonly #recordProblem: () => string | undefined;
  /** One question at a time, since its answer may settle those behind it. */
  readonly #asking = new Mutex();
  readonly #waiting = new Map<Promise<unknown>, string>();
  /** By destination, for the whole task. */
  readonly #denied = new Map<string, Refusal>();
  /** By key, until the next step. A retry may go to a new id. */
  readonly #refused = new Map<string, Refusal>();
  /** What a task has yet to be told, by its words. With `block`, it ends that task's next `do`. */
  readonly #news = new Map<string, { task: Task; block?: Blocked }>();

  constructor(
    root: Task,
    place: Place,
    authority: Authority,
    allowances: Allowances,
    recordProblem: () => string | undefined,
  ) {
    this.#root = root;
    this.#place = place;
    this.#authority = authority;
    this.#allowances = allowances;
    this.#recordProblem = recordProblem;
  }

  /** Call directly before a step's input. */
  noteStep(cause: Cause): void {
    this.causes.note(cause, this.#authority.clock.now());
    this.#refused.clear();
  }

  /** True sends the write. `gone` aborts when it can no longer be sent. */
  async decide(write: Write, gone: AbortSignal): Promise<boolean> {
    const verdict = judgeWrite(write);
    if (verdict.kind === 'harmless') return true;
    const cause = this.causes.latest;
    if (cause) cause.hasWritten = true;
    if (this.#isRefused(verdict)) return false;
    const now = this.#authority.clock.now();
    const isConfirmed = this.causes.takeYes(write, verdict, now);
    if (!isConfirmed && verdict.risk === 'unknown' && !this.causes.isSuspect(write, now)) return true;

    const task = this.#taskOf(cause);
    const signal = AbortSignal.any([gone, task.life.signal]);
    const destination = destinationOf(verdict);
    const allowance = allowanceOf(verdict, write.isRepeat);
    const deciding = (async () => {
      try {
        const needsAnswer = !isConfirmed && !this.#isAllowed(allowance, task);
        if (needsAnswer && !(await this.#ask(write, verdict, allowance, cause, signal))) return false;
        if (needsAnswer) await task.waiting.awaitClient(signal);
        // This waits while the person has paused.
        await this.#authority.admit({ taskId: task.id, ...this.#place, need: 'view' }, signal);
        const problem = this.#recordProblem();
        if (problem) throw new Blocked('no-permission', `Chaperone cannot keep its record. ${problem}`);
        return true;
      } catch (error) {
        const { reason, message } = signal.aborted ? new Blocked('no-effect', 'It was given up.') : Blocked.from(error);
        this.#tell(new Blocked(reason, `${notSent(destination)} ${message}`), !signal.aborted);
        return false;
      }
    })();
    this.#waiting.set(deciding, destination);
    return deciding.finally(() => this.#waiting.delete(deciding));
  }

  /** The writes as one task's call meets them. */
  heldFor(caller: Task): HeldWrites {
    const own = () => [...this.#news].filter(([, { task }]) => task === caller || task.ending);
    return {
      isWaiting: () => this.#waiting.size > 0,
      answered: async (signal) => {
        while (this.#waiting.size > 0) {
          await waitFor<unknown>(signal, (resolve) => {
            void Promise.all(this.#waiting.keys()).then(resolve);
            return () => {};
          });
        }
        const block = own().find(([, news]) => news.block)?.[1].block;
        if (!block || signal.aborted) return;
        this.#news.delete(block.message);
        throw block;
      },
      takeNews: () => {
        const news = own().map(([words]) => words);
        for (const words of news) this.#news.delete(words);
        const [first] = this.#waiting.values();
        return first ? [...news, `The page's write ${quote(first)} waits for the user, and has not been sent.`] : news;
      },
    };
  }

  /** False if the answer to another write has refused this one too. */
  async #ask(
    { url }: Write,
    verdict: WriteVerdict,
    allowance: Allowance | undefined,
    cause: Cause | undefined,
    signal: AbortSignal,
  ): Promise<boolean> {
    if (this.#waiting.size >= MOST_WAITING) throw new Blocked('no-effect', 'Too many wait for the user already.');
    const authority = this.#authority;
    const task = this.#taskOf(cause);
    return this.#asking.runExclusive(async () => {
      signal.throwIfAborted();
      if (this.#isRefused(verdict)) return false;
      if (this.#isAllowed(allowance, task)) return true;
      const question = questionAbout(verdict, allowance, cause);
      const likeness = likenessOfWrite(verdict.risk, new URL(url), question.evidence.outcome!, cause?.effect);
      if (task.confirmAll?.take(likeness)) {
        authority.emit({ type: 'allowed', taskId: task.id, allowance: likeness.name, reach: 'rows' });
        return true;
      }
      const promptId = authority.post(task.id, this.#place, { ...question, rows: task.confirmAll?.offer(likeness) });
      const answer = await authority
        .answerTo(promptId, signal)
        .finally(() => authority.dispatch({ type: 'withdraw', promptId }));
      if (answer === 'yes') return true;
      const block = blockOf(answer, destinationOf(verdict));
      this.#refuse(verdict, block);
      this.#tell(block, true);
      return false;
    });
  }

  #isAllowed(allowance: Allowance | undefined, task: Task): boolean {
    const reach = this.#allowances.covers(allowance, 'writes');
    if (allowance && reach) this.#authority.emit({ type: 'allowed', taskId: task.id, allowance, reach });
    return reach !== undefined;
  }

  #refuse(verdict: WriteVerdict, block: Blocked): void {
    const refusal = { block, cause: this.causes.latest };
    this.#refused.set(verdict.key, refusal);
    if (block.reason === 'denied') this.#denied.set(destinationOf(verdict), refusal);
    // The page may try another way to the same end.
    this.causes.dropYes();
    this.causes.doubt(verdict.shown.host);
  }

  /** A page that retries by itself must not block every step that follows. The same control does, each time. */
  #isRefused(verdict: WriteVerdict): boolean {
    const refusal = this.#denied.get(destinationOf(verdict)) ?? this.#refused.get(verdict.key);
    if (!refusal) return false;
    const cause = this.causes.latest;
    const isNewStep = cause !== refusal.cause;
    const isStepsOwn = isNewStep && (!refusal.isRetried || cause?.effect.label === refusal.cause?.effect.label);
    if (isStepsOwn) {
      refusal.cause = cause;
      this.causes.dropYes();
    }
    if (isNewStep) this.#tell(refusal.block, isStepsOwn);
    else refusal.isRetried = true;
    return true;
  }

  #tell(block: Blocked, endsCall: boolean): void {
    if (this.#news.get(block.message)?.block || (!endsCall && this.#news.size >= MOST_NEWS)) return;
    this.#news.set(block.message, { task: this.#taskOf(this.causes.latest), ...(endsCall && { block }) });
  }

  #taskOf(cause: Cause | undefined): Task {
    return cause && !cause.task.ending ? cause.task : this.#root;
  }
}

const notSent = (destination: string): string => `The page's write ${quote(destination)} was not sent.`;

function blockOf(answer: Exclude<PromptAnswer, 'yes'>, destination: string): Blocked {
  const why = answer === 'no' ? 'The user did not allow it.' : 'The user was asked to allow it, and did not answer.';
  const message = `${notSent(destination)} ${why} The page may show it as done all the same.`;
  return new Blocked(answer === 'no' ? 'denied' : 'unanswered', message);
}
