import { EventEmitter } from 'node:events';
import type { Secret } from '../../src-shared/redact.ts';
import type { Client } from '../../src-shared/events.ts';
import type { Opened, SurfaceSource } from '../surfaces/source.ts';
import { Authority } from './access/authority.ts';
import { holderOf } from './access/rules/state.ts';
import { Calls, type Services } from './calls.ts';
import { sleep } from './clock.ts';
import type { Controls, OwnInterface } from './controls.ts';
import { Interruptions } from './access/interruptions.ts';
import { PersonWatch } from './access/person-watch.ts';
import { PutBack } from './input/put-back.ts';
import { returnKeyboard } from './input/return-keyboard.ts';
import { LiveFrames } from './live/live-frames.ts';
import { WatchedSurfaces } from './live/watched-surfaces.ts';
import { Recordings } from './recording/recordings.ts';
import { Secrets } from './redaction/secrets.ts';
import { Session, type AppTask } from './session.ts';
import { Tasks } from './access/tasks.ts';

/** What a client can reach. Nothing here answers a prompt, widens a grant or switches a guard off. */
export interface Door {
  /** With `token`, the session joins the task that it names. */
  connect(client: Client, token?: string): Session;
  stop: Controls['stop'];
  subscribe: Controls['subscribe'];
}

export interface Supervisor {
  door: Door;
  controls: Controls;
  /** Starts a task for the app itself. No client can reach this. Throws a Blocked while `by` is refused. */
  startTask(this: void, task: AppTask): Session;
  /** Tells of each Stop, also with no task to end, so that work which has none yet can be dropped. */
  onStop(this: void, listener: () => void): void;
  /** Asks the person, and gives what they did between their Start and their Stop. Throws a Blocked for any other end. */
  record: Recordings['record'];
  rehearse: Recordings['rehearse'];
  /** Takes whatever has been typed into a password field out of a text. */
  scrub(this: void, taskId: string, text: string): string;
  /** Tells when a text turns out to be a password, so that earlier copies can be purged. */
  onSecret(this: void, listener: (taskId: string, secret: Secret) => void): () => void;
  /** Resolves once each text that has been typed is revealed, or is concealed for good. */
  textsDecided(this: void): Promise<void>;
  /** The computer is going to sleep, or has woken. Every frame ends, and no call under way sends more. */
  slept(this: void): void;
  /** Stops every task, and resolves once nothing is held. */
  shutDown(this: void): Promise<void>;
}

/** `surface` and `readers` are the person's own screen. */
export interface Given extends Opened, Services {
  /** Why the person's settings cannot be relied on, until they have seen that cause. Nothing is captured meanwhile. */
  settingsProblem(this: void): string | undefined;
  own(this: void): OwnInterface;
  /** The other surfaces that `look {on}` can pick. */
  others?: SurfaceSource[];
}

const LET_GO_MS = 2_000;

export function createSupervisor({ own, surface, readers, others = [], ...given }: Given): Supervisor {
  const secrets = new Secrets();
  const authority = new Authority(given.clock, secrets.scrubEvent, given.settingsProblem);
  const surfaces = new WatchedSurfaces(given.clock, { surface, readers }, others, own);
  const tasks = new Tasks(authority);
  const person = new PersonWatch(authority, surface, () => own().pid);
  const putBack = new PutBack(authority, surface, person);
  const calls = new Calls(
    given,
    surfaces,
    authority,
    tasks,
    secrets,
    new Interruptions(authority, surface, given.clock),
    person,
    putBack,
  );
  const live = new LiveFrames(authority, surfaces, surface, given);
  authority.subscribe((event) => event.type === 'task-ended' && surfaces.taskEnded(event.taskId));

  const stops = new EventEmitter<{ stop: [] }>();
  const stop = (): void => {
    authority.dispatch({ type: 'stop' });
    stops.emit('stop');
  };
  const recordings = new Recordings({
    ...given,
    surface,
    readers,
    authority,
    own,
    startTask(client, goal) {
      const session = new Session(authority, tasks, calls, client);
      session.assign({ goal });
      return tasks.find(session.task!.token)!;
    },
  });
  const subscribe: Controls['subscribe'] = (listener) => authority.subscribe(listener);
  return {
    door: { connect: (client, token) => new Session(authority, tasks, calls, client, token), stop, subscribe },
    controls: {
      status: () => authority.status,
      subscribe,
      watch: (taskId, listener) => live.watch(taskId, listener),
      answer: (promptId, yes, chosen) => authority.dispatch({ type: 'answer', promptId, yes, ...chosen }),
      pause: (paused) => authority.dispatch({ type: 'pause', paused }),
      leaveNote: (taskId, note) => authority.dispatch({ type: 'note', taskId, note }),
      stopRecording: () => recordings.stop(),
      stop,
      returnKeyboard: () => returnKeyboard(surface, own(), given.clock),
      putBackDone: () => putBack.done,
    },
    startTask({ client, by, secrets: texts = [], ...task }) {
      const session = new Session(authority, tasks, calls, client, undefined, by);
      const taskId = session.assign(task);
      for (const text of texts) secrets.declare(taskId, text);
      return session;
    },
    onStop: (listener) => void stops.on('stop', listener),
    record: (request) => recordings.record(request),
    rehearse: (pid, perform) => recordings.rehearse(pid, perform),
    scrub: (taskId, text) => secrets.scrub(taskId, text),
    onSecret: (listener) => secrets.subscribe(listener),
    textsDecided: () => secrets.decided(),
    slept() {
      // Timers stand still in sleep, so what has expired meanwhile ends here.
      authority.dispatch({ type: 'tick' });
      surfaces.slept();
    },
    async shutDown() {
      stop();
      const deadline = given.clock.now() + LET_GO_MS;
      const { signal } = new AbortController();
      while (holderOf(authority.state.gestures, 'shared') && given.clock.now() < deadline)
        await sleep(given.clock, 5, signal);
    },
  };
}
