import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Choices, Happening, Place, Question, Status, SupervisorEvent } from '../../../src-shared/events.ts';
import { Blocked } from '../blocked.ts';
import { waitFor, type Clock } from '../clock.ts';
import { gate, heldApp, heldAppThat, refusal, type Request, type Verdict } from './rules/gate.ts';
import { holderOf, initialState, PROMPT_MS, type State } from './rules/state.ts';
import { statusOf } from './rules/status.ts';
import { nextExpiry, transition, type Action } from './rules/transitions.ts';

/** Takes secrets out of an event. */
type Scrub = <T extends Happening>(event: T) => T;

type Listener = (event: SupervisorEvent) => void;

export type PromptAnswer = 'yes' | 'no' | 'unanswered';

export interface AppLocks {
  heldBlock(app: string): Blocked | undefined;
  heldBlockOfAny(fits: (app: string) => boolean): Blocked | undefined;
  /** An app that another family holds stays theirs. */
  enter(app: string): void;
}

/** What a prompt for a grant says besides who asks. */
export interface Wording {
  intent?: string;
  choices?: Choices;
}

/** Runs the rules in real time: holds their state, tells what happens, and lets a call wait for the person. */
export class Authority {
  #state = initialState;
  #status = statusOf(initialState);
  #cancelTick = (): void => {};
  readonly clock: Clock;
  readonly #scrub: Scrub;
  readonly #settingsProblem: () => string | undefined;
  readonly #listeners = new Set<Listener>();
  readonly #watchers = new Set<() => void>();

  /** `settingsProblem` says why the person's settings cannot be relied on. Nothing is admitted meanwhile. */
  constructor(clock: Clock, scrub: Scrub, settingsProblem: () => string | undefined) {
    this.#scrub = scrub;
    this.#settingsProblem = settingsProblem;
    this.clock = clock;
  }

  get state(): State {
    return this.#state;
  }

  get status(): Status {
    return this.#scrub({ type: 'status', status: this.#status }).status;
  }

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(happening: Happening): void {
    const event = { ...this.#scrub(happening), time: this.clock.date() };
    for (const listener of this.#listeners) listener(event);
  }

  dispatch(action: Action): void {
    const now = this.clock.now();
    const state = (this.#state = transition(this.#state, action, now));
    this.#cancelTick();
    const expiry = nextExpiry(state);
    if (expiry < Infinity) this.#cancelTick = this.clock.after(expiry - now, () => this.dispatch({ type: 'tick' }));

    for (const happening of state.happened) this.emit(happening);
    const status = statusOf(this.#state);
    if (!isDeepStrictEqual(status, this.#status)) this.emit({ type: 'status', status: (this.#status = status) });
    for (const wake of this.#watchers) wake();
  }

  /** The block for a client that may not prompt now. */
  refusalOf(caller: string): Blocked | undefined {
    return refusal(this.#state, [caller], this.clock.now());
  }

  verdictOn(request: Request): Verdict {
    const problem = this.#settingsProblem();
    if (problem)
      return { kind: 'block', block: new Blocked('no-permission', problem, { obstacle: 'broken-settings' }) };
    return gate(this.#state, request, this.clock.now());
  }

  /** Returns once the rules let the request through, having asked the person what they require. */
  async admit(request: Request, signal: AbortSignal, wording: Wording = {}): Promise<void> {
    const patience = this.clock.now() + PROMPT_MS;
    for (;;) {
      signal.throwIfAborted();
      const verdict = this.verdictOn(request);
      if (verdict.kind === 'block') throw verdict.block;
      if (verdict.kind === 'pass') break;
      if (verdict.kind === 'ask') await this.#askForGrant(request, verdict.for, signal, wording);
      else await this.#wait(verdict.for, patience, signal);
    }
    if (request.need !== 'view') this.dispatch({ type: 'take-lock', ...request });
  }

  /** Begins a gesture if the rules allow one this instant. No prompt opens until it has ended. */
  beginGesture(taskId: string, place: Place): boolean {
    const allowed = this.verdictOn({ taskId, ...place, need: 'input' }).kind === 'pass';
    if (allowed) this.dispatch({ type: 'begin-gesture', taskId, ...place });
    return allowed;
  }

  /** How a family keeps out of the desktop's apps that others hold, and holds those that it enters. */
  appLocksOf(taskId: string, root: string): AppLocks {
    return {
      heldBlock: (app) => heldApp(this.#state, root, app, this.clock.now()),
      heldBlockOfAny: (fits) => heldAppThat(this.#state, root, fits, this.clock.now()),
      enter: (app) => {
        if (holderOf(this.#state.locks, { app }) === root || heldApp(this.#state, root, app, this.clock.now())) return;
        this.dispatch({ type: 'take-lock', taskId, surface: 'desktop', background: true, app });
      },
    };
  }

  /** Queues a prompt, and returns its id. */
  post(taskId: string, place: Place, question: Question): string {
    const id = randomUUID();
    const task = this.#state.tasks[taskId]?.info;
    if (task) this.dispatch({ type: 'ask', taskId, prompt: { ...question, id, task, ...place } });
    return id;
  }

  answerTo(promptId: string, signal: AbortSignal): Promise<PromptAnswer> {
    return waitFor(signal, (resolve) =>
      this.subscribe((event) => event.type === 'answered' && event.prompt.id === promptId && resolve(event.answer)),
    );
  }

  /** The prompt is the whole family's, and outlives a call that is cancelled: some clients give up after a minute. */
  async #askForGrant(
    request: Request,
    kind: 'view' | 'operate',
    signal: AbortSignal,
    { intent, choices }: Wording,
  ): Promise<void> {
    const { taskId, need: _need, ...place } = request;
    const { root } = this.#state.tasks[taskId]!;
    const asked = this.#state.prompts.find(
      ({ root: asker, prompt }) =>
        asker === root &&
        prompt.kind === kind &&
        prompt.surface === place.surface &&
        (kind === 'view' || prompt.app === place.app),
    );
    const id = asked?.prompt.id ?? this.post(root, place, kind === 'view' ? { kind, choices } : { kind, intent });
    const answer = await this.answerTo(id, signal);
    if (answer !== 'yes') throw refused(answer, kind === 'view' ? 'viewing' : 'operating');
  }

  async #wait(cause: 'resume' | 'continue' | 'turn', patience: number, signal: AbortSignal): Promise<void> {
    // A turn always comes, because the prompts and gestures ahead of it have deadlines of their own.
    const left = cause === 'turn' ? PROMPT_MS : patience - this.clock.now();
    if (left <= 0) {
      const what = cause === 'resume' ? 'has paused Chaperone' : 'has not pressed Continue';
      throw new Blocked('unanswered', `The user ${what}.`);
    }
    await waitFor<void>(signal, (wake) => {
      const cancel = this.clock.after(left, wake);
      this.#watchers.add(wake);
      return () => {
        cancel();
        this.#watchers.delete(wake);
      };
    });
  }
}

export function refused(answer: Exclude<PromptAnswer, 'yes'>, what: string): Blocked {
  return answer === 'no'
    ? new Blocked('denied', `The user did not allow ${what}.`)
    : new Blocked('unanswered', `The user was asked to allow ${what}, and did not answer.`);
}
