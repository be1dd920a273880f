import type { Eyes } from '../../src-shared/protocol/requests.ts';
import type { Client, SupervisorEvent, TaskInfo } from '../../src-shared/events.ts';
import { DEFAULT_CAPS } from '../../src-shared/runs.ts';
import type { BrainName, Outcome, Problem, RunEvent, RunHappening, RunRequest } from '../../src-shared/runs.ts';
import type { RunResult } from '../../src-shared/runs.ts';
import { problemOf, type Brain, type Bridge, type Conversation, type Job } from '../brains/brain.ts';
import { waitFor } from '../supervisor/clock.ts';
import type { AppTask, Session } from '../supervisor/session.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';
import { RunBudget } from './budget.ts';
import { filterFor } from './eyes.ts';
import { CONTINUED, instructionsFor, readReport, type Report } from './instructions.ts';
import { Progress } from './progress.ts';
import { Stopwatch } from './stopwatch.ts';

export interface RunOptions extends RunRequest, Omit<AppTask, 'client' | 'goal' | 'filter'> {
  /** What the model is given of the screen. */
  eyes?: Eyes;
  /** Who the person was told would get the screen when they gave `grant`. The run fails if the brain now has another. */
  recipient?: string;
  /** What was done before the model took over, in words for the model. */
  alreadyDone?: string;
  /** Someone is there to reply. Otherwise a question ends the run as `needs-you`. */
  attended?: boolean;
  /** Aborted when whoever asked for the run has left. */
  signal?: AbortSignal;
  /** No other model takes over from one that broke. */
  oneTry?: boolean;
  /**
   * Sets the scene once it is this run's turn and Stop can end it, but before its clock starts. It may name the apps
   * that the run is narrowed to, and must not throw.
   */
  prepare?(this: void, signal: AbortSignal): Promise<string[] | undefined>;
  /** Hears this run's events alone. */
  onEvent?(this: void, event: RunEvent): void;
  /** Hears what the supervisor says of this run's task and its children. */
  onTaskEvent?(this: void, event: SupervisorEvent): void;
}

export interface RunParts {
  supervisor: Pick<Supervisor, 'startTask' | 'onStop' | 'scrub' | 'door'>;
  /** How to start `chaperone mcp` for this app. */
  bridge(this: void): Bridge;
  emit(this: void, event: RunEvent): void;
}

const OUTCOMES: Partial<Record<Problem, Outcome>> = {
  'max-steps': 'limit',
  'max-usd': 'limit',
  'rate-limit': 'limit',
  refused: 'could-not',
};

export const unreported = (outcome: Outcome, answer: string, problem?: Problem): Report => ({
  outcome,
  answer,
  problem,
  verified: [],
  unverified: [],
});

export const STOPPED = unreported('stopped', 'You pressed Stop.');
const DENIED = unreported('stopped', 'You did not allow viewing.');
const NOT_ALLOWED = unreported('needs-you', 'Viewing was not allowed in time.', 'view-unanswered');
const UNANSWERED = unreported('needs-you', 'A step that cannot be undone was not confirmed in time.', 'unconfirmed');
const HELD_UP = unreported('needs-you', 'The run was blocked three times for the same reason.', 'held-up');
const SILENT = unreported('failed', 'The model did nothing for too long.', 'silent');
const MOVED = unreported(
  'failed',
  'The screen would now go somewhere other than you were told, so nothing was sent.',
  'recipient-changed',
);
export const LEFT = unreported('ended', 'The program that started the run has left.');

/** Whole milliseconds on a timer that setting the clock does not move. */
const elapsedMs = (): number => Math.round(performance.now());

/** One goal, from the start of its task to its result. */
export class Run {
  readonly id: string;
  readonly #options: RunOptions & { brain: BrainName };
  readonly #brain: Brain;
  readonly #parts: RunParts;
  readonly #session: Session;
  readonly #token: string;
  readonly #budget: RunBudget;
  readonly #progress: Progress;
  /** Aborted, with the report, when the run is ended from outside. */
  readonly #life = new AbortController();
  #stopwatch = new Stopwatch(elapsedMs());
  #model: string;
  #prompted = false;
  #isViewUnanswered = false;
  #question?: { report: Report; reply(text: string): void };

