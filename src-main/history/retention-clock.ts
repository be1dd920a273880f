import { writeFileSync } from 'atomically';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const DAY_MS = 86_400_000;
/** A leap forward of this much may be a wrong clock. The night's sleep of a laptop is shorter. */
const DOUBTED_LEAP_MS = DAY_MS;
/** How long Chaperone must run after such a leap before it believes the clock. */
const DOUBT_MS = DAY_MS;

const stateSchema = z.object({ believed: z.number(), doubtedForMs: z.number() });

/** The time by which runs are aged. Deleting cannot be undone, so it does not follow the system's clock at once. */
export class RetentionClock {
  readonly #path: string;
  #state: z.infer<typeof stateSchema> | undefined;
  #uptimeMs = 0;

  /** `lastKnown` stands in for the time of the previous reading, if none is stored. */
  constructor(home: string, lastKnown: number | undefined) {
    this.#path = join(home, 'clock.json');
    try {
      this.#state = stateSchema.parse(JSON.parse(readFileSync(this.#path, 'utf8')));
    } catch {
      this.#state = lastKnown === undefined ? undefined : { believed: lastKnown, doubtedForMs: 0 };
    }
  }

  /** `uptimeMs` is how long the app has run, by a timer that nobody can set. */
  read(now: number, uptimeMs: number): number {
    const { believed = now, doubtedForMs: before = 0 } = this.#state ?? {};
    const doubtedForMs = before + uptimeMs - this.#uptimeMs;
    const isDoubted = now - believed >= DOUBTED_LEAP_MS && doubtedForMs < DOUBT_MS;
    this.#uptimeMs = uptimeMs;
    this.#state = isDoubted ? { believed, doubtedForMs } : { believed: now, doubtedForMs: 0 };
    try {
      writeFileSync(this.#path, JSON.stringify(this.#state), { mode: 0o600, fsync: false });
    } catch {
      // Pruning must go on when the disk is full. An older file only makes the next start doubt for longer.
    }
    return this.#state.believed;
  }
}
