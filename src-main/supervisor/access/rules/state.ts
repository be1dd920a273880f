import { isDeepStrictEqual } from 'node:util';
import type { Happening, Place, Prompt, TaskInfo } from '../../../../src-shared/events.ts';
import type { SurfaceKind } from '../../../../src-shared/protocol/requests.ts';
import type { BlockReason } from '../../../../src-shared/protocol/results.ts';

/*
 * Grants, the lock, prompts and strikes, as plain data. For each surface, a family goes this way:
 *
 *   nothing ──View──▶ viewing ──Operate──▶ operating ──lock is free──▶ holding ◀──▶ in a gesture
 *
 * and from anywhere to its end, which takes its grants, its prompts and its lock with it.
 */

export const PROMPT_MS = 5 * 60_000;
export const LOCK_IDLE_MS = 5 * 60_000;
export const SILENCE_MS = 30 * 60_000;
export const REFUSAL_MS = 60_000;
export const STRIKES = 3;

export interface TaskState {
  info: TaskInfo;
  /** The id of the task that heads its family. */
  root: string;
  mayOperate: boolean;
}

/** A task and all its children. They share their grants, the lock and their strikes. */
export interface Family {
  grants: Partial<Record<SurfaceKind, 'view' | 'operate'>>;
  /** The apps that it may operate in the background, where it may not operate the whole desktop. */
  appsBehind: string[];
  /** Every client that has called in it. A refusal follows them all. */
  callers: string[];
  /** How many calls are under way, and how many of those are `do`. */
  calls: number;
  doing: number;
  lastCallAt: number;
  lastDoAt: number;
  strikes: Partial<Record<BlockReason, number>>;
  /** What the person wrote to its model as they pressed Resume, until a result has carried it. */
  note?: string;
}

export interface Pending {
  prompt: Prompt;
  root: string;
  askedAt: number;
}

/**
 * What one task at a time can hold: a surface, one app of the desktop, or the person's pointer and keyboard, which several
 * surfaces may use.
 */
export type Seat = SurfaceKind | 'shared' | { app: string };

export function seatsOf({ surface, background, app }: Place): Seat[] {
  if (app !== undefined) return [{ app }];
  return background ? [surface] : [surface, 'shared'];
}

export const appOf = (seat: Seat): string | undefined => (typeof seat === 'string' ? undefined : seat.app);

/** A seat, and the id of the task that has it. */
export interface Hold {
  seat: Seat;
  by: string;
}

const isAmong = (seat: Seat, seats: Seat[]): boolean => seats.some((each) => isDeepStrictEqual(each, seat));

export const holderOf = (holds: Hold[], seat: Seat): string | undefined =>
  holds.find((hold) => isDeepStrictEqual(hold.seat, seat))?.by;

export const withoutSeats = (holds: Hold[], seats: Seat[]): Hold[] => holds.filter(({ seat }) => !isAmong(seat, seats));

export const withSeats = (holds: Hold[], seats: Seat[], by: string): Hold[] => [
  ...withoutSeats(holds, seats),
  ...seats.map((seat) => ({ seat, by })),
];

export interface State {
  tasks: Record<string, TaskState>;
  families: Record<string, Family>;
  /** The family that holds each seat. */
  locks: Hold[];
  /** The task that is between a first press and the last release, in each seat. */
  gestures: Hold[];
  /** Oldest first, the open one included. */
  prompts: Pending[];
  open?: { id: string; since: number };
  paused: boolean;
  /** The task for which the person is being recorded. */
  recording?: string;
  /** Clients that may not prompt for now. */
  refusals: { caller: string; reason: 'denied' | 'stopped'; until: number }[];
  /** What the last action brought about. */
  happened: Happening[];
}

export const initialState: State = {
  tasks: {},
  families: {},
  locks: [],
  gestures: [],
  prompts: [],
  paused: false,
  refusals: [],
  happened: [],
};

/** The hands-off notice grants nothing, so it holds up no task but its own. */
export const canGrant = ({ prompt }: Pending): boolean => prompt.kind !== 'hands-off';

export const openPrompt = (state: State): Pending | undefined =>
  state.prompts.find(({ prompt }) => prompt.id === state.open?.id);

/** True while we have asked for the person's hands, or they have taken them with Pause. */
export function personsTurn(state: State): boolean {
  const open = openPrompt(state);
  return state.paused || (open !== undefined && canGrant(open));
}
