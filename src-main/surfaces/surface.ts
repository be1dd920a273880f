import type { Obstacle } from '../../src-shared/events.ts';
import type { Point, Rect } from '../../src-shared/geometry.ts';
import type { Key, Modifier } from '../../src-shared/protocol/keys.ts';
import type { Button, Direction, Risk, SurfaceKind } from '../../src-shared/protocol/requests.ts';
import type { BlockReason } from '../../src-shared/protocol/results.ts';
import type { Bitmap } from '../vision/bitmap.ts';
import type { Writes } from './writes.ts';

/** What a surface throws where it knows which block the model should get. Its message is whole sentences. */
export class Refused extends Error {
  readonly reason: BlockReason;
  readonly obstacle?: Obstacle;

  constructor(reason: BlockReason, message: string, obstacle?: Obstacle) {
    super(message);
    this.reason = reason;
    this.obstacle = obstacle;
  }
}

/**
 * Something that can be seen and operated, as a set of abilities. Its readers add reading and element actions. A surface
 * only translates: every rule lives in the supervisor, which is its one holder. Positions are global points. Nothing
 * fails silently: what cannot be done throws, with words that say how to mend it. No method keeps the main thread for more
 * than a few milliseconds at a time, because Stop runs there.
 */
export interface Surface extends Capture, WindowList, RawInput, Launcher, ClipboardAccess {
  readonly kind: SurfaceKind;
  /**
   * Present where the surface shares the person's pointer and keyboard. All such surfaces share one lock, wait for
   * prompts and keep off Chaperone's own windows.
   */
  readonly presence?: Presence;
  /** Present where a window can be operated while the person uses another. */
  readonly background?: Background;
  /** Present where what a page sends can be held before it leaves. Nothing is sent until someone subscribes. */
  readonly writes?: Writes;

  /** Tells of each click and key, whoever made it, and how many milliseconds ago. For recording alone. */
  listen?(hear: (input: PersonInput, agoMs: number) => void): Listening;

  /**
   * Gets it running, once the calling task may see it. That can take far longer than any other answer. A surface that
   * loads pages itself holds them to that task's `sites` from here on.
   */
  start?(sites: string[] | undefined): Promise<void>;
}

export interface Capture {
  /** A capture takes far longer than reading, so none is waited for where the page's text can tell. */
  readonly isSlowToCapture?: true;
  /** How to get a tree for a window that only its pixels can tell of. */
  readonly noTreeAdvice?: string;
  /** Asked before every capture and every gesture, so it must be quick. */
  health(): Promise<Health>;
  /**
   * What `area` shows now, at full resolution and without the pointer. Parts that are on no display are black. `spare` is
   * an earlier capture that the caller is done with, whose memory may be used again.
   */
  capture(area: Rect, signal: AbortSignal, spare?: Bitmap): Promise<Bitmap>;
  /** The window's `bounds` as it draws them, whatever covers it. With `part`, only that much of them. */
  captureWindow(window: Window, signal: AbortSignal, part?: Rect): Promise<Bitmap>;
}

export interface WindowList {
  /** The primary display comes first. */
  displays(): Promise<Display[]>;
  /** All that shows on the displays, front to back, with menus, panels and Chaperone's own windows. */
  windows(): Promise<Window[]>;
  /** The window that keys would go to. Asked before every key, so it must be quick. */
  front(): Promise<Window | undefined>;
  /**
   * The window that a press here would go to; one that lets clicks through is passed over. An icon that a process has
   * put in the tray counts as that process's `popup`. Undefined on the bare background.
   */
  windowAt(point: Point): Promise<Window | undefined>;
  /** Whether a menu has taken all input for itself, where the system tells. */
  isGrabbed?(): Promise<boolean>;
  /** Those of all windows, where some may not show: minimised ones, and those on another desktop. */
  allTitles?(): Promise<Pick<Window, 'app' | 'title'>[]>;
}

