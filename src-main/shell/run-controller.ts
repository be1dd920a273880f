import type { i18n } from 'i18next';
import { describeResult } from '../../src-shared/messages/describe-run.ts';
import { followRun, type BrainState } from '../../src-shared/run-view.ts';
import type { BrainName, KeyedBrain, RunEvent, RunResult } from '../../src-shared/runs.ts';
import { located, problemOf, type Brain } from '../brains/brain.ts';
import type { Runner } from '../runs/runner.ts';
import { ComposeWindow } from './compose-window.ts';
import type { Handlers } from './ipc.ts';
import type { MainWindow } from './main-window.ts';
import type { Notify } from './notify.ts';
import type { Page } from './page.ts';
import type { Repaint } from './repaint.ts';
import type { StoredKey } from './secrets.ts';
import type { State } from './state.ts';

export interface Runs {
  runner: Runner;
  keys: Record<KeyedBrain, StoredKey>;
}

interface Parts extends Runs {
  root: string;
  state: State;
  repaint: Repaint;
  main: MainWindow;
  messages: i18n;
  notify: Notify;
  returnKeyboard(this: void): Promise<void>;
  resumeWithNote(this: void, taskId: string, note: string): void;
}

type OwnHandlers = Pick<
  Handlers,
  Exclude<Extract<keyof Handlers, `${'compose' | 'brain'}:${string}`>, 'compose:recipe'>
>;

const TEST_GOAL = 'This is a test of the connection. Use no tool, and report that you are done.';

/** The person's side of runs: the composer, the state of the chosen brain, and the news of a question or a result. */
export class RunController {
  readonly page: Page;
  readonly #parts: Parts;
  readonly #composer: ComposeWindow;
  #probes = 0;

  readonly handlers: OwnHandlers = {
    'compose:open': () => this.compose(),
    'compose:drawn': (height) => this.#composer.drawn(height),
    'compose:start': (goal) => void this.#start(goal),
    'compose:reply': ({ runId, text }) => void this.leaveScreen().then(() => this.#parts.runner.reply(runId, text)),
    'compose:open-note': (taskId) => this.compose(taskId),
    'compose:note': (note) => {
      const { noteFor } = this.#parts.state.getState();
      if (noteFor !== undefined) void this.leaveScreen().then(() => this.#parts.resumeWithNote(noteFor, note));
    },
    'compose:close': () => {
      this.#composer.close();
      void this.#parts.returnKeyboard();
    },
    'compose:settings': () => {
      this.#composer.close();
      this.#parts.main.show('settings');
    },
    'brain:check': () => void this.#check(),
    'brain:test': () => void this.#test(),
    'brain:key': ({ brain, key }) => {
      const outcome = this.#parts.keys[brain].write(key);
      void this.#check();
      return outcome;
    },
    'brain:destination': async (name) => {
      const { recipient, isOnThisComputer } = await located(this.#parts.runner.brains[name]);
      return { recipient, isOnThisComputer };
    },
  };

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#composer = new ComposeWindow(parts.root, parts.repaint);
    this.page = this.#composer.page;
    parts.runner.subscribe((event) => this.#follow(event));
  }

  compose(noteFor?: string): void {
    this.#parts.state.setState({ noteFor });
    this.#composer.show();
  }

  closeComposer(): void {
    this.#composer.close();
  }

  /** Starting a task here is the View grant. It goes to the brain that the composer has named, or to none, and holds no more than it said. */
  async #start(goal: string): Promise<void> {
    const brain = this.#parts.state.getState().brain;
    if (!brain) return;
    const eyes = brain.isTextOnly ? 'text' : undefined;
    await this.run({ goal, brain: brain.name, recipient: brain.recipient, eyes, grant: 'view' });
  }

  async run(options: Parameters<Runner['start']>[0]): Promise<RunResult> {
    const { runner, state } = this.#parts;
    await this.leaveScreen();
    const run = runner.start({ ...options, attended: true });
    state.setState({ queuedRuns: runner.queued });
    const result = await run;
    state.setState({ queuedRuns: runner.queued });
    // A run that found the queue full has had no event to tell of its end.
    if (result.outcome === 'limit' && !result.problem) this.#notify(describeResult(this.#t, result));
    return result;
  }

  /** The model must find the person's own window in front, and none of ours over it. */
  async leaveScreen(): Promise<void> {
    this.#composer.close();
    this.#parts.main.hide();
    await this.#parts.repaint.done();
    await this.#parts.returnKeyboard();
  }

  #follow(event: RunEvent): void {
    const { state, runner } = this.#parts;
    state.setState(({ run }) => ({ run: followRun(run, event), queuedRuns: runner.queued }));
    if (event.type === 'question') this.#notify({ title: this.#t('runs.question'), text: event.text });
    // The person knows of a run that they stopped, and Settings show the result of a test.
    if (event.type === 'ended' && event.result.outcome !== 'stopped' && state.getState().brain?.state !== 'testing') {
      this.#notify(describeResult(this.#t, event.result));
    }
  }

  #notify({ title, text }: { title: string; text: string }): void {
    this.#parts.notify(title, text, () => this.compose());
  }

  #check(): Promise<void> {
    return this.#probe('checking', async (_name, brain) => {
      await brain.check();
      return { state: 'ready' };
    });
  }

  /** A real run of one step, with no grant. */
  #test(): Promise<void> {
    return this.#probe('testing', async (brain) => {
      const { outcome, problem, answer } = await this.#parts.runner.start({ goal: TEST_GOAL, brain, maxSteps: 1 });
      if (problem && problem !== 'max-steps') return { state: problem, detail: answer };
      return { state: outcome === 'stopped' ? 'ready' : 'works' };
    });
  }

  async #probe(
    meanwhile: BrainState['state'],
    find: (name: BrainName, brain: Brain) => Promise<Pick<BrainState, 'state' | 'detail'>>,
  ): Promise<void> {
    const { state, runner, keys } = this.#parts;
    const probe = ++this.#probes;
    const name = state.getState().settings.brain;
    const { brain: before } = state.getState();
    if (before?.name === name) state.setState({ brain: { ...before, state: meanwhile, detail: undefined } });
    const brain = await located(runner.brains[name]);
    if (probe !== this.#probes) return;
    const { label, recipient, isOnThisComputer, isTextOnly, models, defaultModel: model } = brain;
    const keyKept = name in keys && keys[name as KeyedBrain].exists;
    const known = { name, label, recipient, isOnThisComputer, isTextOnly, models, model, keyKept };
    state.setState({ brain: { ...known, state: meanwhile } });
    const found = await find(name, brain).catch((error: Error) => ({ state: problemOf(error), detail: error.message }));
    if (probe === this.#probes) state.setState({ brain: { ...known, ...found } });
  }

  get #t(): i18n['t'] {
    return this.#parts.messages.getFixedT(this.#parts.state.getState().language);
  }
}
