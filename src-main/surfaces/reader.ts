import type { Point, Rect } from '../../src-shared/geometry.ts';
import type { Direction } from '../../src-shared/protocol/requests.ts';
import type { Window } from './surface.ts';

export const ROLES = [
  'text',
  'heading',
  'image',
  'button',
  'link',
  'field',
  'terminal',
  'checkbox',
  'radio',
  'select',
  'option',
  'slider',
  'tab',
  'menu',
  'menuitem',
  'cell',
] as const;

export type Role = (typeof ROLES)[number];

/** `group` is any other box that holds several things together, such as a card or a panel. */
export const CONTAINER_ROLES = [
  'dialog',
  'form',
  'table',
  'row',
  'list',
  'item',
  'document',
  'toolbar',
  'group',
] as const;

export type ContainerRole = (typeof CONTAINER_ROLES)[number];

/** What can be asked of a node without the pointer or the keyboard. */
export type ElementAction =
  | { kind: 'press' }
  | { kind: 'setText'; text: string }
  | { kind: 'setValue'; value: number }
  | { kind: 'select' }
  | { kind: 'scrollTo' };

/** What elements and containers share. */
export interface Node {
  /**
   * Names this node to the reader that gave it, for as long as the node lives: another reading gives it the same one.
   * No other reader knows it. Absent for what OCR saw.
   */
  ref?: string;
  /** What it says. For a field or a container, its label or placeholder, which may be empty. */
  text: string;
  /** In global points, unclipped. It may lie outside the window, when the node is scrolled away. */
  box: Rect;
  /** The part of `box` that no scroller clips. Absent where it is scrolled away or covered. */
  visible?: Rect;
  /** Nodes of one reading that lie in the same container have the same object here. */
  parent?: Container;
  /** The actions that it offers. */
  can?: ElementAction['kind'][];
  selected?: true;
  /**
   * The cell that it is, or lies in, in the nearest table. Both count from 0, and include what was not read. An empty cell
   * need not be given, since the places of the others show it.
   */
  cell?: { row: number; column: number };
}

export interface Container extends Node {
  role: ContainerRole;
  /** A dialog that keeps input from all outside it. */
  modal?: true;
  /** It has more content than it shows, and a wheel over it moves that content. */
  scrolls?: true;
  /** A table that is a spreadsheet's sheet, whose cells have addresses such as A1. */
  isSheet?: true;
}

/** What a form will send, in view or not. */
export interface FormValues {
  /** One for each text, chosen option, checked box and file name. A password has no value. */
  fields: { label: string; value?: string; password?: true }[];
  /** How many more fields it has whose values are not shown to anyone. */
  hidden: number;
}

/** A run of text or a control. */
export interface Element extends Node {
  role: Role;
  /** Pressing it opens a menu, a list or a dialog. */
  hasPopup?: true;
  /** What a nameless icon's class or file suggests. The model may aim by it, but it is no evidence of what a press does. */
  guess?: string;
  /** Where a link leads. */
  href?: string;
  /** What a field, terminal, select or slider holds, or the formula of a sheet's cell. Never present for a password field. */
  value?: string;
  /** For a heading or a cell of an editor's document: the line of that editor's `value` that says it too, from 0. */
  line?: number;
  focused?: true;
  disabled?: true;
  checked?: boolean;
  /** An item of an app's menu that a click ticks or clears. One of several alternatives is not. */
  toggles?: true;
  expanded?: boolean;
  password?: true;
  readOnly?: true;
  multiline?: true;
  /** A field for a search or a web address. */
  search?: true;
  /** Return presses this button: a dialog's default one, or the one that submits the focused field's form. */
  isDefault?: true;
  /** Pressing this button posts a form, which is a payment if it holds a card's details. */
  submits?: 'send' | 'pay';
  /** The same for Return in a form's field, box or slider, wherever that form's button is. */
  returnSubmits?: 'send' | 'pay';
  /** For a control of a web form, from `at`, `focused` and `refresh` only. */
  form?: FormValues;
  /** It matches the selector that the reading was asked for. */
  matched?: true;
  /** The box of each UTF-16 unit of `text`, where the source gives them for free. */
  glyphs?: Rect[];
  /** Finds the box of `text.slice(start, end)`, or of that part of `value` if `inValue`, where the source can. */
  range?(start: number, end: number, inValue: boolean): Promise<Rect | undefined>;
}