  /** Throws while the client that asks is refused. */
  constructor(options: RunOptions & { brain: BrainName }, brain: Brain, parts: RunParts) {
    const { goal, apps, displays, grant, by, unattended } = options;
    // A brain that has no pictures to give refuses a run that is to have only those.
    const eyes = brain.isTextOnly && options.eyes !== 'picture' ? 'text' : options.eyes;
    const { maxSteps = DEFAULT_CAPS.maxSteps, maxUsd = DEFAULT_CAPS.maxUsd } = options;
    const { label: name, recipient, isOnThisComputer, isTextOnly } = brain;
    const client: Client = { kind: by?.kind ?? 'app', name, recipient, isOnThisComputer, isTextOnly };
    const task = { client, goal, apps, displays } satisfies Partial<TaskInfo>;
    this.#session = parts.supervisor.startTask({ ...task, grant, by, filter: filterFor(eyes), unattended });
    this.id = this.#session.task!.id;
    this.#token = this.#session.task!.token;
    this.#options = { ...options, eyes };
    this.#brain = brain;
    this.#parts = parts;
    this.#model = options.model ?? brain.defaultModel;
    this.#budget = new RunBudget({ maxSteps, maxUsd }, (usage) => this.#emit({ type: 'usage', usage }));
    this.#progress = new Progress({ ...task, id: this.id }, goal, options.alreadyDone);
  }

