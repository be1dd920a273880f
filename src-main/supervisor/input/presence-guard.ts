import { isDeepStrictEqual } from 'node:util';
import type { Presence, PresenceReading } from '../../surfaces/surface.ts';
import type { Interruption, Interruptions } from '../access/interruptions.ts';
import type { Permit } from '../access/permit.ts';
import { Blocked } from '../blocked.ts';
import type { Frame } from '../screen/frames.ts';
import type { Screen } from '../screen/screen.ts';

/** How long the person's hands must have been still. */
const QUIET_MS = 1_000;
/** How long a call waits for that: at its start, and after the person has answered a prompt. */
const PATIENCE_MS = 3_000;
const PATIENCE_AFTER_ANSWER_MS = 10_000;
const EVERY_MS = 20;

/** Watches for the person in the one window that a call operates in the background. */
export interface WindowWatch {
  /** Rises with their input in that window. */
  readonly foreignInput: number | undefined;
  awaitAbsence(): Promise<void>;
  /** Throws if they have come into the window since. */
  check(): Promise<void>;
}

/** Watches for the person throughout one `do`. `presence` is absent on a surface that does not share their devices. */
export class PresenceGuard {
  readonly #presence: Presence | undefined;
  readonly #interruptions: Interruptions;
  readonly #permit: Permit;
  readonly #screen: Screen;
  readonly #frame: Frame;
  readonly #sleeps: number;
  readonly #inWindow: WindowWatch | undefined;
  /** How things stood when the hands were last found at rest. */
  #rest: { count: number; interruption: Interruption | undefined } | undefined;

  constructor(
    presence: Presence | undefined,
    interruptions: Interruptions,
    permit: Permit,
    screen: Screen,
    frame: Frame,
    inWindow?: WindowWatch,
  ) {
    this.#inWindow = inWindow;
    this.#presence = presence;
    this.#interruptions = interruptions;
    this.#permit = permit;
    this.#screen = screen;
    this.#frame = frame;
    this.#sleeps = screen.frames.sleeps;
  }

  /** Rises with all input that is not ours. It is that of the moment when the hands were last found at rest. */
  get foreignInput(): number | undefined {
    return this.#rest?.count ?? this.#inWindow?.foreignInput;
  }

  /** Whether the person has been asked something, or has paused, since the hands were found at rest. */
  get isInterrupted(): boolean {
    return this.#rest !== undefined && this.#rest.interruption !== this.#interruptions.latest;
  }

  get #mustRest(): boolean {
    return this.#presence !== undefined && (!this.#rest || this.isInterrupted);
  }

  /** Returns once input may begin: no prompt is open, the screen is usable, and nobody else is using it. */
  async ready(): Promise<void> {
    const screen = this.#screen;
    do {
      await this.#permit.admit('input');
      const { cannotOperate, obstacle } = await screen.requireUnlocked();
      if (cannotOperate)
        throw new Blocked('no-permission', cannotOperate, { obstacle, culprit: obstacle ? undefined : cannotOperate });
      if (this.#mustRest) await this.#awaitRest();
      await this.#inWindow?.awaitAbsence();
    } while (this.#mustRest || (this.#inWindow && this.#permit.isPaused));
    await this.check();
    if (!isDeepStrictEqual(await screen.displays(), this.#frame.displays)) {
      screen.frames.endAll();
      throw new Blocked('stale-frame', 'The displays have changed.');
    }
  }

  /** Throws if anyone else has sent input since the hands were found at rest. Answering a prompt does not count. */
  async check(): Promise<void> {
    if (this.#sleeps !== this.#screen.frames.sleeps) throw new Blocked('stale-frame', 'The computer has slept.');
    if (!this.#rest) return this.#inWindow?.check();
    const { count, holding } = await this.#read();
    if ((count !== this.#rest.count || holding) && !this.isInterrupted) throw userActive();
  }

  /** The id of the window that had the keyboard before a prompt or pause that has just ended. It is given once. */
  async frontBeforeInterruption(since: number): Promise<string | undefined> {
    const interruption = this.#interruptions.latest;
    if (!this.#presence || interruption?.endedAt === undefined || interruption.isUndone) return undefined;
    interruption.isUndone = true;
    return interruption.endedAt > Math.max(this.#frame.seenAt, since) ? interruption.front : undefined;
  }

  async #awaitRest(): Promise<void> {
    const { progress } = this.#screen;
    const interruptions = this.#interruptions;
    const interruption = interruptions.latest;
    const answered = Math.max(interruption?.endedAt ?? -Infinity, interruptions.answeredAt) + PATIENCE_AFTER_ANSWER_MS;
    const askedAgain = (): boolean => this.#permit.isPersonsTurn || interruptions.latest !== interruption;

    let count = 0;
    const atRest = async (): Promise<boolean> => {
      const reading = await this.#read();
      count = reading.count;
      return askedAgain() || (reading.quietMs >= QUIET_MS && !reading.holding);
    };
    if (!(await progress.poll(Math.max(PATIENCE_MS, answered - progress.now()), atRest, EVERY_MS))) throw userActive();
    if (!askedAgain()) this.#rest = { count, interruption };
  }

  async #read(): Promise<PresenceReading> {
    const reading = await this.#screen.progress.bounded(async () => this.#presence?.read());
    if (!reading) throw new Blocked('idle-unknown', 'Chaperone cannot tell whether someone is using the computer.');
    return reading;
  }
}

const userActive = (): Blocked => new Blocked('user-active', 'Someone is using the keyboard or the mouse.');
