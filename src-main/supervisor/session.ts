import { isDeepStrictEqual } from 'node:util';
import type { Client, RowTable, Scope } from '../../src-shared/events.ts';
import type { Condition, DoRequest, LookRequest, SurfaceKind } from '../../src-shared/protocol/requests.ts';
import type { Reply } from '../../src-shared/protocol/results.ts';
import type { ReadStep } from '../../src-shared/recipe-steps.ts';
import { coversSite } from '../../src-shared/sites.ts';
import { isWithin } from './access/app-names.ts';
import type { Authority, PromptAnswer } from './access/authority.ts';
import type { CallFilter, Task, Tasks } from './access/tasks.ts';
import type { Asked, Begin } from './access/waiting-calls.ts';
import { Blocked } from './blocked.ts';
import type { Calls } from './calls.ts';
import { ConfirmAll } from './confirm/confirm-all.ts';
import { parseDo, parseLook } from './parse.ts';
import type { Replay } from './replay.ts';
import { surfaceOfFrame } from './surfaces.ts';

export type { CallFilter, Replay };

const USERS_NOTE = '"note" is not from the screen. The user wrote it to you.';

/** A task that the app starts itself. */
export interface AppTask extends Scope {
  client: Client;
  goal: string;
  /** The surface that it starts on, and that `grant` is for. */
  on?: SurfaceKind;
  /** What the person has already allowed, by starting or scheduling the task in the app's own window. */
  grant?: 'view' | 'operate';
  /** The outside client that asked for it, which refusals follow. */
  by?: Client;
  /** Nobody is there to be asked, so whatever lies beyond `grant` is off limits. */
  unattended?: boolean;
  /** Texts to keep out of its events. */
  secrets?: string[];
  filter?: CallFilter;
  replay?: Replay;
}

const PLAYER: Client = { kind: 'app', name: 'Chaperone' };

/** One client's way in. It decides which task a call belongs to, and has no means of answering a prompt. */
export class Session {
  readonly #authority: Authority;
  readonly #tasks: Tasks;
  readonly #calls: Calls;
  readonly #client: Client;
  /** What a refusal follows. A client that reconnects or renames its task is still the same caller. */
  readonly #caller: string;
  readonly #joined: string | undefined;
  #token: string | undefined;

  constructor(authority: Authority, tasks: Tasks, calls: Calls, client: Client, token?: string, by = client) {
    this.#authority = authority;
    this.#tasks = tasks;
    this.#calls = calls;
    this.#client = client;
    // The person starts the app's own tasks, so one that they stopped does not hold up the next.
    this.#caller = by.kind === 'app' ? crypto.randomUUID() : `${by.kind}:${by.name}`;
    this.#joined = this.#token = token;
  }

