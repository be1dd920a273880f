import type { Permit } from '../access/permit.ts';
import { Blocked } from '../blocked.ts';
import type { OwnInterface } from '../controls.ts';
import type { Screen } from '../screen/screen.ts';
import type { PresenceGuard } from './presence-guard.ts';

/** Input goes out in bursts no longer than this, so that Stop is heard. */
const BURST_MS = 5;

/** A further check, made directly before the input that it guards. */
export type Check = () => Promise<unknown>;

/** A `move` presses nothing, a `modifier` changes nothing on the screen, and a `repair` undoes a prompt's side effect. */
export type InputKind = 'act' | 'move' | 'modifier' | 'repair';

/**
 * The one guard around all input, whichever driver sends it. Input goes out only within a gesture, which runs from a first
 * press to the last release. Stop, the record and the person are checked before each event.
 */
export class InputGuard {
  /** Counts the input that has gone out. Moves count apart: a click that got no further than its move has not run. */
  acts = 0;
  moves = 0;
  /** False while nothing has gone out that could rightly change the screen. */
  hasDisturbed = false;
  isInGesture = false;
  readonly presence: PresenceGuard;
  readonly #permit: Permit;
  readonly #screen: Screen;
  readonly #own: OwnInterface;
  readonly #recordProblem: () => string | undefined;
  /** How to let go of each key and button that is down. */
  readonly #held = new Map<string, () => Promise<void>>();
  #breathedAt = 0;

  constructor(
    presence: PresenceGuard,
    permit: Permit,
    screen: Screen,
    own: OwnInterface,
    recordProblem: () => string | undefined,
  ) {
    this.presence = presence;
    this.#permit = permit;
    this.#screen = screen;
    this.#own = own;
    this.#recordProblem = recordProblem;
  }

  get sent(): number {
    return this.acts + this.moves;
  }

  /** Call `presence.ready` first. False if the person has been asked something since, or the rules allow no input now. */
  begin(): boolean {
    return (this.isInGesture = !this.presence.isInterrupted && this.#permit.beginGesture());
  }

  /** Lets go of exactly what is held, once, and lets prompts open again. One failed release keeps no other down. */
  async end(): Promise<void> {
    if (!this.isInGesture) return;
    const { limits } = this.#screen.progress;
    // Buttons go first, so that a drop still has its modifier.
    const names = [...this.#held.keys()].reverse().sort((a, b) => Number(isButton(b)) - Number(isButton(a)));
    for (const name of names)
      await this.release(name).catch(() => limits.add('A key or button could not be released.'));
    this.#held.clear();
    this.isInGesture = false;
    this.#permit.endGesture();
  }

  /** A gesture that is no step of its own, such as scrolling to a target. */
  async gesture<T>(work: () => Promise<T>): Promise<T> {
    do await this.presence.ready();
    while (!this.begin());
    try {
      return await work();
    } finally {
      await this.end();
    }
  }

  /** Throws if the person has stepped in. Between gestures a paused call can wait. Within one, it must let go. */
  async checkPerson(): Promise<void> {
    await this.presence.check();
    if (this.isInGesture && (this.#permit.isPaused || this.presence.isInterrupted)) {
      throw new Blocked('user-active', 'The user has paused Chaperone.');
    }
  }

  async send<T>(kind: InputKind, input: () => Promise<T>, check?: Check): Promise<T> {
    await this.allow(check);
    this.count(kind);
    return input();
  }

  /** Sends a press, and keeps the way to release it. A button's name begins with "button". */
  async hold(name: string, kind: InputKind, toggle: (down: boolean) => Promise<void>, check?: Check): Promise<void> {
    const press = (): Promise<void> => {
      this.#held.set(name, () => toggle(false));
      return toggle(true);
    };
    await this.send(kind, press, check);
  }

  isHeld(name?: string): boolean {
    return name === undefined ? this.#held.size > 0 : this.#held.has(name);
  }

  /** Nothing holds a release back. */
  async release(name: string): Promise<void> {
    const release = this.#held.get(name);
    if (!release) return;
    this.count('act');
    await release();
    this.#held.delete(name);
  }

  /** Returns if one event may go out now. The person is checked last, since that check must be the freshest. */
  async allow(check?: Check): Promise<void> {
    const { progress, scope } = this.#screen;
    if (!this.isInGesture) throw new TypeError('Input was about to go out between gestures.');
    if (progress.now() - this.#breathedAt >= BURST_MS) {
      await progress.clock.breathe();
      this.#breathedAt = progress.now();
    }
    progress.signal.throwIfAborted();
    try {
      const problem = this.#recordProblem();
      if (problem)
        throw new Blocked('no-permission', `Chaperone cannot keep its record, so it sends no input. ${problem}`);
      if (this.#own.menuOpen()) throw scope.offLimits('own');
      await check?.();
    } finally {
      // Where the person is the cause of a failed check, that is the block to report.
      await this.checkPerson();
    }
    progress.signal.throwIfAborted();
  }

  count(kind: InputKind): void {
    if (kind === 'repair') return;
    this[kind === 'move' ? 'moves' : 'acts']++;
    this.hasDisturbed ||= kind !== 'modifier';
    this.#screen.frames.endAll();
  }
}

const isButton = (name: string): boolean => name.startsWith('button');