export interface RawInput {
  /** What `mod` stands for. */
  readonly mod: Modifier;
  /** Its pointer is one finger, which has no other button and no modifier, and scrolls by strokes of this many points. */
  readonly touch?: { notch: number };
  /** Its apps take two presses on one spot within this time for a double click, whatever `count` says. */
  readonly doubleClickMs?: number;
  pointer(): Promise<Point>;
  /** Puts the pointer on a whole-numbered point with one event, which is a drag while we hold a button. */
  move(to: Point): Promise<void>;
  /** Presses or releases at the pointer. `count` says which click of a double or triple click this is. */
  button(button: Button, down: boolean, count: number): Promise<void>;
  /** One notch of the wheel, at the pointer. `down` shows what is further down. */
  scroll(direction: Direction): Promise<void>;
  hasKey(key: Key): boolean;
  /** The caller releases only what it pressed, and once. */
  key(key: Key, down: boolean): Promise<void>;
  /**
   * Enters exactly this text under any layout, Caps Lock state or input method, and leaves those and the clipboard as
   * they were, also when it is cut short. "\n" is Return and "\t" is Tab; there are no other control characters.
   */
  type(text: string, typing: Typing): Promise<void>;
  /** Waits a few seconds at most for the front app to take the input sent so far. Undefined where that cannot be told. */
  drain(signal: AbortSignal): Promise<boolean | undefined>;
}

export interface Launcher {
  /** The only kinds of address that it opens, such as "https:". Absent: any. */
  readonly schemes?: string[];
  /** Asks for the window to be raised and given the keyboard. The caller watches for the effect. */
  focus(window: Window, signal: AbortSignal): Promise<void>;
  /** Starts an installed app, by name and with no arguments. False if there is none of that name. */
  openApp(name: string, signal: AbortSignal): Promise<boolean>;
  /** Hands an absolute URL to the app that the system has for it. */
  openUrl(url: string, signal: AbortSignal): Promise<void>;
  /** Absent on a surface that has no files of the person's. */
  readonly documents?: Documents;
}

/** What reaches one window without the person's pointer, keyboard or front window. */
export interface Background {
  /** Whether keys that are addressed to the window are known to arrive there, and to leave the person's typing alone. */
  takesKeys(window: Window): Promise<boolean>;
  /**
   * Tells a window that it has the keyboard, or no longer has, and moves no real focus. Only then do some toolkits take
   * keys, or say which control would get them.
   */
  attend?(window: Window, hasKeyboard: boolean, signal: AbortSignal): Promise<void>;
  /** Presses the last key with the others held, and releases them. */
  chord(window: Window, keys: Key[]): Promise<void>;
  /** As `RawInput.type`. */
  type(window: Window, text: string, typing: Typing): Promise<void>;
  /** As `RawInput.drain`. */
  drain(window: Window, signal: AbortSignal): Promise<boolean | undefined>;
  /** Starts an app, or hands it a file, and asks that it stay behind. Some come forward all the same. */
  open(app: InstalledApp, file: string | undefined, signal: AbortSignal): Promise<void>;
  /** Gives a window the keyboard by the quickest way. */
  giveBack(window: Window): Promise<void>;
}

export interface Documents {
  /** The installed app of that name, or else the one that the system has for the file. */
  appFor(path: string, name: string | undefined, signal: AbortSignal): Promise<InstalledApp | undefined>;
  open(path: string, app: InstalledApp, signal: AbortSignal): Promise<void>;
}

export interface InstalledApp {
  /** As its windows give it. */
  name: string;
  /** Its bundle, or its desktop entry. */
  path: string;
  /** The command that it runs, where that is known. */
  program?: string;
  /** The system says that it is a terminal, or runs in one. */
  isTerminal?: boolean;
  /** The system says that it edits plain text. */
  editsText?: boolean;
}

/** `primary` is the text that was last selected, which X11 pastes with the middle button. */
export type ClipboardName = 'clipboard' | 'primary';

export interface ClipboardAccess {
  /** What a paste would bring. Content that its owner has marked as a password is not read. */
  readClipboard?(this: void, name: ClipboardName): Promise<{ text: string } | 'password' | undefined>;
  /** Absent where text cannot be pasted. */
  readonly clipboard?: LentClipboard;
}

