import { distance, type Point } from '../../../src-shared/geometry.ts';
import type { Surface, Window } from '../../surfaces/surface.ts';
import type { Authority } from '../access/authority.ts';
import type { PersonWatch } from '../access/person-watch.ts';
import { holderOf, personsTurn } from '../access/rules/state.ts';
import { isOrdinary } from '../access/scope.ts';
import type { Task } from '../access/tasks.ts';
import { sleep, within } from '../clock.ts';
import type { Frames } from '../screen/frames.ts';
import type { PointerMemory } from './pointer-driver.ts';

const PUT_BACK_MS = 1_000;
const EVERY_MS = 10;

/** How the person left their screen to a family of tasks. */
interface Left {
  window: Window | undefined;
  pointer: Point;
  at: number;
  /** Where the task has put the pointer since. */
  moved: PointerMemory;
  turn: Task['turn'];
  frames: Frames;
  hasSent?: true;
}

/** Gives the person their window and pointer back when a task ends, unless they have taken either themselves. */
export class PutBack {
  /** A new call waits for this, so that its frame shows the screen as it will stay. */
  done: Promise<void> = Promise.resolve();
  readonly #authority: Authority;
  readonly #desktop: Surface;
  readonly #person: PersonWatch;
  readonly #left = new Map<string, Left>();

  constructor(authority: Authority, desktop: Surface, person: PersonWatch) {
    this.#authority = authority;
    this.#desktop = desktop;
    this.#person = person;
    authority.subscribe((event) => {
      if (event.type !== 'task-ended') return;
      const left = this.#left.get(event.taskId);
      this.#left.delete(event.taskId);
      // Nothing at all goes out after Stop.
      if (!left?.hasSent || event.why !== 'ended') return;
      const { signal } = new AbortController();
      const putBack = (late: AbortSignal): Promise<void> => left.turn.runExclusive(() => this.#putBack(left, late));
      // A failure costs the person one click, and there is no task left to tell.
      this.done = within(authority.clock, PUT_BACK_MS, signal, putBack).catch(() => {});
    });
  }

  /** Call when the person's hands have come to rest, before the task's input. */
  async noteRest({ root, turn }: Task, moved: PointerMemory, frames: Frames): Promise<void> {
    const old = this.#left.get(root);
    const [front, pointer] = await Promise.all([this.#desktop.front(), this.#desktop.pointer()]);
    if (!this.#authority.state.families[root]) return;
    this.#left.set(root, {
      window: old?.hasSent && this.#person.touchesSince(old.at).length === 0 ? old.window : front,
      pointer: old?.moved.at && distance(old.moved.at, pointer) < 1 ? old.pointer : pointer,
      at: this.#authority.clock.now(),
      hasSent: old?.hasSent,
      moved,
      turn,
      frames,
    });
  }

  noteInput({ root }: Task): void {
    const left = this.#left.get(root);
    if (left) left.hasSent = true;
  }

  async #putBack({ window, pointer, at, moved, frames }: Left, signal: AbortSignal): Promise<void> {
    const [desktop, person, { clock }] = [this.#desktop, this.#person, this.#authority];
    await person.note();
    const [health, reading, front, windows, now] = await Promise.all([
      desktop.health(),
      desktop.presence?.read(),
      desktop.front(),
      desktop.windows(),
      desktop.pointer(),
    ]);
    const { state } = this.#authority;
    signal.throwIfAborted();
    if (health.locked || !reading || reading.holding || personsTurn(state) || holderOf(state.locks, 'shared')) return;

    if (moved.at && distance(moved.at, now) < 1) await desktop.move(pointer);
    const hasMovedOn = person.touchesSince(at).length > 0 || person.switchedAt > Math.max(at, person.handedOverAt);
    const theirs = windows.find((each) => each.id === window?.id && isOrdinary(each));
    if (!theirs || theirs.id === front?.id || hasMovedOn) return;
    frames.endAll();
    await desktop.focus(theirs, signal);
    // A window with a dialog open hands the keyboard to that dialog.
    while ((await desktop.front())?.pid !== theirs.pid) await sleep(clock, EVERY_MS, signal);
  }
}
