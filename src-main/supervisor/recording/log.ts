// What the person did and what the screen showed meanwhile, before either is made sense of. It is kept in memory only.
import type { Point } from '../../../src-shared/geometry.ts';
import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Button, Direction, TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { ShownTarget } from '../../../src-shared/recording.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { AmongWords } from './words.ts';

/** Inputs are numbered from 1, and each number is a turn. A question to the screen begins in one turn and ends in one. */
export interface Span {
  began: number;
  ended: number;
}

/** One answer about an element. */
export interface Sighting extends Span {
  element: Element;
}

/** One answer about where keys go. */
export interface Focus extends Span {
  window: Window;
  element?: Element;
  /** A menu or a list of that app was open. */
  hasMenu: boolean;
}

/** What lay under the pointer. */
export interface Pointed {
  point: Point;
  /** It is in a menu or a list that is a window of its own. */
  inPopup: boolean;
  element?: Element;
  target?: ShownTarget;
  /** The window was too slow to show beyond doubt what lay there at the press. */
  isDoubtful?: boolean;
  /** Where nothing is known of the moment of the press: what lay there at other times. */
  earlier?: Sighting & { target?: TextTarget };
  afterwards?: Sighting & { target?: TextTarget };
  /** The state of a checkbox before the press, where that was seen. */
  wasChecked?: boolean;
  /** It showed only once the pointer had come to this. */
  hover?: ShownTarget;
  /** In a table: the same by its row and column. */
  byColumn?: ShownTarget;
  /** In a document: the words there. */
  words?: AmongWords;
  /** The menus that were open around it, from the outermost. */
  menus: { target: TextTarget; inPopup: boolean }[];
}

export type Move = { turn: number } & (
  | { kind: 'click'; window: Window; at: Pointed; button: Button; count: 1 | 2 | 3; modifiers: Modifier[] }
  | { kind: 'drag'; window: Window; at: Pointed; to: Pointed; button: Button; modifiers: Modifier[] }
  | { kind: 'wheel'; window: Window; point: Point; direction: Direction }
  | { kind: 'key'; window: Window; key: Key; modifiers: Modifier[]; mayPasteSecret?: boolean }
  | { kind: 'character'; window: Window }
  /** `switch` is input that only leads to another window, if it leads to one. */
  | { kind: 'left-out' | 'outside' | 'switch'; window?: undefined }
);

export type MoveOf<Kind> = Extract<Move, { kind: Kind }>;

/** How a recipe names a field or a list. */
export interface FieldName {
  target?: TextTarget;
  /** The words before a list, which stay when its own name is whatever has been chosen. */
  caption?: TextTarget;
  /** The parts of the date or time that it belongs to. */
  parts: Element[];
}

/** What a sheet's cell said, and the turn in which it was first seen to say anything. */
export type FilledCell = NonNullable<Element['cell']> & { text: string; ended: number };

const ENTRIES = ['cell', 'option', 'image'];
const VALUED = ['field', 'select', 'slider', 'checkbox'];

/** The name of the sheet that it is a cell of. */
export function sheetOf(element: Element | undefined): string | undefined {
  for (let box = element?.role === 'cell' ? element.parent : undefined; box; box = box.parent)
    if (box.isSheet) return box.text;
  return undefined;
}

export const isSheetCell = (element: Element | undefined): boolean => sheetOf(element) !== undefined;

export const holdsValue = (element: Element): boolean => VALUED.includes(element.role) || isSheetCell(element);

export const valueOf = ({ role, value, text, checked }: Element): string =>
  role === 'checkbox' ? String(checked ?? '') : (value ?? (role === 'cell' ? text : ''));

export class Log {
  turn = 0;
  /** In the order of their turns. */
  readonly moves: Move[] = [];
  readonly foci: Focus[] = [];
  /** By ref. */
  readonly names = new Map<string, FieldName>();
  /** The apps that had a window when it began. */
  readonly apps = new Set<string>();
  /** The ids of the windows that were too large to be read whole. */
  readonly cutWindows = new Set<string>();
  /** The cell that a stretch of typing went to, as it was at the end, by the stretch's first turn. */
  readonly typedCells = new Map<number, Element>();
  /** The field that comes after each, by ref. */
  readonly nextFields = new Map<string, Element>();
  /** The fields of each window that may take keys and tell of no focus, by its id. */
  readonly quietFields = new Map<string, Element[]>();
  /** The turn in which each title, and each text that is no control's value, was first seen. */
  readonly firstSeen = new Map<string, number>();
  /** The same for the entries of each window's lists, by its id. */
  readonly entries = new Map<string, Map<string, number>>();
  /** The labels of each dialog's buttons, by its id. */
  readonly dialogButtons = new Map<string, string[]>();
  readonly #sightings = new Map<string, Sighting[]>();

