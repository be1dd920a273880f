import { Mutex } from 'async-mutex';
import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { MissReason } from '../../../src-shared/history/record.ts';
import type { Outcome } from '../../../src-shared/runs.ts';
import type { Schedule } from '../../../src-shared/schedules.ts';
import type { Clock } from '../../supervisor/clock.ts';
import type { ScheduleStore, Entry } from './schedule-store.ts';
import { advance } from './progress.ts';
import { timesAfter } from './times.ts';

/** A timer stands still while the computer sleeps, so none is set for longer than this. */
const WATCH_MS = 30_000;
/** A time that is noticed later than this has been missed. */
const GRACE_MS = 60_000;
/** How long a time waits for other runs. */
const QUEUE_MS = 15 * 60_000;

export interface SchedulerParts {
  store: ScheduleStore;
  clock: Pick<Clock, 'now' | 'after'>;
  isLocked(this: void): Promise<boolean>;
  onStop(this: void, listener: () => void): void;
  /** A run that has to wait for others asks `isWanted` after that. Undefined if it never began, and so has no record. */
  run(this: void, schedule: Schedule, isWanted: () => Promise<boolean>): Promise<Outcome | undefined>;
  missed(this: void, miss: { goal: string; time: number; reason: MissReason }): void;
}

/** Runs the approved schedules at their times, one at a time. A time that has passed is recorded, and never made up for. */
export class Scheduler extends EventEmitter<{ ran: [name: string, outcome: Outcome] }> {
  readonly #parts: SchedulerParts;
  /** When the app started, or else where the clock has since been set back to. */
  #startedAt: number;
  /** The schedules that are going through times which have come before. That is recorded once, not for each time. */
  readonly #repeating = new Set<string>();
  readonly #turn = new Mutex();
  /** The schedules that are running, or waiting for their turn. */
  readonly #busy = new Set<string>();
  /** Rises with each Stop, and when a run is stopped. What was waiting at the time does not begin. */
  #stops = 0;
  #cancel = (): void => {};
  #closed = false;

  constructor(parts: SchedulerParts) {
    super();
    this.#parts = parts;
    this.#startedAt = parts.clock.now();
    parts.store.on('changed', () => this.#wakeAt(0));
    parts.onStop(() => this.#stops++);
    this.#wakeAt(0);
  }

  close(): void {
    this.#closed = true;
    this.#cancel();
  }

  #wakeAt(time: number): void {
    const { clock } = this.#parts;
    const from = clock.now();
    const ms = Math.min(WATCH_MS, Math.max(0, time - from));
    const wake = (): void => (clock.now() >= time || clock.now() < from ? this.#tick(ms) : this.#wakeAt(time));
    this.#cancel();
    if (!this.#closed) this.#cancel = clock.after(ms, wake);
  }

  /** The clock may have been set at any moment of the `waitedMs` since it was last read. */
  #tick(waitedMs: number): void {
    const { store, clock } = this.#parts;
    const now = clock.now();
    if (this.#startedAt > now) this.#startedAt = now - waitedMs;
    for (const entry of store.approved) {
      try {
        this.#catchUp(entry, now, waitedMs);
      } catch (error) {
        console.error('A schedule did not run, because its file could not be written.', error);
      }
    }
    // A schedule with no time left is watched too, since a corrected clock may bring its time back.
    const next = store.approved.map(({ schedule }) => timesAfter(schedule, now, 1)[0] ?? Infinity);
    if (next.length > 0) this.#wakeAt(Math.min(...next));
  }

  #catchUp(entry: Entry, now: number, waitedMs: number): void {
    const { store, missed } = this.#parts;
    const { name: goal } = entry;
    let { schedule } = entry;
    if (schedule.handledUntil > now) {
      const setBack = { handledUntil: now - waitedMs, setBackFrom: schedule.handledUntil };
      store.saveProgress(schedule.id, setBack);
      schedule = { ...schedule, ...setBack };
    }
    const step = advance(schedule, Math.max(this.#startedAt, now - GRACE_MS), now);
    if (!step) return;
    // This is written down first, so that a crash cannot make a time run twice.
    store.saveProgress(schedule.id, step.progress);
    for (const time of step.missed) missed({ goal, time, reason: time <= this.#startedAt ? 'not-running' : 'asleep' });
    if (step.repeated !== undefined && !this.#repeating.has(schedule.id)) {
      this.#repeating.add(schedule.id);
      missed({ goal, time: step.repeated, reason: 'clock-set-back' });
    }
    if (step.due === undefined) return;
    this.#repeating.delete(schedule.id);
    this.#fire(entry, step.due).catch((error: unknown) => console.error('A scheduled run failed.', error));
  }

  async #fire({ schedule, name: goal }: Entry, time: number): Promise<void> {
    const { store, clock, isLocked, run, missed } = this.#parts;
    if (this.#busy.has(schedule.id)) return missed({ goal, time, reason: 'overlap' });
    const stops = this.#stops;
    this.#busy.add(schedule.id);
    let reason: MissReason | undefined;
    const isApproved = (): boolean => !this.#closed && store.approved.some((entry) => isSame(entry.schedule, schedule));
    const isWanted = async (): Promise<boolean> => {
      if (stops !== this.#stops || clock.now() - time > QUEUE_MS) reason = 'overlap';
      else if (await isLocked()) reason = 'screen-locked';
      return !reason && isApproved();
    };
    const release = await this.#turn.acquire();
    try {
      const outcome = (await isWanted()) ? await run(schedule, isWanted) : undefined;
      if (!outcome) return isApproved() ? missed({ goal, time, reason: reason ?? 'overlap' }) : undefined;
      if (outcome === 'stopped') this.#stops++;
      this.emit('ran', goal, outcome);
    } finally {
      this.#busy.delete(schedule.id);
      release();
    }
  }
}

const isSame = (a: Schedule, b: Schedule): boolean =>
  isDeepStrictEqual([a.id, a.what, a.terms], [b.id, b.what, b.terms]);
