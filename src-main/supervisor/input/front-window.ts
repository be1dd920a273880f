import type { Window } from '../../surfaces/surface.ts';
import { Blocked, quote } from '../blocked.ts';
import type { Frame } from '../screen/frames.ts';
import type { Screen } from '../screen/screen.ts';

/** Knows which windows a call's keys may go to: the frame's front window, or one that the call brought forward. */
export class FrontWindow {
  readonly #screen: Screen;
  readonly #frame: Frame;
  #meant: Window[];
  /** The processes that this call has sent input to. A dialog of theirs is an answer to it. */
  readonly #addressed = new Set<number>();

  constructor(screen: Screen, frame: Frame) {
    this.#screen = screen;
    this.#frame = frame;
    const { front, subject } = frame;
    // A picture of one window says nothing about typing into another that happens to be in front.
    const pictured = !subject || front?.id === subject.id || (front?.kind !== 'normal' && front?.pid === subject.pid);
    this.#meant = front && pictured ? [front] : [];
  }

  /** The call has brought this window forward on purpose. */
  bring(window: Window): void {
    if (!this.isMeant(window.id)) this.#meant = [window];
    this.address(window);
  }

  address({ pid, app, kind }: Window): void {
    if (kind !== 'system') this.#screen.scope.locks?.enter(app);
    this.#screen.frames.endBehind(app);
    if (pid !== 0) this.#addressed.add(pid);
  }

  isMeant(id: string): boolean {
    return this.#meant.some((window) => window.id === id);
  }

  /** Whether `window` is a dialog or menu that this call's input has called up. */
  isAnswer(window: Window): boolean {
    const isNew = !this.#frame.windows.some(({ id }) => id === window.id);
    return isNew && (window.kind === 'dialog' || window.kind === 'popup') && this.#addressed.has(window.pid);
  }

  /** The window that a step's keys are about to go to. */
  async forKeys(): Promise<Window> {
    const front = await this.#screen.front();
    if (front && !this.isMeant(front.id) && (this.isAnswer(front) || (await this.#isBackFromDialog(front))))
      this.#meant.push(front);
    if (front && !this.isMeant(front.id) && front.id !== this.#frame.front?.id) throw this.#changed(front);
    if (front) this.#screen.scope.requireAllowed(front);
    if (!front || !this.isMeant(front.id)) {
      throw new Blocked(
        'front-changed',
        'The window in the frame does not have the keyboard. Click or focus it first.',
      );
    }
    return front;
  }

  /** The window in which a text target is looked for: the frame's, or wherever its app has taken the call since. */
  async forReading(isFresh: boolean): Promise<Window> {
    const { subject } = this.#frame;
    const front = await this.#screen.front();
    const window = isFresh && subject && this.#meant.length === 0 ? subject : front;
    const isOurs = window && (window === subject || this.isMeant(window.id) || this.#addressed.has(window.pid));
    if (!isOurs) throw this.#changed(front);
    this.#screen.scope.requireAllowed(window);
    return window;
  }

  /** Within a step the window must stay the same: a dialog that opens in mid-text was not asked for. */
  async requireStill(window = this.#frame.front): Promise<void> {
    const front = await this.#screen.front();
    if (front?.id !== window?.id) throw this.#changed(front);
  }

  /** Whether the call has closed its dialog, and the app's topmost window, which that lay over, has the keyboard again. */
  async #isBackFromDialog(front: Window): Promise<boolean> {
    const own = this.#frame.windows.find(({ pid, kind }) => pid === front.pid && kind === 'normal');
    const dialogs = this.#meant.filter(({ pid, kind }) => pid === front.pid && kind === 'dialog');
    if (own?.id !== front.id || dialogs.length === 0 || !this.#addressed.has(front.pid)) return false;
    const shown = await this.#screen.windows();
    return dialogs.every((dialog) => !shown.some(({ id }) => id === dialog.id));
  }

  #changed(front: Window | undefined): Blocked {
    const { scope } = this.#screen;
    if (!front) return new Blocked('front-changed', 'No window has the keyboard now.');
    const why = scope.exclusionOf(front);
    if (why === 'own') return scope.offLimits('own');
    const { app, title } = scope.nameOf(front);
    return new Blocked('front-changed', `${quote(app)} (${quote(title)}) has taken the keyboard.`, {
      culprit: why === 'private' ? undefined : front.app,
    });
  }
}
