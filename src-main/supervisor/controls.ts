import type { Chosen, Status, SupervisorEvent } from '../../src-shared/events.ts';
import type { Rect } from '../../src-shared/geometry.ts';
import type { LiveFrame } from '../../src-shared/live-frame.ts';

/** What the person can do to the supervisor. Only the shell is handed this; no client can reach it. */
export interface Controls {
  status(): Status;
  /** Returns a function that unsubscribes. */
  subscribe(listener: (event: SupervisorEvent) => void): () => void;
  /** Gives live frames of a task's window to this listener alone, until the function that it returns is called. */
  watch(taskId: string, listener: (frame: LiveFrame) => void): () => void;
  /** `yes` is Allow, Confirm or Continue. An answer to any prompt but the open one is ignored. */
  answer(promptId: string, yes: boolean, chosen?: Chosen): void;
  /** Holds every task before its next gesture, or lets them go on. */
  pause(paused: boolean): void;
  /** Leaves the person's words for a task's model, which gets them before its next step. */
  leaveNote(taskId: string, note: string): void;
  /** Ends the recording, whose result then goes to whoever asked for it. */
  stopRecording(): void;
  /** Ends every task and releases whatever is held. */
  stop(): void;
  /** Gives the keyboard back to the person's window, if a click on one of our panels has taken it. */
  returnKeyboard(): Promise<void>;
  /** Resolves once the task that ended last has given the person their window and pointer back. */
  putBackDone(): Promise<void>;
}

/** What the supervisor must know of Chaperone's own interface to keep tasks out of it. */
export interface OwnInterface {
  /** The process that owns our windows. */
  readonly pid: number;
  /** Our global shortcuts, as chords such as "ctrl+alt+escape". */
  shortcuts(): string[];
  /** Our tray icon, where the system says where it is. */
  trayIcon(): Rect | undefined;
  /** True while our tray menu is open, when any key or click could pick from it. */
  menuOpen(): boolean;
  /**
   * Moves each window that merely shows status off these areas, and resolves once the screen shows what was under it.
   * True if one moved.
   */
  stepAside(areas: Rect[]): Promise<boolean>;
  /** Whether the sign that tells of a recording is on the screen. */
  showsRecording(): boolean;
  /** Resolves once no prompt is on the screen but the one that `Status` names. */
  inStep(): Promise<void>;
}
