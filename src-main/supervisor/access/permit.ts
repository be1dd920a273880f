import type { Choices, Happening, Place, Question } from '../../../src-shared/events.ts';
import type { BlockReason } from '../../../src-shared/protocol/results.ts';
import type { Surface } from '../../surfaces/surface.ts';
import { Blocked } from '../blocked.ts';
import { waitFor } from '../clock.ts';
import type { Progress } from '../progress.ts';
import type { Authority, PromptAnswer } from './authority.ts';
import type { Request } from './rules/gate.ts';
import { canGrant, personsTurn, STRIKES } from './rules/state.ts';
import type { TaskScope } from './scope.ts';
import type { Task } from './tasks.ts';

/** An event of one task, without that task's id. */
export type TaskEvent = Happening extends infer Each
  ? Each extends { taskId: string }
    ? Omit<Each, 'taskId'>
    : never
  : never;

const START_MS = 45_000;
/** The person's own answers are no strikes. */
const ANSWERS: BlockReason[] = ['denied', 'unanswered', 'stopped'];

type Admitted = Pick<Surface, 'kind' | 'presence' | 'start' | 'health' | 'displays' | 'windows'>;

export const placeOf = ({ kind, presence }: Pick<Surface, 'kind' | 'presence'>): Place => ({
  surface: kind,
  ...(!presence && { background: true }),
});

/** One call's dealings with the rules and the person: its grants, its turn, its prompts and its events. */
export class Permit {
  readonly task: Task;
  readonly #authority: Authority;
  readonly #surface: Admitted;
  readonly #scope: TaskScope;
  readonly #progress: Progress;
  readonly #behind: { app: string | undefined } | undefined;
  #hasTurn = false;
  #intent: string | undefined;
  /** Where the latest gesture began. A step in the background may take the call to another app within it. */
  #gesturePlace: Place | undefined;

  /** `behind` names the app of a call in the desktop's background, from the time that it has one. */
  constructor(
    task: Task,
    authority: Authority,
    surface: Admitted,
    scope: TaskScope,
    progress: Progress,
    behind?: { app: string | undefined },
  ) {
    this.task = task;
    this.#authority = authority;
    this.#surface = surface;
    this.#scope = scope;
    this.#progress = progress;
    this.#behind = behind;
  }

  get place(): Place {
    const app = this.#behind?.app;
    return { ...placeOf(this.#surface), ...(app !== undefined && { app }) };
  }

  get #lacksApp(): boolean {
    return this.#behind !== undefined && this.#behind.app === undefined;
  }

  get mayOperate(): boolean {
    return this.#authority.state.tasks[this.task.id]?.mayOperate === true;
  }

  get isPaused(): boolean {
    return this.#authority.state.paused;
  }

  /** The person has written to the model, which has not been told yet. */
  get hasNote(): boolean {
    return this.#authority.state.families[this.task.root]?.note !== undefined;
  }

  /** A prompt is open, or the person has paused. */
  get isPersonsTurn(): boolean {
    return personsTurn(this.#authority.state);
  }

  /** Returns once the rules allow this, having asked the person whatever they require. */
  async admit(need: Request['need'], intent = this.#intent): Promise<void> {
    this.#intent = intent;
    const [progress, surface, scope] = [this.#progress, this.#surface, this.#scope];
    const request = { taskId: this.task.id, ...this.place, need: this.#lacksApp ? 'view' : need } as const;
    const verdict = this.#authority.verdictOn(request);
    // Nobody could answer a prompt behind the lock screen.
    if (verdict.kind === 'ask' && (await progress.healthOf(surface)).locked) {
      throw new Blocked('screen-locked', 'The screen is locked.');
    }
    const choices = verdict.kind === 'ask' && verdict.for === 'view' ? await this.#choices() : undefined;
    // The person's word and all input wait for a client that was told `waiting`, and the rules are then asked again.
    do await this.#authority.admit(request, progress.signal, { intent, choices });
    while ((verdict.kind !== 'pass' || need === 'input') && (await this.task.waiting.awaitClient(progress.signal)));
    // Another call of the family may be running, under other sites.
    if (surface.start && this.#hasTurn) await progress.bounded(async () => surface.start?.(scope.info.sites), START_MS);
    // The person may have narrowed the grant in answering, and displays come and go.
    if (scope.info.displays) scope.noteDisplays(await progress.bounded(() => surface.displays()));
  }

  /** Runs `work` once no other call of the family is running. */
  async inTurn<T>(work: () => Promise<T>): Promise<T> {
    const acquired = this.task.turn.acquire();
    try {
      await waitFor(this.#progress.signal, (resolve) => {
        void acquired.then(resolve);
        return () => {};
      });
      this.#hasTurn = true;
      return await work();
    } finally {
      void acquired.then((release) => release());
    }
  }

  /** False if the rules allow no input this instant. No prompt opens until the gesture has ended. */
  beginGesture(): boolean {
    if (this.#lacksApp) throw new Blocked('stale-frame', 'That window has closed.');
    this.#gesturePlace = this.place;
    return !this.task.waiting.isClientAway && this.#authority.beginGesture(this.task.id, this.#gesturePlace);
  }

  endGesture(): void {
    this.#authority.dispatch({ type: 'end-gesture', ...this.#gesturePlace! });
  }

  /** A call that is cancelled takes its question with it. A yes is given to the call only while its client waits for it. */
  async ask(question: Question): Promise<PromptAnswer> {
    const { signal } = this.#progress;
    signal.throwIfAborted();
    const promptId = this.#authority.post(this.task.id, this.place, question);
    try {
      const answer = await this.#authority.answerTo(promptId, signal);
      if (answer === 'yes') await this.task.waiting.awaitClient(signal);
      return answer;
    } finally {
      this.#authority.dispatch({ type: 'withdraw', promptId });
    }
  }

  emit(event: TaskEvent): void {
    this.#authority.emit({ ...event, taskId: this.task.id });
  }

  clearStrikes(): void {
    this.#authority.dispatch({ type: 'succeed', taskId: this.task.id });
  }

  /** Counts a blocked `do`. True if it is the third for one reason, which brings the hands-off notice. */
  strike({ reason, hindrance }: Blocked): boolean {
    const { id: taskId, root } = this.task;
    if (ANSWERS.includes(reason)) return false;
    this.#authority.dispatch({ type: 'strike', taskId, reason });
    const { families, prompts } = this.#authority.state;
    const handsOff = (families[root]?.strikes[reason] ?? 0) >= STRIKES;
    if (handsOff && !prompts.some((pending) => pending.root === root && !canGrant(pending))) {
      this.#authority.post(root, this.place, { kind: 'hands-off', ...hindrance });
    }
    return handsOff;
  }

  /** What the person can narrow a View grant of their own screen to. They alone are shown it. */
  async #choices(): Promise<Choices | undefined> {
    const [surface, scope] = [this.#surface, this.#scope];
    if (surface.kind !== 'desktop') return undefined;
    const [windows, displays] = await this.#progress.bounded(() =>
      Promise.all([surface.windows(), surface.displays()]),
    );
    const apps = new Set(scope.nameable(windows).map(({ app }) => app));
    return {
      apps: scope.info.apps ?? [...apps].filter(Boolean),
      displays: scope.info.displays ?? displays.map(({ id }) => id),
    };
  }
}
