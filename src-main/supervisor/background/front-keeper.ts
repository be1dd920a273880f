import type { Background, Surface, Window } from '../../surfaces/surface.ts';
import { covers } from '../access/app-names.ts';
import type { PersonWatch } from '../access/person-watch.ts';
import { sleep, waitFor, type Clock } from '../clock.ts';
import type { TaskWindow } from './task-window.ts';

/** A key that the person presses before a theft is noticed goes astray, so the front window is asked often after input. */
const EVERY_MS = { afterInput: 2, atRest: 50 };
const INPUT_MS = 5_000;
/** Where an answer takes long, as on a Mac, the gap is this many times as long. */
const REST_PER_WORK = 3;
/** A window that comes forward this soon after a click elsewhere, or after Alt or Command, is the person's choice. */
const CHOICE_MS = 600;
/** A dialog may still come this long after the call. */
const AFTER_MS = 1_500;

/** Gives the keyboard straight back whenever the app of a call in the background takes it by itself. */
export class FrontKeeper {
  /** How often it has had to. */
  thefts = 0;
  readonly #desktop: Surface;
  readonly #background: Background;
  readonly #person: PersonWatch;
  readonly #task: TaskWindow;
  readonly #clock: Clock;
  readonly #isPaused: () => boolean;
  readonly #ending = new AbortController();
  #theirs: Window | undefined;
  #knownIds: string[] = [];
  #checking: Promise<void> | undefined;
  #isRunning = false;
  #expectedUntil = -Infinity;
  #wake: (() => void) | undefined;

  constructor(
    desktop: Surface,
    background: Background,
    person: PersonWatch,
    task: TaskWindow,
    clock: Clock,
    isPaused: () => boolean,
  ) {
    this.#desktop = desktop;
    this.#background = background;
    this.#person = person;
    this.#task = task;
    this.#clock = clock;
    this.#isPaused = isPaused;
  }

  /** The window that has the person's keyboard. */
  get theirs(): Window | undefined {
    return this.#theirs;
  }

  async start(): Promise<void> {
    if (this.#isRunning) return this.check();
    this.#isRunning = true;
    this.#theirs = await this.#desktop.front();
    this.#knownIds = (await this.#desktop.windows()).map(({ id }) => id);
    // The call's own checks meet the same failure, and tell of it.
    this.#watch().catch(() => {});
  }

  /** Call before input, to which the app may answer with a window within this time. */
  expectTheft(ms = INPUT_MS): void {
    const now = this.#clock.now();
    if (now >= this.#expectedUntil) this.#wake?.();
    this.#expectedUntil = Math.max(this.#expectedUntil, now + ms);
  }

  /** `hasSent`: the call's input may yet bring something up. */
  async end(hasSent: boolean): Promise<void> {
    if (hasSent) await sleep(this.#clock, AFTER_MS, this.#ending.signal).catch(() => {});
    this.#ending.abort();
  }

  check(): Promise<void> {
    return (this.#checking ??= this.#check().finally(() => (this.#checking = undefined)));
  }

  async #watch(): Promise<void> {
    const clock = this.#clock;
    for (let tookMs = 0; ;) {
      const gap = Math.max(
        EVERY_MS[clock.now() < this.#expectedUntil ? 'afterInput' : 'atRest'],
        REST_PER_WORK * tookMs,
      );
      await waitFor<void>(this.#ending.signal, (resolve) => clock.after(gap, (this.#wake = () => resolve())));
      const began = clock.now();
      await this.check();
      tookMs = Math.min(clock.now() - began, EVERY_MS.atRest);
    }
  }

  async #check(): Promise<void> {
    const [front, theirs] = [await this.#desktop.front(), this.#theirs];
    // For a moment between two windows, none has the keyboard.
    if (!front || front.id === theirs?.id || this.#ending.signal.aborted) return;
    if (!theirs || !(await this.#isThief(front, theirs))) return void (this.#theirs = front);
    this.thefts++;
    // A menu keeps the keys whichever window has the focus.
    if (front.kind === 'popup') await this.#background.chord(this.#task.root ?? front, ['escape']);
    await this.#background.giveBack(theirs).catch(() => (this.#theirs = front));
  }

  async #isThief(front: Window, theirs: Window): Promise<boolean> {
    const task = this.#task;
    const { app, root } = task;
    // All that comes up is theirs once they are in the task's window, or have paused it and its input has died away.
    if (app === undefined || task.includes(theirs)) return false;
    if (this.#isPaused() && this.#clock.now() >= this.#expectedUntil) return false;
    const isNew = !this.#knownIds.includes(front.id);
    // An app that has just been started has no process that is known yet.
    const isStarted = isNew && (covers(app, front.app) || covers(front.app, app));
    if (!isStarted && !task.includes(front) && !(app === root?.app && front.pid === root.pid)) return false;
    const isSameProcess = theirs.pid === front.pid;
    if (isSameProcess || !isNew) {
      const windows = await this.#desktop.windows();
      // The keyboard has only fallen to the next window, since they have closed or minimised theirs.
      if (!windows.some(({ id }) => id === theirs.id)) return false;
      // What opens from their own window of that app is theirs.
      if (isSameProcess && !task.partsIn(windows).some(({ id }) => id === front.id)) return false;
    }
    const person = this.#person;
    await person.note(theirs);
    const clickedAt = person.clicked && person.clicked.window.id !== theirs.id ? person.clicked.at : -Infinity;
    return Math.max(clickedAt, person.switchedAt) < this.#clock.now() - CHOICE_MS;
  }
}
