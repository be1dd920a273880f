import { Mutex } from 'async-mutex';
import type { Presses, Surface, Window } from '../../surfaces/surface.ts';
import type { Clock } from '../clock.ts';
import type { Authority } from './authority.ts';

/** A key or click of the person's, and the window that it went to. */
export interface Touch {
  window: Window;
  at: number;
}

type Desktop = Pick<Surface, 'presence' | 'front' | 'pointer' | 'windowAt'>;

/** A key is taken to have gone to the window that is in front when it is noticed, so it must be noticed soon. */
const EVERY_MS = 200;
const MOST_WINDOWS = 32;

/** Follows which windows the person types and clicks in, while any task is open. It never learns which keys they press. */
export class PersonWatch {
  /** Their last key and their last click outside Chaperone's own windows. */
  typed: Touch | undefined;
  clicked: Touch | undefined;
  switchedAt = -Infinity;
  /** When they last answered a prompt, pressed Resume or started a task, and so handed the computer over. */
  handedOverAt = -Infinity;
  readonly #desktop: Desktop;
  readonly #clock: Clock;
  readonly #ownPid: () => number;
  readonly #oneAtATime = new Mutex();
  readonly #counts = { key: 0, click: 0, switch: 0 };
  /** The last touch of each window, oldest first. */
  readonly #touches = new Map<string, Touch>();
  #cancel: (() => void) | undefined;

  constructor(authority: Authority, desktop: Desktop, ownPid: () => number) {
    this.#desktop = desktop;
    this.#clock = authority.clock;
    this.#ownPid = ownPid;
    let wasPaused = false;
    authority.subscribe((event) => {
      const isStarted = event.type === 'task-started' && event.task.client.kind === 'app' && !event.task.unattended;
      const isAnswered = event.type === 'answered' && event.answer !== 'unanswered';
      if (
        isAnswered ||
        (isStarted && !event.task.parent) ||
        (event.type === 'status' && wasPaused && !event.status.paused)
      )
        this.#handOver();
      if (event.type !== 'status') return;
      wasPaused = event.status.paused;
      this.#poll(event.status.tasks.length > 0);
    });
  }

  touchesSince(time: number): Touch[] {
    return [...this.#touches.values()].filter(({ at }) => at > time);
  }

  /** When they last typed or clicked in a window that passes the test. */
  lastTouchOf(test: (window: Window) => boolean): number {
    return Math.max(...[...this.#touches.values()].filter(({ window }) => test(window)).map(({ at }) => at));
  }

  /** Takes in what they have pressed since the last time. `keysWentTo` stands for the front window. */
  note(keysWentTo?: Window): Promise<void> {
    const desktop = this.#desktop;
    return this.#oneAtATime.runExclusive(async () => {
      const fresh = await this.#freshPresses();
      this.switchedAt = fresh.switch ?? this.switchedAt;
      if (fresh.key) this.typed = this.#touch(keysWentTo ?? (await desktop.front()), fresh.key) ?? this.typed;
      if (fresh.click && fresh.click > this.handedOverAt)
        this.clicked = this.#touch(await desktop.windowAt(await desktop.pointer()), fresh.click) ?? this.clicked;
    });
  }

  /** The prompt may have gone before its click is noticed, and that click did not go to the window under it. */
  #handOver(): void {
    this.handedOverAt = Infinity;
    void this.note()
      .catch(() => {})
      .then(() => (this.handedOverAt = this.#clock.now()));
  }

  /** When each kind was last pressed, if that is news. */
  async #freshPresses(): Promise<Partial<Record<keyof Presses, number>>> {
    const presses = await this.#desktop.presence?.presses?.();
    const fresh: Partial<Record<keyof Presses, number>> = {};
    for (const kind of presses ? (['key', 'click', 'switch'] as const) : []) {
      const { count, agoMs } = presses![kind];
      if (count !== this.#counts[kind]) fresh[kind] = this.#clock.now() - agoMs;
      this.#counts[kind] = count;
    }
    return fresh;
  }

  #touch(window: Window | undefined, at: number): Touch | undefined {
    if (!window || window.pid === this.#ownPid()) return undefined;
    const touches = this.#touches;
    const touch = { window, at: Math.max(at, touches.get(window.id)?.at ?? at) };
    touches.delete(window.id);
    touches.set(window.id, touch);
    if (touches.size > MOST_WINDOWS) touches.delete(touches.keys().next().value!);
    return { window, at };
  }

  #poll(isWanted: boolean): void {
    if (!this.#desktop.presence?.presses || isWanted === (this.#cancel !== undefined)) return;
    const tick = (): void => {
      // A call that needs the answer asks for itself, and is told of a failure.
      if (!this.#oneAtATime.isLocked()) this.note().catch(() => {});
      this.#cancel = this.#clock.after(EVERY_MS, tick);
    };
    this.#cancel?.();
    this.#cancel = undefined;
    if (isWanted) tick();
  }
}
