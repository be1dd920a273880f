import type { InstalledApp, Launcher, RawInput, Window } from '../../surfaces/surface.ts';
import type { Screen } from '../screen/screen.ts';
import type { FrontWindow } from './front-window.ts';
import type { InputGuard } from './guard.ts';

const RAISE_MS = 6_000;
/** Later than this after an answer, the front window is the person's choice and no side effect. */
const RECENT_MS = 15_000;

/** Raises windows and opens apps, which changes the screen without the pointer or the keyboard. */
export class WindowDriver {
  readonly #launcher: Launcher & Pick<RawInput, 'drain'>;
  readonly #guard: InputGuard;
  readonly #front: FrontWindow;
  readonly #screen: Screen;

  constructor(launcher: Launcher & Pick<RawInput, 'drain'>, guard: InputGuard, front: FrontWindow, screen: Screen) {
    this.#launcher = launcher;
    this.#guard = guard;
    this.#front = front;
    this.#screen = screen;
  }

  raise(window: Window, kind: 'act' | 'repair' = 'act'): Promise<void> {
    this.#screen.scope.requireAllowed(window);
    return this.#send((signal) => this.#launcher.focus(window, signal), kind);
  }

  /** A window with a dialog open hands the keyboard to that dialog, which counts too. */
  async awaitRaised(window: Window): Promise<boolean> {
    const isRaised = (front: Window): boolean =>
      front.id === window.id || (front.kind === 'dialog' && front.pid === window.pid);
    return (await this.awaitFront(isRaised, RAISE_MS)) !== undefined;
  }

  /** False if no such app is installed. */
  openApp(name: string): Promise<boolean> {
    return this.#send((signal) => this.#launcher.openApp(name, signal));
  }

  openUrl(url: URL): Promise<void> {
    return this.#send((signal) => this.#launcher.openUrl(url.href, signal));
  }

  openFile(path: string, app: InstalledApp): Promise<void> {
    return this.#send((signal) => this.#launcher.documents!.open(path, app, signal));
  }

  /** Waits for a dialog to close, or to bring up another. Undefined if it stays in front. */
  awaitAnswered(dialog: Window, ms: number): Promise<'closed' | 'covered' | undefined> {
    const screen = this.#screen;
    return screen.progress.poll(ms, async () => {
      await this.#guard.checkPerson();
      if (!(await screen.windows()).some(({ id }) => id === dialog.id)) return 'closed';
      const front = await screen.front();
      return front?.kind === 'dialog' && front.id !== dialog.id && 'covered';
    });
  }

  /** Waits for a front window that passes the test, and lets the call's keys go to it. */
  async awaitFront(test: (front: Window) => boolean, ms: number): Promise<Window | undefined> {
    const front = await this.#screen.progress.poll(ms, async () => {
      await this.#guard.checkPerson();
      const now = await this.#screen.front();
      return now && !this.#screen.scope.exclusionOf(now) && test(now) && now;
    });
    if (front) this.#front.bring(front);
    return front;
  }

  /** Puts back the window that had the keyboard before the person answered, if the call was meant for it. */
  async restoreFront(): Promise<void> {
    const screen = this.#screen;
    const id = await this.#guard.presence.frontBeforeInterruption(screen.progress.now() - RECENT_MS);
    if (id === undefined || !this.#front.isMeant(id) || (await screen.front())?.id === id) return;
    const window = (await screen.windows()).find((other) => other.id === id);
    if (!window || screen.scope.exclusionOf(window)) return;
    await this.#guard.gesture(() => this.raise(window, 'repair'));
    await this.awaitRaised(window);
    await screen.progress.bounded((signal) => this.#launcher.drain(signal));
  }

  #send<T>(request: (signal: AbortSignal) => Promise<T>, kind: 'act' | 'repair' = 'act'): Promise<T> {
    return this.#guard.send(kind, () => this.#screen.progress.bounded(request));
  }
}
