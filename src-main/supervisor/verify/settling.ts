import type { RawInput, Window } from '../../surfaces/surface.ts';
import type { Answer } from '../answer.ts';
import { Blocked, isOwnFault } from '../blocked.ts';
import type { InputGuard } from '../input/guard.ts';
import type { Frame } from '../screen/frames.ts';
import type { FreshShot } from '../screen/observe.ts';
import type { Screen } from '../screen/screen.ts';
import { settle } from '../screen/settle.ts';
import { differs, type Shot } from '../screen/shot.ts';
import { wider, type Scene } from '../screen/view.ts';

/** About one frame of a display. */
const FRESH_MS = 20;
/** An app that takes no input for this long has hung. */
const HUNG_MS = 9_000;
/** How long an app may take to draw what it has taken. */
const DRAWING_MS = 400;

/** Waits for the app and the screen to answer a call's input. It watches them, and never sleeps on a guess. */
export class Settling {
  readonly #input: Pick<RawInput, 'drain'>;
  readonly #guard: InputGuard;
  readonly #screen: Screen;
  readonly #frame: Frame;
  readonly #preparePicture: ((shot: Shot) => unknown) | undefined;
  /** The screen when it last stood still. */
  #still: Shot | undefined;
  #wasStill = true;
  /** How much input had gone out when the screen last settled, and when the app was last asked. */
  #settledAt = 0;
  #drained: { at: number; answer: Answer } | undefined;
  #seen: { scene: Scene; at: number } | undefined;

  /** `preparePicture` uses the call's last wait to encode the shot that will most likely be its result. */
  constructor(
    input: Pick<RawInput, 'drain'>,
    guard: InputGuard,
    screen: Screen,
    frame: Frame,
    preparePicture?: (shot: Shot) => unknown,
  ) {
    this.#input = input;
    this.#guard = guard;
    this.#screen = screen;
    this.#frame = frame;
    this.#preparePicture = preparePicture;
  }

  /** Rises with all that may change the screen. */
  get #stirs(): number {
    return this.#guard.sent + this.#screen.progress.waits;
  }

  get isSettled(): boolean {
    return this.#stirs === this.#settledAt;
  }

  /** The settled screen, if it was seen just now. */
  get fresh(): FreshShot | undefined {
    const [shot, seen] = [this.#still, this.#seen];
    if (!shot || !seen || !this.isSettled) return undefined;
    return this.#screen.progress.now() - seen.at <= FRESH_MS ? { shot, scene: seen.scene } : undefined;
  }

  /** The screen as it was last seen at rest. */
  async lastSeen(): Promise<Shot | undefined> {
    return this.#still ?? this.#frame.shot?.open();
  }

  /** Whether the front app takes input now. */
  async isAnswering(): Promise<Answer> {
    const hasTaken = await this.#screen.progress.bounded((signal) => this.#input.drain(signal));
    const answer = hasTaken === undefined ? 'unknown' : hasTaken ? 'yes' : 'no';
    this.#drained = { at: this.#stirs, answer };
    return answer;
  }

  /** Gives the app a moment to take the input so far, unless it has had that. */
  async drain(): Promise<Answer> {
    return this.#drained?.at === this.#stirs ? this.#drained.answer : this.isAnswering();
  }

  /** The same, but throws if the app has hung. */
  async awaitApp(): Promise<void> {
    const { progress } = this.#screen;
    const deadline = progress.now() + HUNG_MS;
    for (let answer = await this.drain(); answer === 'no'; answer = await this.isAnswering()) {
      await this.#guard.checkPerson();
      if (progress.now() >= deadline) throw new Blocked('not-responding', 'The app has stopped taking input.');
      await progress.sleep(FRESH_MS);
    }
  }

  /** Whether a window comes to show more than a caret's worth of change, without waiting for it to stand still. */
  async hasDrawn({ bounds }: Window): Promise<boolean> {
    const before = await this.lastSeen();
    await this.drain();
    let now: Shot | undefined;
    const probe = async (): Promise<boolean> =>
      differs(before!, (now = await this.#screen.shootAgain(before!, bounds, now?.bitmap)), bounds);
    return before !== undefined && (await this.#screen.progress.poll(DRAWING_MS, probe)) === true;
  }

  /** False if the screen was still changing when the wait ran out. */
  async settle(isLast = false): Promise<boolean> {
    if (this.#still && this.isSettled) return this.#wasStill;
    const screen = this.#screen;
    const isAnswered = this.isSettled;
    this.#settledAt = this.#stirs;
    await this.drain();
    const scene = await screen.scene(wider(this.#frame.view));
    const before = isAnswered ? undefined : await this.lastSeen();
    try {
      const { shot, still } = await settle(screen, scene.area, {
        before,
        uncovers: this.#preparePicture !== undefined,
        meanwhile: isLast ? this.#preparePicture : undefined,
      });
      this.#still = shot;
      this.#seen = { scene, at: screen.progress.now() };
      return (this.#wasStill = still);
    } catch (error) {
      // Without a capture there is nothing to watch. The frame that follows names that limit.
      if (error instanceof Blocked || isOwnFault(error) || screen.progress.signal.aborted) throw error;
      this.#still = undefined;
      return true;
    }
  }

  /** The input so far has had its effect, if it has any, so the next wait is only for the screen to stand still. */
  markAnswered(): void {
    this.#settledAt = this.#stirs;
    this.#still = undefined;
  }

  /** The screen once a mere move has had its effect. */
  async restingShot(): Promise<Shot | undefined> {
    this.markAnswered();
    await this.settle();
    return this.#still;
  }
}