/** The clipboard that `mod` and V paste from, for the time of a paste. */
export interface LentClipboard {
  /** Keeps what is there in all its formats, and puts the text in its place, marked so that no manager stores it. */
  offer(text: string): Promise<void>;
  /** Waits for the window's app to ask for the text. Absent where the system does not tell. */
  wasRead?(window: Window, ms: number): Promise<boolean>;
  /** Runs `select`, and waits for the text that it has selected. Absent where only a copy would give that. */
  textSelectedBy?(select: () => Promise<void>, ms: number): Promise<string | undefined>;
  /** Puts back what was kept, unless something else has been copied since. */
  giveBack(): Promise<void>;
}

export interface Health {
  locked: boolean;
  /** Why nothing can be captured, and how to mend it. */
  cannotSee?: string;
  /** Why no input can be sent, and how to mend it. */
  cannotOperate?: string;
  /** The same for the person, where it is one of the known causes. */
  obstacle?: Obstacle;
  /** Whatever else is known to be wrong. */
  limits: string[];
  /** What the model should know of how this surface works just now. */
  notes?: string[];
}

export interface Display {
  id: string;
  bounds: Rect;
}

export interface Window {
  id: string;
  /** The name that a person knows the app by. */
  app: string;
  title: string;
  /** The owning process, or 0 where that cannot be told. */
  pid: number;
  /** With the title bar and borders. */
  bounds: Rect;
  /** What the app draws itself, where the system tells: without the window manager's frame, with its own shadow. */
  client?: Rect;
  /**
   * `dialog`: belongs to another window. `popup`: a menu, tooltip or floating panel. `system`: a dock, menu bar or
   * desktop. `overlay`: lets clicks through.
   */
  kind: 'normal' | 'dialog' | 'popup' | 'system' | 'overlay';
  /** The id of the window that a dialog belongs to, where the system tells. */
  owner?: string;
  /** The web address that it shows, where the surface knows. */
  url?: string;
  riskyArea?: RiskyArea;
  /** The surface knows it for a file chooser. After an `upload` one, it asks again with an Upload button. */
  picksFile?: 'dialog' | 'upload';
  /** It may show what is another app's: a panel the titles of its windows, and a notification its messages. */
  speaksForOthers?: 'panel' | 'notification';
}

/** What a press in one part of a window does, where the surface knows that without reading. It is always confirmed. */
export interface RiskyArea {
  box: Rect;
  risk: Risk;
  /** For the prompt, such as the path of a file. */
  text: string;
}

/** A key that prints is only ever a `character`, unless it is part of a shortcut. */
export type PersonInput =
  | { kind: 'button'; button: Button; down: boolean; at: Point; modifiers: Modifier[] }
  | { kind: 'wheel'; direction: Direction; at: Point }
  | { kind: 'key'; key: Key; modifiers: Modifier[] }
  | { kind: 'character' };

export interface Listening {
  /** Tells of all input up to this instant. What was learnt of the screen until now is then from before any later input. */
  catchUp(): void;
  /** What came in just before is still told. */
  stop(): void;
}

export interface Presence {
  /**
   * Takes in every input event up to this instant. Asked before every key and press, so it must be quick.
   * Undefined if our input cannot be told from anyone else's.
   */
  read(): Promise<PresenceReading | undefined>;
  /** Asked several times a second while a task runs. It never tells which key it was. */
  presses?(): Promise<Presses>;
}

/**
 * How often others have pressed a key, a button, or a modifier with which windows are switched, and how many milliseconds
 * ago they last did.
 */
export type Presses = Record<'key' | 'click' | 'switch', { count: number; agoMs: number }>;

/** About input that Chaperone did not send, whether from a device or from another program. */
export interface PresenceReading {
  /** Rises with every such event, and whenever the pointer is found somewhere that nothing known has put it. */
  count: number;
  /** Milliseconds since `count` rose, or Infinity if it never has. */
  quietMs: number;
  /** Someone else is holding a key or a button down. */
  holding: boolean;
}

export interface Typing {
  signal: AbortSignal;
  /** Await this directly before each character or paste goes out. It throws when typing must stop. */
  check(): Promise<void>;
  /** Call this when more of the text has gone out, with the number of code points. */
  sent(chars: number): void;
}
