import { app } from 'electron';
import type { Section, TryItOutcome } from '../../src-shared/ipc.ts';
import { Page } from './page.ts';
import type { Repaint } from './repaint.ts';
import type { State } from './state.ts';

/** The one ordinary window. It takes the keyboard, so it opens only when the person has asked for it. */
export class MainWindow {
  readonly page: Page;
  readonly #state: State;
  readonly #repaint: Repaint;
  readonly #putBackDone: () => Promise<void>;
  #wanted = false;

  constructor(root: string, state: State, repaint: Repaint, putBackDone: () => Promise<void>) {
    this.#putBackDone = putBackDone;
    this.#state = state;
    this.#repaint = repaint;
    this.page = new Page('main', root, {
      width: 1040,
      height: 700,
      minWidth: 880,
      minHeight: 560,
      ...(state.getState().mac && { titleBarStyle: 'hiddenInset' }),
    });
    this.page.on('ready', () => this.#reveal());
  }

  show(section: Section): void {
    this.#state.setState({ section });
    this.#wanted = true;
    this.page.open();
    this.#reveal();
  }

  /** Shows it after a task. The window that the task gives back to the person would otherwise come up over it. */
  async comeBack(section: Section): Promise<void> {
    await this.#putBackDone();
    this.show(section);
  }

  /** Keeps out of the practice window's way while `run` runs, and comes back with the outcome. */
  async tryIt(run: () => Promise<TryItOutcome>): Promise<void> {
    if (this.#state.getState().tryIt === 'running') return;
    this.#state.setState({ tryIt: 'running' });
    this.hide();
    const outcome = await run().catch((error: unknown): TryItOutcome => {
      console.error('The practice task failed.', error);
      return { done: false, reason: 'failed' };
    });
    this.#state.setState({ tryIt: outcome });
    await this.comeBack('home');
  }

  /** Keeps out of the way in the same manner for the self-check. */
  async selfCheck(run: () => Promise<void>): Promise<void> {
    this.hide();
    await run();
    await this.comeBack('setup');
  }

  hide(): void {
    this.#wanted = false;
    this.page.window?.hide();
    this.#repaint.expect();
  }

  #reveal(): void {
    const { window } = this.page;
    if (!window || !this.#wanted) return;
    if (window.isMinimized()) window.restore();
    window.show();
    // A window manager may keep it behind a window that has had input since, even if that input was a task's.
    window.moveTop();
    // An app without a Dock icon is not brought forward by showing its window.
    if (this.#state.getState().mac) app.focus({ steal: true });
  }
}
