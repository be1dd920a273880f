import type { RecordProblem } from '../../src-shared/history/record.ts';
import type { Secret } from '../../src-shared/redact.ts';
import { NewerStore } from './database.ts';
import { DiskReserve, isDiskFull } from './disk-reserve.ts';
import type { Item } from './intake.ts';
import { Store } from './store.ts';

export type Job = Item | { taskId: string; secret: Secret };

const RETRY_MS = 2_000;
/** Looking goes on while nothing can be written. Past this many waiting jobs, their pictures are no longer held. */
const BACKLOG_WITH_PICTURES = 300;

/** Writes each job before it returns, in order. What cannot be written waits in memory, and is tried again. */
export class Writer {
  problem?: RecordProblem;
  readonly #folder: string;
  readonly #onProblem: () => void;
  readonly #backlog: Job[] = [];
  readonly #reserve: DiskReserve;
  #isReserveLent = false;
  #store?: Store;
  #retry?: NodeJS.Timeout;
  #closed = false;

  /** `onProblem` is called when a problem comes or goes. */
  constructor(folder: string, onProblem: () => void) {
    this.#folder = folder;
    this.#onProblem = onProblem;
    this.#reserve = new DiskReserve(folder);
    this.flush();
  }

  /** Undefined while it cannot be opened. */
  get store(): Store | undefined {
    return this.#store;
  }

  write(job: Job): void {
    const isLong = this.#backlog.length >= BACKLOG_WITH_PICTURES;
    this.#backlog.push(isLong && 'event' in job ? { ...job, picture: undefined } : job);
    this.flush();
  }

  /** Never throws. */
  flush(): void {
    // The backlog must not take the room that was freed for a removal.
    if (this.#closed || (this.#isReserveLent && this.problem)) return;
    clearTimeout(this.#retry);
    const before = this.problem?.kind;
    try {
      const store = (this.#store ??= this.#open());
      for (let job; (job = this.#backlog[0]); this.#backlog.shift()) {
        if ('secret' in job) store.purge(job.taskId, job.secret);
        else store.append(job.taskId, job.event, job.picture);
      }
      this.problem = undefined;
    } catch (error) {
      this.problem = { kind: kindOf(error), folder: this.#folder };
      if (!before) console.error('The history cannot be written.', error);
      this.#retry = setTimeout(() => this.flush(), RETRY_MS).unref();
    }
    if (this.problem?.kind !== before) this.#onProblem();
  }

  /** Runs a removal, and once more in the reserve's room if the disk is full. It must be safe to repeat. */
  async withRoom<T>(remove: () => Promise<T>): Promise<T> {
    try {
      return await remove();
    } catch (error) {
      if (!isDiskFull(error)) throw error;
    }
    const released = this.#reserve.release();
    this.#isReserveLent = true;
    try {
      this.#store?.db.clearLog();
      return await remove();
    } finally {
      this.#isReserveLent = false;
      this.#reserve.refill(released);
      this.flush();
    }
  }

  close(): void {
    this.flush();
    clearTimeout(this.#retry);
    this.#closed = true;
    this.#store?.db.close();
    this.#store = undefined;
  }

  #open(): Store {
    try {
      const store = new Store(this.#folder);
      this.#reserve.refill();
      return store;
    } catch (error) {
      if (!isDiskFull(error)) throw error;
    }
    const released = this.#reserve.release();
    try {
      return new Store(this.#folder);
    } finally {
      if (released > 0) this.#reserve.refill(released);
    }
  }
}

function kindOf(error: unknown): RecordProblem['kind'] {
  if (error instanceof NewerStore) return 'newer';
  return isDiskFull(error) ? 'full' : 'broken';
}
