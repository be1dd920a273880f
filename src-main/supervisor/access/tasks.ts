import { Mutex } from 'async-mutex';
import { randomBytes, randomUUID } from 'node:crypto';
import type { Scope, TaskEnding, TaskInfo } from '../../../src-shared/events.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { DoRequest, LookRequest, Mode, SurfaceKind } from '../../../src-shared/protocol/requests.ts';
import type { Reply } from '../../../src-shared/protocol/results.ts';
import type { Authority } from './authority.ts';
import { Blocked } from '../blocked.ts';
import type { ConfirmAll } from '../confirm/confirm-all.ts';
import type { Replay } from '../replay.ts';
import type { FoundRows } from '../screen/next-row.ts';
import { WaitingCalls } from './waiting-calls.ts';

/** Lets whoever starts a task narrow what it can ask and is told. The guards see all, whatever this does. */
export interface CallFilter {
  look(request: LookRequest): LookRequest;
  do(request: DoRequest): DoRequest;
  reply(reply: Reply): Reply;
}

/** What a task has beside its place in the rules. */
export interface Task {
  readonly id: string;
  readonly root: string;
  /** Whoever has this can call as the task. It is kept in memory only. */
  readonly token: string;
  /** As it was started. The rules have what is current. */
  readonly info: TaskInfo;
  /** As the rules last had it, which outlasts its end. */
  latest: TaskInfo;
  /** Aborted when the task ends. */
  readonly life: AbortController;
  /** Shared by a family, whose calls run one at a time. */
  readonly turn: Mutex;
  readonly waiting: WaitingCalls;
  ending?: TaskEnding;
  /** Someone other than its model set its goal, so a `look` that names another does not end it. */
  pinned?: true;
  /** The mode of its latest frame, for one that replaces a frame that has ended. */
  mode: Mode;
  /** A child has its parent's. */
  filter?: CallFilter;
  /** It plays a recipe. */
  replay?: Replay;
  confirmAll?: ConfirmAll;
  foundRows?: FoundRows;
  /** The surface that its last `look` named, which serves until another does. */
  on?: SurfaceKind;
}

/** How many ended tasks are remembered, so that their tokens get a better answer than "unknown". */
const REMEMBERED = 256;

export class Tasks {
  readonly #authority: Authority;
  readonly #byToken = new Map<string, Task>();

  constructor(authority: Authority) {
    this.#authority = authority;
    authority.subscribe((event) => {
      if (event.type === 'task-ended') this.#ended(event.taskId, event.why);
      if (event.type === 'answered')
        [...this.#byToken.values()].find(({ id }) => id === event.taskId)?.confirmAll?.note(event);
      if (event.type !== 'status') return;
      for (const task of this.#byToken.values()) task.latest = authority.state.tasks[task.id]?.info ?? task.latest;
    });
  }

  find(token: string): Task | undefined {
    return this.#byToken.get(token);
  }

  rootOf(task: Task): Task {
    return [...this.#byToken.values()].find(({ id }) => id === task.root) ?? task;
  }

  /** `token` is given only to renew a task that expired, which its holder need not notice. */
  start(description: Omit<TaskInfo, 'id' | 'parent'>, token?: string): Task {
    return this.#add({ ...description, id: randomUUID() }, true, undefined, token);
  }

  delegate(parent: Task, mayOperate: boolean, scope: Scope): Task {
    return this.#add({ id: randomUUID(), parent: parent.id, client: parent.info.client, ...scope }, mayOperate, parent);
  }

  #add(info: TaskInfo, mayOperate: boolean, parent?: Task, token = randomBytes(24).toString('hex')): Task {
    if (Object.keys(this.#authority.state.tasks).length >= LIMITS.tasks) {
      throw new Blocked('invalid', `At most ${LIMITS.tasks} tasks can be open at once. End some first.`);
    }
    const task: Task = {
      id: info.id,
      root: parent?.root ?? info.id,
      token,
      info,
      latest: info,
      mode: 'hybrid',
      filter: parent?.filter,
      on: parent?.on,
      life: new AbortController(),
      turn: parent?.turn ?? new Mutex(),
      waiting: new WaitingCalls(this.#authority.clock),
    };
    this.#byToken.set(token, task);
    this.#authority.dispatch({ type: 'start', info, mayOperate });
    return task;
  }

  #ended(taskId: string, why: TaskEnding): void {
    const tasks = [...this.#byToken.values()];
    const task = tasks.find(({ id }) => id === taskId)!;
    task.ending = why;
    task.life.abort(new Blocked('stopped', why === 'stopped' ? 'The user pressed Stop.' : 'The task has ended.'));
    for (const { token } of tasks.filter(({ ending }) => ending).slice(0, -REMEMBERED)) this.#byToken.delete(token);
  }
}
