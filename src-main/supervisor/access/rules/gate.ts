import type { Place, TaskInfo } from '../../../../src-shared/events.ts';
import { plainLine } from '../../../../src-shared/plain-text.ts';
import { LIMITS } from '../../../../src-shared/protocol/limits.ts';
import { Blocked, quote } from '../../blocked.ts';
import { appOf, canGrant, holderOf, LOCK_IDLE_MS, seatsOf, type Seat, type State } from './state.ts';

export interface Request extends Place {
  taskId: string;
  /** To capture, to hold the lock, or to send input this instant. Each takes in the ones before. */
  need: 'view' | 'operate' | 'input';
}

export type Verdict =
  | { kind: 'pass' }
  | { kind: 'block'; block: Blocked }
  | { kind: 'ask'; for: 'view' | 'operate' }
  | { kind: 'wait'; for: 'resume' | 'continue' | 'turn' };

/** The order of the guards that rest on the person's word. */
export function gate(state: State, request: Request, now: number): Verdict {
  const { taskId, surface, background, app, need } = request;
  const seats = seatsOf(request);
  const task = state.tasks[taskId];
  const family = task && state.families[task.root];
  if (!task || !family) return block(new Blocked('stopped', 'The task has ended.'));

  const ask = (grant: 'view' | 'operate'): Verdict => {
    if (state.tasks[task.root]?.info.unattended) {
      return block(new Blocked('off-limits', `The user has not approved this schedule to ${grant} the ${surface}.`));
    }
    const refused = refusal(state, family.callers, now);
    return refused ? block(refused) : { kind: 'ask', for: grant };
  };

  if (!family.grants[surface]) return ask('view');
  if (need !== 'view') {
    if (!task.mayOperate) return block(new Blocked('off-limits', 'This task may look but not operate.'));
    if (isRecording(state)) return block(new Blocked('busy', RECORDING));
    const holder = seats.map((seat) => rival(state, task.root, seat, now)).find(Boolean);
    if (holder) return block(busy(holder));
    if (state.prompts.some((pending) => pending.root === task.root && !canGrant(pending))) {
      return { kind: 'wait', for: 'continue' };
    }
    const isGranted = family.grants[surface] === 'operate' || (app !== undefined && family.appsBehind.includes(app));
    if (!isGranted) return ask('operate');
  }
  if (state.paused) return { kind: 'wait', for: 'resume' };
  // Only the person's own pointer and keyboard could answer a prompt.
  const couldAnswer = !background && state.prompts.some(canGrant);
  if (need === 'input' && (couldAnswer || seats.some((seat) => holderOf(state.gestures, seat)))) {
    return { kind: 'wait', for: 'turn' };
  }
  return { kind: 'pass' };
}

const RECORDING = 'The user is recording a recipe.';

/** From the time that it is asked for, so that no gesture is under way when it starts. */
const isRecording = ({ recording, prompts }: State): boolean =>
  recording !== undefined || prompts.some(({ prompt }) => prompt.kind === 'record');

/** Why no recording can be asked for now. A task that operates could ask for one itself, by way of a terminal. */
export function recordingBlock(state: State, now: number): Blocked | undefined {
  if (isRecording(state)) return new Blocked('busy', RECORDING);
  const holder = state.locks.map(({ seat }) => rival(state, '', seat, now)).find(Boolean);
  return holder && busy(holder);
}

/** The block for clients that may not prompt now. */
export function refusal(state: State, callers: string[], now: number): Blocked | undefined {
  const found = state.refusals.findLast(({ caller, until }) => until > now && callers.includes(caller));
  if (!found) return undefined;
  const what = found.reason === 'stopped' ? 'pressed Stop' : 'said no';
  return new Blocked(found.reason, `The user ${what} a moment ago.`);
}

/** The block for a task that would enter an app which another holds. */
export function heldApp(state: State, root: string, app: string, now: number): Blocked | undefined {
  const holder = rival(state, root, { app }, now);
  return holder && busy(holder);
}

/** The same for the first held app that `fits`, where a step does not name its app exactly. */
export function heldAppThat(
  state: State,
  root: string,
  fits: (app: string) => boolean,
  now: number,
): Blocked | undefined {
  const apps = state.locks.flatMap(({ seat }) => appOf(seat) ?? []).filter(fits);
  return apps.map((app) => heldApp(state, root, app, now)).find(Boolean);
}

/** The other family that holds the lock, unless it has left it unused for long. */
function rival(state: State, root: string, seat: Seat, now: number): TaskInfo | undefined {
  const holder = holderOf(state.locks, seat);
  const family = holder === undefined || holder === root ? undefined : state.families[holder];
  const inUse = family && (family.doing > 0 || now - family.lastDoAt < LOCK_IDLE_MS);
  return inUse ? state.tasks[holder!]?.info : undefined;
}

function busy({ client, goal }: TaskInfo): Blocked {
  const culprit = goal ? `${client.name}: ${plainLine(goal, LIMITS.lineLength)}` : client.name;
  return new Blocked('busy', `Another task is operating: ${quote(culprit)}.`, { culprit });
}

const block = (blocked: Blocked): Verdict => ({ kind: 'block', block: blocked });
