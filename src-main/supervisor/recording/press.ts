// An input, with what was known as it was made.
import type { Point } from '../../../src-shared/geometry.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Known, Timed } from './watch.ts';

/** In points. A hand drifts this far between resting on a thing and pressing it. */
export const DRIFT = 12;
/** Nobody aims at a thing and presses it within this time of its appearing. */
const REACTION_MS = 250;

/** When an input was made. */
export interface Instant {
  /** By the clock. */
  time: number;
  /** The turn of the last input before it that may have changed the screen. */
  since: number;
  known: Known;
}

export interface Press extends Instant {
  point: Point;
  /** The window at that point, and the app's window that it belongs to. */
  under: Window;
  owner: Window;
  /** The turn in which the button came up, which is when most controls act. */
  released: Promise<number>;
}

/** Whatever the person has aimed at was already there when this was asked. */
export const isFresh = ({ askedAt }: Timed, { time }: Instant): boolean => time - askedAt <= REACTION_MS;
