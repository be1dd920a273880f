import type { PersonWatch } from '../access/person-watch.ts';
import { Blocked } from '../blocked.ts';
import type { WindowWatch } from '../input/presence-guard.ts';
import { WORKING_MS } from '../input/turns.ts';
import type { Progress } from '../progress.ts';
import type { Attention } from './attention.ts';
import type { FrontKeeper } from './front-keeper.ts';
import type { TaskWindow } from './task-window.ts';

const EVERY_MS = 20;

/** Makes a call in the background give way when the person goes into its window, and at no other time. */
export class Yielding implements WindowWatch {
  foreignInput: number | undefined;
  readonly #person: PersonWatch;
  readonly #keeper: FrontKeeper;
  readonly #task: TaskWindow;
  readonly #attention: Attention;
  readonly #progress: Progress;
  readonly #isPaused: () => boolean;
  #handedOverAt = -Infinity;
  /** The window that `foreignInput` is about. A step may take the call to another. */
  #watched: string | undefined;

  constructor(
    person: PersonWatch,
    keeper: FrontKeeper,
    task: TaskWindow,
    attention: Attention,
    progress: Progress,
    isPaused: () => boolean,
  ) {
    this.#person = person;
    this.#keeper = keeper;
    this.#task = task;
    this.#attention = attention;
    this.#progress = progress;
    this.#isPaused = isPaused;
  }

  /** Someone who is in the window is waited for while they are still, as in a pause for thought. */
  async awaitAbsence(): Promise<void> {
    const [person, progress] = [this.#person, this.#progress];
    if (this.#task.app === undefined) return;
    await progress.bounded(() => this.#keeper.start());
    const cameAt = await this.#lastThere();
    const hasHandedOver = person.handedOverAt > this.#handedOverAt;
    if (cameAt > this.#knownInput && !hasHandedOver) throw inWindow();
    const isAbsent = async (): Promise<boolean> => {
      const at = await this.#lastThere();
      if (this.#isPaused() || at <= person.handedOverAt) return true;
      if (at > cameAt) throw inWindow();
      return !this.#isThere || progress.now() >= at + WORKING_MS;
    };
    if (cameAt > progress.now() - WORKING_MS) await progress.poll(WORKING_MS, isAbsent, EVERY_MS);
    this.foreignInput = await this.#lastThere();
    this.#watched = this.#subject;
    this.#handedOverAt = person.handedOverAt;
    this.#attention.isAllowed = true;
  }

  async check(): Promise<void> {
    if (this.foreignInput === undefined) return;
    const at = await this.#lastThere();
    // What they do during a pause is looked into when they resume.
    if (at > Math.max(this.#knownInput, this.#person.handedOverAt) && !this.#isPaused()) throw inWindow();
  }

  /** When they last typed or clicked in the window, or switched to it. */
  #lastThere(): Promise<number> {
    const person = this.#person;
    return this.#progress.bounded(async () => {
      await this.#keeper.check();
      await person.note(this.#keeper.theirs);
      const touchedAt = person.lastTouchOf((window) => this.#task.includes(window));
      return Math.max(touchedAt, this.#isThere ? person.switchedAt : -Infinity);
    });
  }

  get #isThere(): boolean {
    const { theirs } = this.#keeper;
    return theirs !== undefined && this.#task.includes(theirs);
  }

  get #subject(): string {
    return `${this.#task.app} ${this.#task.root?.id}`;
  }

  /** Their input up to this time is no news. In a window that the call has only just come to, none is. */
  get #knownInput(): number {
    return this.#watched === this.#subject ? this.foreignInput! : Infinity;
  }
}

const inWindow = (): Blocked => new Blocked('user-active', 'The user has gone into that window.');
