// Works out which of a schedule's times to run and which were missed, however the clock has moved.
import type { Schedule, ScheduleProgress } from '../../../src-shared/schedules.ts';
import { timesAfter } from './times.ts';

/** How many times of one gap are recorded for each schedule. */
const RECORDED_MISSES = 50;
/** A stretch ends only at a gap, such as a night's sleep, so these go back for weeks. */
const KEPT_STRETCHES = 100;

interface Advance {
  progress: ScheduleProgress;
  /** The time to run now. */
  due?: number;
  /** A time that is due for the second time, because the clock was set back. */
  repeated?: number;
  missed: number[];
}

/** Deals with the times up to `now`, of which only one after `dueAfter` may still run. Undefined if there are none. */
export function advance(schedule: Schedule, dueAfter: number, now: number): Advance | undefined {
  const { handledUntil, setBackFrom = 0, begun = [] } = schedule;
  const passed = (from: number, count: number): number[] =>
    timesAfter(schedule, from, count).filter((time) => time <= now);
  if (passed(handledUntil, 1).length === 0) return undefined;

  const [time] = passed(Math.max(handledUntil, dueAfter), 1);
  // A clock that returns to where it was has skipped nothing on the way.
  const gapStart = setBackFrom <= now ? Math.max(handledUntil, setBackFrom) : handledUntil;
  const missed = passed(gapStart, RECORDED_MISSES).filter((other) => other !== time && !stretchAt(schedule, other));
  if (time === undefined || stretchAt(schedule, time))
    return { progress: { handledUntil: now }, repeated: time, missed };

  const latest = begun.at(-1);
  const follows = latest && timesAfter(schedule, latest[1], 1)[0] === time;
  const stretches: typeof begun = follows ? begun.with(-1, [latest[0], time]) : [...begun, [time, time]];
  return { progress: { handledUntil: now, begun: stretches.slice(-KEPT_STRETCHES) }, due: time, missed };
}

/** Up to `count` times after `from` that have not begun before. */
export function timesToCome(schedule: Schedule, from: number, count: number): number[] {
  const [time] = count > 0 ? timesAfter(schedule, from, 1) : [];
  if (time === undefined) return [];
  const stretch = stretchAt(schedule, time);
  return stretch ? timesToCome(schedule, stretch[1], count) : [time, ...timesToCome(schedule, time, count - 1)];
}

const stretchAt = ({ begun = [] }: Schedule, time: number): [number, number] | undefined =>
  begun.find(([first, last]) => first <= time && time <= last);
