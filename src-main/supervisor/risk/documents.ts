// Saving is harmless as long as the document still has what it had. This notices when a task has wiped one.
import { distance, type Point } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { isReadable } from '../verify/read-back.ts';
import { isInSearch, kindOf } from './apps.ts';
import { labelOf } from './labels.ts';
import type { Situation } from './situation.ts';
import { says } from './wording.ts';

/** A document that has kept less than this share of its words has been wiped, and not edited. */
const KEPT = 0.2;
/** In points. A field from this height on is a whole document, and no paragraph of one. */
export const DOCUMENT_HEIGHT = 110;
/** The keys that take away what is selected, beside those that type. */
const ERASES = /^(delete|backspace|return|tab|space|.|shift\+(.|delete|insert)|mod\+[vx])$/;
/** The keys that select to one end of a document. From the other end, that is all of it. */
const SELECTS_ALL = /^(mod\+a|(mod\+shift|shift\+mod)\+(home|end|up|down))$/;
const REMEMBERED = 32;
/** In characters: how much of what the task has entered in a window is known for its own. */
const ENTERED = 100_000;
/** In points. A click this near to the last one goes to the same field. */
const SAME_FIELD = 30;

interface Document {
  window: Window;
  /** The field that holds it and the words that it had before the task's edits, where a reader can tell. */
  read?: { ref: string; words: string[] };
  isAllSelected?: boolean;
  isWiped?: boolean;
  /** What the task has typed and filled in. */
  entered?: string;
  /** Its latest fill, while nothing has happened that could put another text there. */
  filled?: { ref?: string; clicked?: Point; foreignInput?: number };
}

export class Documents {
  #all: Document[] = [];

  /** Takes note of a document's content before the task first changes it. */
  meet(window: Window, field: Element | undefined): void {
    if (window.kind !== 'normal' || !field?.ref || !isDocument(field)) return;
    const document = this.#of(window);
    // What is left after a wipe is not what the document had.
    if (document.read?.ref !== field.ref && !document.isWiped)
      document.read = { ref: field.ref, words: wordsOf(field.value!) };
  }

  /** Whether a field holds nothing but what the task has put there. `foreignInput` counts the input of others. */
  holdsOwnText(window: Window, field: Element | undefined, foreignInput: number | undefined): boolean {
    if (field && isReadable(field)) return this.hasEntered(window, field.value ?? '');
    const { filled } = this.#of(window);
    return !!filled && filled.ref === field?.ref && filled.foreignInput === foreignInput;
  }

  /** Whether the task has entered every word of a text in this window. */
  hasEntered(window: Window, text: string): boolean {
    const own = new Set(wordsOf(this.#of(window).entered?.toLowerCase() ?? ''));
    return own.size > 0 && wordsOf(text.toLowerCase()).every((word) => own.has(word));
  }

  /** The person has agreed to lose what the document had, so a save has nothing left to ask about. */
  giveUp(window: Window, field: Element | undefined): void {
    Object.assign(this.#of(window), { read: { ref: field?.ref ?? '', words: [] }, isWiped: false });
  }

  /** Call once an operation is done. `point` is where a press has landed. */
  note(situation: Situation, point?: Point, foreignInput?: number): void {
    this.#noteEntered(situation, point, foreignInput);
    this.#noteWipe(situation);
  }

  #noteEntered({ window, operation, target, recent, mod }: Situation, point?: Point, foreignInput?: number): void {
    if (window?.kind !== 'normal') return;
    const document = this.#of(window);
    const { entered = '', filled } = document;
    if (operation.kind === 'type') {
      document.entered = (entered + operation.text).slice(-ENTERED);
      if (/[\t\n]/.test(operation.text)) document.filled = undefined;
    } else if (operation.kind === 'fill') {
      document.entered = `${entered}\n${operation.text}`.slice(-ENTERED);
      document.filled = { ref: target?.ref, clicked: recent.clicked?.point, foreignInput };
    } else {
      const staysInField =
        operation.kind === 'chord'
          ? operation.modifiers.join() === mod && ['a', 's'].includes(operation.key)
          : point && filled?.clicked && distance(point, filled.clicked) <= SAME_FIELD;
      if (!staysInField) document.filled = undefined;
      if (point) document.entered = `${entered}\n`;
    }
  }

  /** Without a reader, the keys tell: all was selected, and then something took its place. */
  #noteWipe(situation: Situation): void {
    const { window, operation, target, mod } = situation;
    if (
      window?.kind !== 'normal' ||
      kindOf(window) === 'browser' ||
      isInSearch(situation) ||
      (target?.role === 'field' && !target.multiline)
    )
      return;
    const chord =
      operation.kind === 'chord' ? [...operation.modifiers, operation.key].join('+').replace(mod, 'mod') : '';
    const label = operation.kind === 'press' ? labelOf(target?.text ?? '') : '';
    const document = this.#of(window);
    if (document.isAllSelected && (operation.kind === 'type' || ERASES.test(chord) || says('erases', label)))
      document.isWiped = true;
    const opensMenu =
      target?.role === 'menu' ||
      says('editMenus', label) ||
      (operation.kind === 'press' && operation.button === 'right');
    document.isAllSelected =
      SELECTS_ALL.test(chord) ||
      says('selectsAll', label) ||
      (document.isAllSelected && (opensMenu || chord === 'mod+c'));
  }

  /** Whether a save in this window, or in a dialog of its app, would store a wiped document. `refresh` reads a field again. */
  async isWiped(
    window: Window,
    refresh: (window: Window, ref: string) => Promise<Element | undefined>,
  ): Promise<boolean> {
    for (const { window: own, read, isWiped } of this.#concerning(window)) {
      if (read?.words.length === 0) continue;
      const value = read && (await refresh(own, read.ref))?.value;
      const now = new Set(wordsOf(value ?? ''));
      const hasLost =
        read && value !== undefined
          ? read.words.filter((word) => now.has(word)).length < KEPT * read.words.length
          : isWiped;
      if (hasLost) return true;
    }
    return false;
  }

  /** The person has agreed to the save, so what is there now is the document. */
  forget(window: Window): void {
    const saved = this.#concerning(window);
    this.#all = this.#all.filter((document) => !saved.includes(document));
  }

  #concerning(window: Window): Document[] {
    return this.#all.filter((other) =>
      window.kind === 'normal' ? isSameDocument(other.window, window) : other.window.pid === window.pid,
    );
  }

  #of(window: Window): Document {
    const known = this.#all.find((other) => isSameDocument(other.window, window));
    if (!known) this.#all = [...this.#all.slice(-REMEMBERED), { window }];
    return known ?? this.#all.at(-1)!;
  }
}

const isDocument = ({ role, multiline, value, box }: Element): boolean =>
  role === 'field' && !!multiline && value !== undefined && box.height >= DOCUMENT_HEIGHT;

/** One window shows one document after another. An edit adds only a mark to its title. */
const isSameDocument = (a: Window, b: Window): boolean =>
  a.id === b.id && wordsOf(a.title).join() === wordsOf(b.title).join();

const wordsOf = (text: string): string[] =>
  text.replace(/ [—–-] (edited|편집됨)$|[([]modified[)\]]/i, '').match(/[\p{L}\p{N}]+/gu) ?? [];