  /** By window and sheet, and then by position. */
  readonly #cells = new Map<string, Map<string, FilledCell>>();

  readonly #catchUp: () => void;

  /** `catchUp` takes in the input that has not been heard yet. */
  constructor(catchUp = (): void => {}) {
    this.#catchUp = catchUp;
  }

  /** Asks the screen, and notes in which turns. An answer is from before every input whose turn is after `ended`. */
  async ask<Answer extends object>(question: () => Promise<Answer>): Promise<Answer & Span> {
    const began = this.turn;
    const answer = await question();
    this.#catchUp();
    return { ...answer, began, ended: this.turn };
  }

  addFocus(focus: Focus): void {
    const last = this.foci.at(-1);
    const isSame = last?.window.id === focus.window.id && last.element?.ref === focus.element?.ref;
    if (isSame && last.began === focus.began && last.ended === focus.ended) this.foci.pop();
    this.foci.push(focus);
    if (focus.element) this.addSighting({ ...focus, element: focus.element });
  }

  /** With `onlyNews`, one that tells nothing new is not kept. */
  addSighting({ element, began, ended }: Sighting, onlyNews = false): void {
    if (element.ref === undefined || !holdsValue(element)) return;
    const earlier = this.#sightings.get(element.ref) ?? [];
    const last = earlier.at(-1);
    const isOld =
      last?.element.text === element.text &&
      valueOf(last.element) === valueOf(element) &&
      last.element.expanded === element.expanded &&
      last.element.password === element.password;
    if (isOld && (onlyNews || (last.began === began && last.ended === ended))) return;
    earlier.push({ element: isOld ? last.element : element, began, ended });
    this.#sightings.set(element.ref, earlier);
  }

  addTexts(window: Window, elements: Element[], ended: number): void {
    const entries = this.entries.get(window.id) ?? new Map<string, number>();
    this.entries.set(window.id, entries);
    const note = (seen: Map<string, number>, text: string): unknown => seen.has(text) || seen.set(text, ended);
    note(this.firstSeen, window.title);
    const buttons = elements.flatMap(({ role, text }) => (role === 'button' && /^\p{L}+$/u.test(text) ? text : []));
    if (window.kind === 'dialog' && buttons.length > 0) this.dialogButtons.set(window.id, buttons);
    for (const element of elements.filter((each) => !holdsValue(each))) {
      note(this.firstSeen, element.text);
      if (ENTRIES.includes(element.role) && /\p{L}{2}/u.test(element.text)) note(entries, element.text);
    }
  }

  addCell(window: Window, element: Element, ended: number): void {
    const { cell, text } = element;
    if (!cell || text === '') return;
    const sheet = `${window.id} ${sheetOf(element)}`;
    const cells = this.#cells.get(sheet) ?? new Map<string, FilledCell>();
    const key = `${cell.row} ${cell.column}`;
    if (!cells.has(key)) this.#cells.set(sheet, cells.set(key, { ...cell, text, ended }));
  }

  /** Those of the same sheet as this cell. */
  cellsBeside(window: Window, element: Element): FilledCell[] {
    return [...(this.#cells.get(`${window.id} ${sheetOf(element)}`)?.values() ?? [])];
  }

  /** Oldest first. */
  sightingsOf({ ref = '' }: Element): Sighting[] {
    return this.#sightings.get(ref) ?? [];
  }

  /** What was seen of an element once this move had been made, and before the next click on it. Oldest first. */
  sightingsAfter({ turn }: Move, element: Element): Sighting[] {
    const next = this.moves.find(
      (move) => move.turn > turn && move.kind === 'click' && move.at.element?.ref === element.ref,
    );
    return this.sightingsOf(element).filter(({ began, ended }) => began >= turn && ended < (next?.turn ?? Infinity));
  }

  /** Where keys went at this move, as far as was seen. */
  focusAt({ turn, window }: Move, isAfterwardsAsGood = false): Focus | undefined {
    const foci = this.foci.filter((focus) => focus.window.id === window?.id);
    const before = foci.findLast(({ ended }) => ended < turn);
    const previous = this.moves.findLast((move) => move.turn < turn && move.kind !== 'character')?.turn ?? 0;
    if (before && before.began >= previous) return before;
    return isAfterwardsAsGood ? foci.find(({ began, ended }) => began === turn && ended === turn) : undefined;
  }
}