  /** Gives a new session the task that the app starts itself, and returns that task's id. */
  assign({
    grant,
    filter,
    replay,
    on = 'desktop',
    ...description
  }: Omit<AppTask, 'client' | 'by' | 'secrets'>): string {
    const task = Object.assign(this.#start(description), {
      pinned: true,
      filter,
      replay,
      confirmAll: replay && new ConfirmAll(replay),
      on,
    });
    // Refusals follow those who have called, and a brain may do all the calling through the token.
    this.#authority.dispatch({ type: 'call', taskId: task.id, caller: this.#caller, tool: 'look' });
    this.#authority.dispatch({ type: 'return', root: task.id, tool: 'look' });
    if (grant) this.#authority.dispatch({ type: 'grant', taskId: task.id, surface: on, grant });
    return task.id;
  }

  /** The task that the last call belonged to, unless it has ended. */
  get task(): Pick<Task, 'id' | 'token'> | undefined {
    const task = this.#token === undefined ? undefined : this.#tasks.find(this.#token);
    return task?.ending ? undefined : task;
  }

  /** With `patienceMs`, a call that is not over by then is answered with `waiting`. */
  async look(input: unknown, signal: AbortSignal, patienceMs?: number): Promise<Reply> {
    try {
      const request = parseLook(input);
      const task = this.#taskForLook(request);
      task.on = request.on ?? task.on;
      const on = request.region && surfaceOfFrame(request.frameId);
      return await this.#call(task, { tool: 'look', input, signal, patienceMs }, (life) =>
        this.#calls.look(task, on ?? task.on ?? 'desktop', task.filter?.look(request) ?? request, life),
      );
    } catch (error) {
      return refuse(error);
    }
  }

  async do(input: unknown, signal: AbortSignal, patienceMs?: number): Promise<Reply> {
    try {
      const known = this.#known();
      // A malformed call counts towards a task's three blocks like any other, but renews no task.
      if (!known || known.ending) parseDo(input);
      const task = known && !known.ending ? known : this.#renew(known);
      const frameId = (input as { frameId?: unknown } | null | undefined)?.frameId;
      const on = surfaceOfFrame(frameId) ?? task.on ?? 'desktop';
      const parse = (): DoRequest => (task.filter ? task.filter.do(parseDo(input)) : parseDo(input));
      return await this.#call(task, { tool: 'do', input, signal, patienceMs }, (life, onSteps) =>
        this.#calls.do(task, on, frameId, parse, life, onSteps),
      );
    } catch (error) {
      return refuse(error);
    }
  }

  /** For a recipe: the value of a target. Throws a Blocked. */
  read(step: ReadStep, signal: AbortSignal): Promise<string> {
    return this.#inspect(async (task) => {
      const start = this.#authority.clock.now();
      const text = await this.#calls.read(task, step, signal);
      const told = { to: task.info.client, result: { status: 'ok' as const, text }, withPicture: false };
      this.#authority.emit({
        type: 'replied',
        taskId: task.id,
        tool: 'look',
        ...told,
        ms: this.#authority.clock.now() - start,
      });
      return text;
    });
  }

  /** For a recipe: whether a condition holds within `ms`. Throws a Blocked, also where that cannot be told. */
  holds(condition: Condition, ms: number, signal: AbortSignal): Promise<boolean> {
    return this.#inspect((task) => this.#calls.holds(task, condition, ms, signal));
  }

  /** For a recipe: asks the person whether to play a row again that may have gone out. */
  askAboutRow(table: RowTable, signal: AbortSignal): Promise<PromptAnswer> {
    return this.#inspect((task) => this.#calls.askAboutRow(task, table, signal));
  }

  /** Leaves the task only those of these apps that it has. */
  narrow(to: string[]): void {
    const authority = this.#authority;
    const info = this.task && authority.state.tasks[this.task.id]?.info;
    const apps = to.filter((app) => isWithin([app], info?.apps));
    if (info) authority.dispatch({ type: 'describe', taskId: info.id, change: { apps } });
  }

  /** Ends the task. False if there was none. */
  end(): boolean {
    const { task } = this;
    if (task) this.#authority.dispatch({ type: 'end', taskId: task.id });
    return task !== undefined;
  }

  /** The client has gone. A task that it only joined goes on for whoever started it. */
  leave(): void {
    if (this.#token !== this.#joined) this.end();
  }

  #known(): Task | undefined {
    if (this.#token === undefined) return undefined;
    const task = this.#tasks.find(this.#token);
    if (!task && this.#token === this.#joined) {
      throw new Blocked('invalid', 'CHAPERONE_TASK names no task. Unset it, and start a task with look.');
    }
    return task;
  }

  #taskForLook({ task: named, apps, displays, sites }: LookRequest): Task {
    const authority = this.#authority;
    const task = this.#known();
    const isAssigned = task !== undefined && (task.pinned === true || task.info.parent !== undefined);
    // Models repeat their arguments. What the person has narrowed since stays narrowed.
    const isRepeated = isDeepStrictEqual(
      [apps, displays, sites],
      [task?.info.apps, task?.info.displays, task?.info.sites],
    );
    if (!task || (task.ending && !isAssigned)) {
      const expired = task?.ending === 'expired' && (!named || named === task.info.goal) ? task : undefined;
      if (expired && (isRepeated || !(apps ?? displays ?? sites))) return this.#renew(expired);
      return this.#start(
        { goal: named ?? expired?.info.goal, ...narrowed(expired?.latest, { apps, displays, sites }) },
        expired?.token,
      );
    }
    if (task.ending) throw task.life.signal.reason;

    const { info } = authority.state.tasks[task.id]!;
    const goal = task.pinned ? info.goal : (named ?? info.goal);
    const scope = narrowed(info, isRepeated ? {} : { apps, displays, sites });
    const isWider =
      !isWithin(scope.sites, info.sites, coversSite) ||
      !isWithin(scope.apps, info.apps) ||
      !isWithin(scope.displays, info.displays);
    if (isAssigned && isWider) throw new Blocked('off-limits', 'This task cannot widen the scope that it was given.');
    if (!isAssigned && (isWider || goal !== info.goal)) {
      this.end();
      return this.#start({ goal, apps, displays, sites });
    }
    authority.dispatch({ type: 'describe', taskId: task.id, change: { goal, ...scope } });
    return task;
  }

  /** A `do` starts no task, but one that only expired is asked for again, as narrow as it had become. */
  #renew(task: Task | undefined): Task {
    if (task?.ending === 'expired' && !task.info.parent && !task.pinned) {
      const { goal, apps, displays, sites } = task.info;
      const renewed = this.#start({ goal, apps, displays, sites }, task.token);
      this.#authority.dispatch({ type: 'describe', taskId: renewed.id, change: narrowed(task.latest, {}) });
      return renewed;
    }
    if (task) throw this.#refusal() ?? task.life.signal.reason;
    const shell = this.#client.kind === 'shell' ? ', and put the token that it prints in CHAPERONE_TASK' : '';
    throw this.#refusal() ?? new Blocked('invalid', `There is no task yet. Call look first${shell}.`);
  }

  #start(description: Scope & { goal?: string }, token?: string): Task {
    const refused = this.#refusal();
    if (refused) throw refused;
    const on = token === undefined ? undefined : this.#tasks.find(token)?.on;
    const task = this.#tasks.start({ client: this.#client, ...description }, token);
    task.on = on;
    this.#token = task.token;
    return task;
  }

  #refusal(): Blocked | undefined {
    return this.#authority.refusalOf(this.#caller);
  }

  async #inspect<T>(run: (task: Task) => Promise<T>): Promise<T> {
    const [authority, task] = [this.#authority, this.#known()!];
    task.life.signal.throwIfAborted();
    authority.dispatch({ type: 'call', taskId: task.id, caller: task.id, tool: 'look' });
    try {
      return await run(task);
    } catch (error) {
      const block = Blocked.from(error);
      authority.emit({ type: 'blocked', taskId: task.id, ...block.hindrance });
      throw block;
    } finally {
      authority.dispatch({ type: 'return', root: task.root, tool: 'look' });
    }
  }

  async #call(task: Task, asked: Asked, begin: Begin): Promise<Reply> {
    const { tool, signal } = asked;
    const authority = this.#authority;
    const start = authority.clock.now();
    // A run's brain is the person's own choice, so stopping one run does not refuse that brain the next.
    authority.dispatch({ type: 'call', taskId: task.id, caller: task.pinned ? task.id : this.#caller, tool });
    try {
      let reply: Reply;
      try {
        reply = await task.waiting.answer(asked, begin).then((whole) => task.filter?.reply(whole) ?? whole);
      } catch (error) {
        const block = Blocked.from(error);
        authority.emit({ type: 'blocked', taskId: task.id, ...block.hindrance });
        reply = refuse(block);
      }
      // A call that goes on must still find the note, and stop at it.
      const note =
        signal.aborted || reply.result.block?.reason === 'waiting'
          ? undefined
          : authority.state.families[task.root]?.note;
      if (note !== undefined) {
        authority.dispatch({ type: 'note', taskId: task.root, note: undefined });
        reply = { ...reply, result: { ...reply.result, note, notes: [...(reply.result.notes ?? []), USERS_NOTE] } };
      }
      const told = { result: { ...reply.result, token: undefined }, withPicture: reply.picture !== undefined };
      // A recipe's frames go no further than the player, whoever gets what it reads.
      const to = task.replay ? PLAYER : task.pinned ? task.info.client : this.#client;
      if (!signal.aborted)
        authority.emit({ type: 'replied', taskId: task.id, tool, to, ...told, ms: authority.clock.now() - start });
      return reply;
    } finally {
      authority.dispatch({ type: 'return', root: task.root, tool });
    }
  }
}

const refuse = (error: unknown): Reply => ({ result: { status: 'blocked', block: Blocked.from(error).toBlock() } });

const narrowed = (old: Scope | undefined, asked: Scope): Scope => ({
  apps: asked.apps ?? old?.apps,
  displays: asked.displays ?? old?.displays,
  sites: asked.sites ?? old?.sites,
});
