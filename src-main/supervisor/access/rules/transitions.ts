import { produce } from 'immer';
import { reachesOf } from '../../../../src-shared/allowances.ts';
import {
  ARM_MS,
  type Choices,
  type Chosen,
  type Place,
  type Prompt,
  type Reach,
  type Scope,
  type TaskEnding,
  type TaskInfo,
} from '../../../../src-shared/events.ts';
import type { SurfaceKind } from '../../../../src-shared/protocol/requests.ts';
import type { BlockReason } from '../../../../src-shared/protocol/results.ts';
import { coversSite } from '../../../../src-shared/sites.ts';
import { covers, isWithin } from '../app-names.ts';
import {
  appOf,
  canGrant,
  holderOf,
  PROMPT_MS,
  REFUSAL_MS,
  seatsOf,
  withoutSeats,
  withSeats,
  SILENCE_MS,
  type Pending,
  type State,
} from './state.ts';

/** Actions about a task are ignored once it has ended. */
type TaskAction = { taskId: string } & (
  | { type: 'describe'; change: Scope & Pick<TaskInfo, 'goal'> }
  | { type: 'grant'; surface: SurfaceKind; grant: 'view' | 'operate' }
  | { type: 'call'; caller: string; tool: 'look' | 'do' }
  | { type: 'ask'; prompt: Prompt }
  | ({ type: 'take-lock' | 'begin-gesture' } & Place)
  | { type: 'strike'; reason: BlockReason }
  | { type: 'succeed' }
  | { type: 'note'; note: string | undefined }
  | { type: 'end' }
);

export type Action =
  | TaskAction
  | { type: 'start'; info: TaskInfo; mayOperate: boolean }
  | { type: 'return'; root: string; tool: 'look' | 'do' }
  | ({ type: 'end-gesture' } & Place)
  | { type: 'withdraw'; promptId: string }
  | ({ type: 'answer'; promptId: string; yes: boolean } & Chosen)
  | { type: 'pause'; paused: boolean }
  | { type: 'stop' }
  | { type: 'tick' };

export function transition(before: State, action: Action, now: number): State {
  return produce(before, (state) => {
    state.happened = [];
    expire(state, now);
    apply(state, action, now);
    showNextPrompt(state, now);
  });
}

/** When `tick` next has something to do. */
export function nextExpiry(state: State): number {
  return Math.min(
    ...state.prompts.filter(canGrant).map(({ askedAt }) => askedAt + PROMPT_MS),
    ...Object.values(state.families).map(({ calls, lastCallAt }) => (calls ? Infinity : lastCallAt + SILENCE_MS)),
  );
}

function apply(state: State, action: Action, now: number): void {
  switch (action.type) {
    case 'start':
      return start(state, action.info, action.mayOperate, now);
    case 'return': {
      const family = state.families[action.root];
      if (!family) return;
      family.calls--;
      family.lastCallAt = now;
      if (action.tool === 'do') Object.assign(family, { doing: family.doing - 1, lastDoAt: now });
      return;
    }
    case 'end-gesture':
      state.gestures = withoutSeats(state.gestures, seatsOf(action));
      return;
    case 'withdraw':
      state.prompts = state.prompts.filter(({ prompt }) => prompt.id !== action.promptId);
      return;
    case 'answer':
      return answer(state, action, now);
    case 'pause':
      state.paused = action.paused;
      return;
    case 'stop':
      for (const root of Object.keys(state.families)) stop(state, root, now);
      state.paused = false;
      return;
    case 'tick':
      return;
    default:
      return applyToTask(state, action, now);
  }
}

function applyToTask(state: State, action: TaskAction, now: number): void {
  const task = state.tasks[action.taskId];
  const family = task && state.families[task.root];
  if (!task || !family) return;
  switch (action.type) {
    case 'describe':
      Object.assign(task.info, action.change);
      return narrowChildren(state, state.tasks[task.root]!.info);
    case 'grant':
      family.grants[action.surface] = action.grant;
      return;
    case 'call':
      family.calls++;
      if (action.tool === 'do') family.doing++;
      if (!family.callers.includes(action.caller)) family.callers.push(action.caller);
      return;
    case 'ask':
      return void state.prompts.push({ prompt: action.prompt, root: task.root, askedAt: now });
    case 'take-lock':
      if (!action.background) freeApps(state, task.root);
      state.locks = withSeats(state.locks, seatsOf(action), task.root);
      return;
    case 'begin-gesture':
      state.gestures = withSeats(state.gestures, seatsOf(action), action.taskId);
      return;
    case 'strike':
      family.strikes[action.reason] = (family.strikes[action.reason] ?? 0) + 1;
      return;
    case 'succeed':
      family.strikes = {};
      return;
    case 'note':
      family.note = action.note;
      return;
    case 'end':
      return end(state, action.taskId, 'ended');
  }
}

/** A family that has lost the pointer and keyboard through disuse loses the apps that it entered with them. */
function freeApps(state: State, taker: string): void {
  const loser = holderOf(state.locks, 'shared');
  if (loser !== taker) state.locks = state.locks.filter(({ seat, by }) => by !== loser || appOf(seat) === undefined);
}

/** A child never has more than its parent. */
function narrowChildren(state: State, parent: TaskInfo): void {
  for (const { info } of Object.values(state.tasks).filter((task) => task.info.parent === parent.id)) {
    info.apps = common(info.apps, parent.apps, covers);
    info.displays = common(info.displays, parent.displays, covers);
    info.sites = common(info.sites, parent.sites, coversSite);
    narrowChildren(state, info);
  }
}

