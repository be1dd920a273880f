import type { Background, Window } from '../../surfaces/surface.ts';

/** Lets one window at a time believe that it has the keyboard, for as long as a call needs that. */
export class Attention {
  /** It is a kind of input, so it waits for Operate. */
  isAllowed = false;
  readonly #background: Background;
  readonly #signal: AbortSignal;
  #window: Window | undefined;

  constructor(background: Background, signal: AbortSignal) {
    this.#background = background;
    this.#signal = signal;
  }

  /** True if the window has only now been told. */
  async give(window: Window): Promise<boolean> {
    if (!this.isAllowed || !this.#background.attend || this.#window?.id === window.id) return false;
    await this.withdraw();
    this.#window = window;
    await this.#background.attend(window, true, this.#signal);
    return true;
  }

  /** The window is told the truth after Stop too, though its answer is then not waited for. */
  async withdraw(): Promise<void> {
    const window = this.#window;
    this.#window = undefined;
    if (!window) return;
    await this.#background.attend?.(window, false, this.#signal).catch((error: unknown) => {
      if (!this.#signal.aborted) throw error;
    });
  }
}
