import type { Point, Rect } from '../../../src-shared/geometry.ts';
import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Button, Direction, Risk } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { InstalledApp, Window } from '../../surfaces/surface.ts';
import type { Aim } from '../input/point-guard.ts';
import type { Layout } from '../screen/view.ts';

/** OCR knows no roles: it gives `text` for a line, and a nameless `image` for an icon. */
export interface SeenElement extends Element {
  ocr?: true;
  /** It only stands on the same row as the point. It can raise a risk, and is not reported as what was hit. */
  isGuess?: true;
  /** Pixels show it on a small ground of its own, as a button's words stand. */
  isFramed?: true;
}

/** A file that a step names. */
export interface NamedFile {
  /** As the task gave it. */
  named: string;
  /** With every link followed. */
  path: string;
  /** `open`: an app is started on it. The others are what a dialog does with it. */
  use: 'open' | 'read' | 'write';
  /** A `program` is one by its content. Of an `unplaced` one, at most the name is known. */
  kind: 'new' | 'folder' | 'file' | 'program' | 'unplaced';
  app?: InstalledApp;
}

/** What the first stage has found for a step. */
export interface Targets {
  /** The checkbox whose state a `fill` reads back. */
  checkbox?: Element;
  at?: Aim;
  to?: Aim;
  /** The window that keys go to, or that is to be raised. */
  window?: Window;
  /** What has the focus there, where that can be read. */
  field?: Element;
  /** The windows as they were, for a step that is to bring up another. */
  before?: Layout;
  file?: NamedFile;
  /** It takes a dialog to the file that a later part of its step is judged on. */
  onlyGoesTo?: true;
  /** It selects text that nothing is known of, which must not stay behind as the system's selection. */
  selectsUnseen?: true;
  /** The labels of the list's other options. */
  otherOptions?: string[];
  /** The app that is to be started in the background. */
  app?: InstalledApp;
  /** In the background: the item of a closed menu that `at` stands for, and the control that will be operated. */
  item?: Element;
  control?: Element;
  /** The option of a list that is to be chosen. */
  option?: Element;
  /** What Select All has lit up, where no reader says what has the focus. */
  selected?: Rect | 'nothing';
}

export type Operation =
  | { kind: 'press'; button: Button; count?: number; staysDown?: true }
  /** It turns out to be a press or a drop. `from` is absent where an earlier step has pressed the button. */
  | { kind: 'release'; button: Button; from?: Aim }
  /** A button is let go away from where it was pressed. */
  | { kind: 'drop'; carried?: SeenElement }
  /** It matters only on a touch screen, where a scroll is a swipe. */
  | { kind: 'scroll'; direction: Direction; notches: number }
  /** The modifiers that are down, and the key. */
  | { kind: 'chord'; modifiers: Modifier[]; key: Key }
  | { kind: 'type'; text: string }
  /** What has the focus comes to hold this text, which presses no key. */
  | { kind: 'fill'; text: string; selected?: Targets['selected'] }
  /** The target is pressed without the pointer. */
  | { kind: 'pick' }
  | { kind: 'open'; app?: string; url?: string };

/** A finger's way sideways over a touch screen. */
export interface Swipe {
  from: Point;
  /** In points, to the right. */
  across: number;
}

/** What a task has done in one window. Where no reader tells where the focus is, this suggests it, and can raise a risk. */
export interface RecentInput {
  windowId?: string;
  clicked?: { point: Point; text: string; box?: Rect };
  /** The end of what has been typed since the focus last moved. */
  typing?: string;
  /** Where keys have taken the focus since the click: to a search, to some other control, or to a menu. */
  focus?: 'search' | 'elsewhere' | 'menu';
  /** The focus is one Tab on from a field that was clicked and typed in. */
  inNextField?: true;
  /** The password field that this Tab led to. Its label may go once it holds text. */
  password?: SeenElement;
  /** F2 may have opened a file's name for editing. */
  renaming?: true;
  /** How often keys have selected all since the click. */
  selections?: number;
  /** The swipes in a row that one line has had. */
  swiped?: Swipe;
}

export interface Surroundings {
  /** What shows in the window and its menus. */
  elements: SeenElement[];
  /** The bounds of the plain ground that the task last typed or clicked on, such as a field. From pixels only. */
  ground?: Rect;
  /** The address of the page, where the reading gives it. */
  url?: string;
}

/** All that a step is judged on. */
export interface Situation {
  operation: Operation;
  swipe?: Swipe;
  file?: NamedFile;
  /** It may accept a file in a dialog that shows no path. */
  acceptsUnseenFile?: true;
  mod: Modifier;
  window?: Window;
  /** The open menus of the window. */
  menus: Rect[];
  /** What is under the pointer or, for keys, what has the focus. */
  target?: SeenElement;
  recent: RecentInput;
  /** Where the task's last text was seen to appear, if no other hand has moved since. Only this shows an unread focus. */
  typedAt?: Rect;
  /** A save here would store a document that the task has wiped. */
  hasWiped?: boolean;
  /** What has the focus holds only what the task has put there. */
  holdsOwnText?: boolean;
  /** A block would go over many cells of a sheet that have content. */
  replacesCells?: true;
  /** The surface holds back what a step would write, and asks about that. */
  holdsWrites?: boolean;
  /** The model's words. They can raise a risk, and never lower one. */
  claims: { risk?: Risk; intent?: string; text?: string };
  /** Absent until a verdict asks for them. */
  surroundings?: Surroundings;
  /** No eye could tell what is there. */
  blind?: true;
}
