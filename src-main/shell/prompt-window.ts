import { app, Notification, screen } from 'electron';
import type { i18n } from 'i18next';
import { EventEmitter } from 'node:events';
import { ARM_MS, type Status, type Subject } from '../../src-shared/events.ts';
import type { Rect } from '../../src-shared/geometry.ts';
import { chordLabel } from '../../src-shared/shortcut.ts';
import { FLOATING, Page } from './page.ts';
import { placePrompt, PROMPT_WIDTH } from './placement.ts';
import type { Repaint } from './repaint.ts';
import { isScreenReaderOn } from './screen-reader.ts';
import type { State } from './state.ts';

/**
 * Shows the open prompt. The page draws it while hidden and reports its height; only then is the window shown, and
 * only then do the buttons begin to arm. It says `placed` just before it takes up room on the screen.
 */
export class PromptWindow extends EventEmitter<{ placed: [] }> {
  readonly page: Page;
  readonly #state: State;
  readonly #repaint: Repaint;
  readonly #messages: i18n;
  readonly #returnKeyboard: () => Promise<void>;
  /** The prompt that the person has asked to answer by keyboard. */
  #takesKeys?: string;
  #announcement?: Notification;
  #shown?: { id: string; since: number; bounds: Rect; subject?: Subject };

  constructor(root: string, state: State, repaint: Repaint, messages: i18n, returnKeyboard: () => Promise<void>) {
    super();
    this.#messages = messages;
    this.#returnKeyboard = returnKeyboard;
    this.#state = state;
    this.#repaint = repaint;
    this.page = new Page('prompt', root, { ...FLOATING, width: PROMPT_WIDTH, height: 400 });
    // Losing the window is no answer: the prompt stays open, and arms afresh in the next window.
    this.page.on('lost', () => this.#lose());
    this.page.on('dismissed', () => {
      this.#lose();
      setImmediate(() => this.follow(state.getState().status));
    });
  }

  get bounds(): Rect | undefined {
    return this.#shown?.bounds;
  }

  /** What the person must be able to see in order to answer. */
  get askedAbout(): Rect[] {
    const { target, content = [] } = this.#shown?.subject ?? {};
    return target ? [target, ...content] : content;
  }

  follow({ prompt, tasks }: Status): void {
    if (this.#takesKeys && prompt?.id !== this.#takesKeys) {
      // The next prompt comes in a window that cannot take keys, so that none meant for this one can answer it.
      void this.returnKeyboard();
      this.#lose();
      this.page.close();
    }
    if (prompt?.id !== this.#shown?.id) this.#hide();
    // The window waits hidden while any task lives, so that only a task's first prompt pays for starting it.
    if (prompt || tasks.length > 0) this.page.open();
    else this.page.close();
  }

  drawn(id: string, height: number, question: string): void {
    const { window } = this.page;
    const { prompt } = this.#state.getState().status;
    if (!window || id !== prompt?.id) return;
    const isNew = !this.#shown;
    const display = this.#shown
      ? screen.getDisplayMatching(this.#shown.bounds)
      : screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
    const subject = prompt.kind === 'confirm' ? prompt.subject : undefined;
    const bounds = placePrompt(display.workArea, height, subject);
    this.#shown = { id, since: this.#shown?.since ?? performance.now(), bounds, subject };
    this.emit('placed');
    window.setBounds(bounds);
    if (!this.#takesKeys) window.showInactive();
    else if (isNew) this.#focus();
    if (isNew && !this.#takesKeys) void this.#announce(id, question);
    this.#state.setState({ shownPrompt: id });
  }

  /** For the person's shortcut alone. On X11 a window cannot become focusable later, so a new one takes its place. */
  takeKeyboard(): void {
    if (!this.#shown) return;
    if (this.#takesKeys) return this.#focus();
    this.#takesKeys = this.#shown.id;
    this.#hide();
    this.page.close();
    this.#state.setState({ promptTakesKeys: true });
    this.page.open({ focusable: true });
  }

  /** Resolves once the person's window has the keyboard again, if the prompt had taken it. */
  async returnKeyboard(): Promise<void> {
    if (this.#takesKeys && this.page.window?.isFocused()) await this.#returnKeyboard();
  }

  /** True once the person has had this prompt before their eyes for long enough to mean an answer. */
  isArmed(id: string): boolean {
    return this.#shown?.id === id && performance.now() - this.#shown.since >= ARM_MS;
  }

  /** A screen reader passes over a window that lacks the keyboard, alerts included, but it does read a notification. */
  async #announce(id: string, question: string): Promise<void> {
    if (!(await isScreenReaderOn()) || this.#shown?.id !== id) return;
    const { language, promptShortcut, mac } = this.#state.getState();
    const t = this.#messages.getFixedT(language);
    const body = promptShortcut && t('prompts.announce', { shortcut: chordLabel(promptShortcut, mac) });
    this.#announcement = new Notification({ title: question, body });
    this.#announcement.show();
  }

  #focus(): void {
    this.page.window?.show();
    this.page.window?.focus();
    // An app without a Dock icon is not brought forward by showing its window.
    if (process.platform === 'darwin') app.focus({ steal: true });
  }

  #lose(): void {
    this.#takesKeys = undefined;
    this.#hide();
    this.#state.setState({ promptTakesKeys: false });
  }

  #hide(): void {
    if (!this.#shown) return;
    this.#shown = undefined;
    this.#announcement?.close();
    this.#announcement = undefined;
    this.page.window?.hide();
    this.#repaint.expect();
    this.#state.setState({ shownPrompt: undefined });
  }
}