/** Cells of a sheet, counted from 0. The last row and column are included. */
export interface CellRange {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/**
 * A part of a window, in view or not: a container with all that it holds, a range of the window's sheet, or whatever holds
 * a text, each with the rest of its row or item. A range of one cell gives that cell also if it is empty.
 */
export type Part = { ref: string } | { cells: CellRange; withFormulas?: boolean } | { text: string };

export interface Reading {
  /** In reading order. Their containers are reached through `parent`. */
  elements: Element[];
  /** The address of the page, for a browser. */
  url?: string;
  /** The window holds more than was read, out of view. Whatever was left out in view lies in `unread`. */
  cut?: true;
  /** What shows of each view that draws its own content and scrolls. Such a reading is `cut`. */
  partial?: Rect[];
  /**
   * The reading covers all that the window shows but these areas, whose content only pixels can tell: a canvas, a frame
   * from another site, a view that lists no children, or a part that a limit cut off.
   */
  unread?: Rect[];
}

/**
 * One way to read a window as text without looking at its pixels. It works on a covered window too, changes nothing in
 * it, and does its slow work off the main thread. Each method gives undefined where the window does not offer this way
 * of reading, and throws where it does and reading failed.
 */
export interface Reader extends ElementActions {
  /** `page`: the browser tab's own text. `tree`: the accessibility tree. */
  readonly source: 'page' | 'tree';
  /** A `page` reader marks what matches the CSS `selector`. */
  read(window: Window, signal: AbortSignal, selector?: string): Promise<Reading | undefined>;
  /** Reads one part, also beyond where `read` is cut. Undefined if the window has no such container or sheet. */
  readPart?(window: Window, part: Part, signal: AbortSignal): Promise<Reading | undefined>;
  /** Reads what lies in `area` of the web page that holds `ref`. Undefined where that would spare nothing. */
  readAround?(window: Window, ref: string, area: Rect, signal: AbortSignal): Promise<Reading | undefined>;
  /** The element that keys would go to. */
  focused(window: Window, signal: AbortSignal): Promise<Element | undefined>;
  /** The element that a click here would act on: the control, not the text or icon inside it. */
  at(window: Window, point: Point, signal: AbortSignal): Promise<Element | undefined>;
  /** The element that `ref` names, as it is now. Undefined if it has gone, or is another reader's. */
  refresh(window: Window, ref: string, signal: AbortSignal): Promise<Element | undefined>;
  /** Follows a field's text by the changes that its app announces, until `signal` is aborted. Never a password's. */
  mirror?(window: Window, ref: string, signal: AbortSignal): MirroredText | undefined;
  /** Absent where a reader offers nothing beyond `act` for a window in the background. */
  readonly quietly?: QuietActions;
  close(): void;
}

/** Gives what the field holds, or held as it went. Undefined where the app does not tell. */
export type MirroredText = () => Promise<string | undefined>;

/** The ability to operate nodes directly. Each reader of real elements has it, for the nodes that it gave. */
export interface ElementActions {
  /**
   * Sends the action once. True if the app accepted it, which does not prove an effect. False if the node has gone, is
   * another reader's or does not offer the action, and then nothing was sent.
   */
  act(window: Window, ref: string, action: ElementAction, signal: AbortSignal): Promise<boolean>;
}

/** What is asked of a window in the background. `confirm` is Return in a field of one line. */
export type QuietAction =
  | { kind: 'press' | 'select' | 'focus' | 'confirm'; ref: string }
  | { kind: 'setText'; ref: string; text: string }
  | { kind: 'insertText'; ref: string; text: string; atEnd?: boolean }
  | { kind: 'scroll'; point: Point; direction: Direction; notches: number }
  | { kind: 'save' };

/** An entry of a menu or a list that is closed. With the role `menu` it holds further ones. */
export type Item = Pick<Element, 'role' | 'text' | 'disabled' | 'checked'> & { ref: string };

/** The ability to operate a window by ways that are known to open no menu and to leave the focus with the person. */
export interface QuietActions {
  /** What a closed menu or list holds. With no `ref`, the menus of the window's bar, each followed by its items. */
  itemsOf(window: Window, ref: string | undefined, signal: AbortSignal): Promise<Item[]>;
  /** One of those items as it is now. Undefined if it has gone. */
  refreshItem(window: Window, ref: string, signal: AbortSignal): Promise<Item | undefined>;
  /** As `ElementActions.act`. It is also false where the toolkit has no such way. */
  act(window: Window, action: QuietAction, signal: AbortSignal): Promise<boolean>;
}