  async execute(): Promise<RunResult> {
    const { goal, brain, signal, prepare } = this.#options;
    const leave = (): void => {
      this.#life.abort(this.#question?.report ?? LEFT);
      this.#session.end();
    };
    const unsubscribe = this.#parts.supervisor.door.subscribe((event) => this.#follow(event));
    signal?.addEventListener('abort', leave);
    this.#emit({ type: 'started', goal: this.#scrub(goal), brain, model: this.#model });
    if (prepare) {
      const apps = await prepare(this.#life.signal);
      if (apps) this.#session.narrow(apps);
      this.#stopwatch = new Stopwatch(elapsedMs());
      this.#timeWaiting();
    }

    let report = await this.#attempt();
    if (this.#mayRetry(report)) {
      this.#model = this.#brain.fallbackModel!;
      this.#emit({ type: 'retry', model: this.#model, why: this.#scrub(report.answer) });
      report = await this.#attempt();
    }

    signal?.removeEventListener('abort', leave);
    unsubscribe();
    const result: RunResult = {
      id: this.id,
      ...report,
      answer: this.#scrub(report.answer),
      verified: report.verified.map((text) => this.#scrub(text)),
      unverified: report.unverified.map((text) => this.#scrub(text)),
      brain,
      model: this.#model,
      ...this.#budget.usage,
      time: this.#stopwatch.read(elapsedMs()),
    };
    this.#session.end();
    this.#emit({ type: 'ended', result });
    return result;
  }

  /** True once Stop has ended its task, even if the model had just finished. */
  get stopped(): boolean {
    return this.#life.signal.reason === STOPPED;
  }

  /** False if the run is not waiting for a reply. */
  reply(text: string): boolean {
    this.#question?.reply(text);
    return this.#question !== undefined;
  }

  /** Only a brain that broke is tried again, and never where that could repeat a step or press a person who said no. */
  #mayRetry({ problem }: Report): boolean {
    const { defaultModel, fallbackModel } = this.#brain;
    if (problem !== 'broke' || this.#options.oneTry || !fallbackModel || this.#model !== defaultModel) return false;
    return !this.#progress.mustNotRepeat && !this.#budget.reached && !this.#life.signal.aborted;
  }

  async #attempt(): Promise<Report> {
    const { signal } = this.#life;
    let conversation: Conversation | undefined;
    try {
      const { recipient = this.#brain.recipient } = this.#options;
      if (recipient !== this.#brain.recipient) return await this.#brain.check().then(() => MOVED);
      conversation = await this.#brain.open(this.#job());
      for (let message = this.#progress.recap(); ;) {
        signal.throwIfAborted();
        this.#budget.check();
        const report = readReport(await conversation.send(message));
        const next = await this.#nextMessage(report);
        if (next === undefined) return report;
        message = next;
      }
    } catch (error) {
      if (signal.aborted) return signal.reason as Report;
      const problem = problemOf(error);
      const { message } = (problem.startsWith('max-') && this.#budget.reached) || (error as Error);
      return unreported(OUTCOMES[problem] ?? 'failed', message, problem);
    } finally {
      await conversation?.close();
    }
  }

  /** What the person has to add once the model has ended its turn, if anything. */
  async #nextMessage(report: Report): Promise<string | undefined> {
    const { signal } = this.#life;
    const progress = this.#progress;
    signal.throwIfAborted();
    if (report.outcome === 'done') return undefined;
    if (progress.handsOff === 'open') {
      const { subscribe } = this.#parts.supervisor.door;
      await waitFor<void>(signal, (resolve) => subscribe(() => progress.handsOff !== 'open' && resolve()));
      signal.throwIfAborted();
    }
    if (progress.handsOff) {
      const continued = progress.handsOff === 'continued';
      progress.handsOff = undefined;
      return continued ? CONTINUED : undefined;
    }
    if (report.outcome !== 'needs-you' || !this.#options.attended || this.#budget.reached) return undefined;

    const text = await waitFor<string>(signal, (reply) => {
      this.#question = { report, reply };
      this.#timeWaiting();
      this.#emit({ type: 'question', text: this.#scrub(report.answer) });
      return () => {
        this.#question = undefined;
        this.#timeWaiting();
      };
    });
    this.#emit({ type: 'reply', text: this.#scrub(text) });
    return text;
  }

  #job(): Job {
    const { signal } = this.#life;
    const { eyes = 'both' } = this.#options;
    const bridge = this.#parts.bridge();
    // A call after the task's end would start a new task.
    const call = (tool: 'look' | 'do') => async (input: unknown) => {
      signal.throwIfAborted();
      return this.#session[tool](input, signal);
    };
    return {
      model: this.#model,
      instructions: instructionsFor(eyes),
      eyes,
      signal,
      budget: this.#budget,
      look: call('look'),
      do: call('do'),
      bridge: { ...bridge, env: { ...bridge.env, CHAPERONE_TASK: this.#token } },
      recap: (lines) => this.#progress.recap(lines),
      say: (words) => {
        const text = this.#scrub(readReport(words).answer);
        if (text) this.#emit({ type: 'words', text });
      },
    };
  }

  #follow(event: SupervisorEvent): void {
    this.#progress.follow(event);
    const isOwn = 'taskId' in event && this.#progress.owns(event.taskId);
    if (isOwn) this.#options.onTaskEvent?.(event);
    if (isOwn && this.#options.unattended) {
      if (event.type === 'answered' && event.answer === 'unanswered') this.#life.abort(UNANSWERED);
      if (this.#progress.handsOff === 'open') this.#life.abort(HELD_UP);
    }
    if (event.type === 'status') {
      this.#prompted = event.status.paused || this.#progress.owns(event.status.prompt?.task.id);
      this.#timeWaiting();
    } else if (event.type === 'replied' && isOwn) {
      this.#stopwatch.toolTook(event.ms, elapsedMs());
    } else if (event.type === 'answered' && event.taskId === this.id && event.prompt.kind === 'view') {
      if (event.answer === 'no') this.#life.abort(DENIED);
      this.#isViewUnanswered = event.answer === 'unanswered';
    } else if (event.type === 'task-ended' && event.taskId === this.id) {
      this.#life.abort(event.why === 'stopped' ? STOPPED : this.#whyExpired());
    }
  }

  /** The model is to blame only if nothing was waiting for the person. */
  #whyExpired(): Report {
    if (this.#question) return this.#question.report;
    if (this.#progress.handsOff === 'open') return HELD_UP;
    return this.#isViewUnanswered ? NOT_ALLOWED : SILENT;
  }

  #timeWaiting(): void {
    this.#stopwatch.waitingForPerson(this.#prompted || this.#question !== undefined, elapsedMs());
  }

  #scrub(text: string): string {
    return this.#parts.supervisor.scrub(this.id, text);
  }

  #emit(happening: RunHappening): void {
    const event = { ...happening, runId: this.id, time: Date.now() };
    this.#progress.hear(happening);
    this.#parts.emit(event);
    this.#options.onEvent?.(event);
  }
}