/** What both lists take in. No list means everything. */
function common(a: string[] | undefined, b: string[] | undefined, fits: typeof covers): string[] | undefined {
  if (!a || !b) return a ?? b;
  const kept = a.filter((name) => isWithin([name], b, fits));
  return [...kept, ...b.filter((name) => isWithin([name], a, fits) && !isWithin([name], kept, fits))];
}

function start(state: State, info: TaskInfo, mayOperate: boolean, now: number): void {
  const parent = info.parent === undefined ? undefined : state.tasks[info.parent];
  state.tasks[info.id] = {
    info: { ...info },
    root: parent?.root ?? info.id,
    mayOperate: mayOperate && (parent?.mayOperate ?? true),
  };
  if (parent) narrowChildren(state, parent.info);
  else {
    state.families[info.id] = {
      grants: {},
      appsBehind: [],
      callers: [],
      calls: 0,
      doing: 0,
      lastCallAt: now,
      lastDoAt: 0,
      strikes: {},
    };
  }
  state.happened.push({ type: 'task-started', task: info });
}

function answer(
  state: State,
  { promptId, yes, narrowTo, reach }: Extract<Action, { type: 'answer' }>,
  now: number,
): void {
  const pending = state.prompts.find(({ prompt }) => prompt.id === promptId);
  if (!pending || state.open?.id !== promptId || (yes && now - state.open.since < ARM_MS)) return;
  const { prompt, root } = pending;
  const family = state.families[root]!;
  if (yes && prompt.kind === 'view' && narrowTo) {
    // Only what was offered can be chosen, and that lies within what was asked for.
    const offered = (key: keyof Choices): string[] | undefined =>
      narrowTo[key]?.filter((name) => prompt.choices?.[key].includes(name));
    const { info } = state.tasks[root]!;
    for (const target of [info, prompt.task]) {
      Object.assign(target, { apps: offered('apps') ?? info.apps, displays: offered('displays') ?? info.displays });
    }
    narrowChildren(state, info);
  }
  close(state, pending, yes ? 'yes' : 'no', yes ? reachesOf(prompt).find((offered) => offered === reach) : undefined);

  if (prompt.kind === 'confirm' || prompt.kind === 'row') return;
  if (prompt.kind === 'hands-off') {
    if (yes) family.strikes = {};
    else stop(state, root, now);
  } else if (prompt.kind === 'record') {
    if (yes) state.recording = root;
    else deny(state, family.callers, now);
  } else if (yes && prompt.kind === 'operate' && prompt.app !== undefined) {
    family.appsBehind.push(prompt.app);
  } else if (yes) {
    family.grants[prompt.surface] = prompt.kind;
  } else {
    deny(state, family.callers, now);
  }
}

function refuse(state: State, callers: string[], reason: 'denied' | 'stopped', now: number): void {
  state.refusals.push(...callers.map((caller) => ({ caller, reason, until: now + REFUSAL_MS })));
}

/** What these clients have queued gets the same answer, so that a flood of prompts takes one click. */
function deny(state: State, callers: string[], now: number): void {
  refuse(state, callers, 'denied', now);
  for (const [root, family] of Object.entries(state.families)) {
    if (!family.callers.some((caller) => callers.includes(caller))) continue;
    const asking = state.prompts.filter((pending) => pending.root === root && isForGrant(pending));
    for (const pending of asking) close(state, pending, 'no');
    endIfUngranted(state, root, 'stopped');
  }
}

function stop(state: State, root: string, now: number): void {
  refuse(state, state.families[root]?.callers ?? [], 'stopped', now);
  end(state, root, 'stopped');
}

const isForGrant = ({ prompt }: Pending): boolean => prompt.kind === 'view' || prompt.kind === 'operate';

function close(state: State, pending: Pending, given: 'yes' | 'no' | 'unanswered', reach?: Reach): void {
  const { prompt } = pending;
  state.prompts = state.prompts.filter((other) => other.prompt.id !== prompt.id);
  state.happened.push({ type: 'answered', taskId: prompt.task.id, prompt, answer: given, ...(reach && { reach }) });
}

function endIfUngranted(state: State, root: string, why: TaskEnding): void {
  if (Object.keys(state.families[root]?.grants ?? {}).length === 0) end(state, root, why);
}

function end(state: State, taskId: string, why: TaskEnding): void {
  if (!state.tasks[taskId]) return;
  for (const { info } of Object.values(state.tasks)) if (info.parent === taskId) end(state, info.id, why);
  delete state.tasks[taskId];
  delete state.families[taskId];
  if (state.recording === taskId) delete state.recording;
  state.prompts = state.prompts.filter(({ prompt }) => prompt.task.id !== taskId);
  // A gesture stays on the books until its keys are up, so nobody else can begin one meanwhile.
  state.locks = state.locks.filter(({ by }) => by !== taskId);
  state.happened.push({ type: 'task-ended', taskId, why });
}

function expire(state: State, now: number): void {
  state.refusals = state.refusals.filter(({ until }) => until > now);
  for (const pending of state.prompts.filter((p) => canGrant(p) && now >= p.askedAt + PROMPT_MS)) {
    close(state, pending, 'unanswered');
    endIfUngranted(state, pending.root, 'expired');
  }
  for (const [root, { calls, lastCallAt }] of Object.entries(state.families)) {
    if (calls === 0 && now >= lastCallAt + SILENCE_MS) end(state, root, 'expired');
  }
}

/** Prompts open between gestures only. One that someone waits on goes before a notice, which can stay for long. */
function showNextPrompt(state: State, now: number): void {
  if (!state.prompts.some(({ prompt }) => prompt.id === state.open?.id)) delete state.open;
  if (holderOf(state.gestures, 'shared')) return;
  const next = state.prompts.find(canGrant) ?? state.prompts[0];
  if (next && next.prompt.id !== state.open?.id) state.open = { id: next.prompt.id, since: now };
}
