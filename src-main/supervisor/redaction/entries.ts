// All that goes into one field, by any steps of any calls, is one text.
import { distance, type Point } from '../../../src-shared/geometry.ts';
import { redact } from '../../../src-shared/redact.ts';
import type { Targets } from '../risk/situation.ts';

/** What one part of one step has entered. */
export interface Piece {
  text: string;
  /** Absent while it is not known to be ordinary text. */
  shownBy?: 'field' | 'pixels';
  /** It is part of a secret, whatever a later check finds. */
  isSecret?: true;
  /** Its text has been taken out of the record. */
  isKept?: true;
  /** Tells the record how its step may be shown now. */
  show(retracts?: true): void;
}

/** Enough for a key that is entered a character at a time. */
const REMEMBERED = 256;
/** In characters: how far back a secret that ends in the latest piece may begin. */
const LONGEST_SECRET = 400;
/** In points. Without a reader, a click this near to the last one goes to the same field. */
const SAME_FIELD = 30;

/** What a task has entered lately, by field. It outlasts each call. */
export class Entries {
  /** How many of the task's `do` calls have begun to run. */
  calls = 0;
  /** The groups of digits that came before the current field's, and that field. */
  cardRow: { field?: string; before: string[]; now: string[] } = { before: [], now: [] };
  #pieces: { field: string; piece: Piece }[] = [];
  /** Counts the moves of the focus that the task has made, which is all that names a field without a reader. */
  #moves = 0;
  #clicked: Point | undefined;

  fieldOf({ window, field }: Targets): string {
    return field?.ref ?? `${window?.id} ${this.#moves}`;
  }

  noteClick(point: Point): void {
    if (!this.#clicked || distance(this.#clicked, point) > SAME_FIELD) this.#moves++;
    this.#clicked = point;
  }

  /** Tab goes on to another field, and Return or a fill ends the text of this one. */
  noteEnd(targets: Targets): void {
    const field = this.fieldOf(targets);
    this.#pieces = this.#pieces.filter((other) => other.field !== field);
    this.#moves++;
    this.#clicked = undefined;
  }

  /** Returns all the pieces that the field has had. */
  add(field: string, piece: Piece): Piece[] {
    this.#pieces = [...this.#pieces.slice(-REMEMBERED), { field, piece }];
    return this.#pieces.filter((other) => other.field === field).map((other) => other.piece);
  }
}

export const BACKSPACE = '\b';

export function joined(pieces: Piece[]): string {
  const characters: string[] = [];
  for (const character of pieces.map(({ text }) => text).join('')) {
    if (character === BACKSPACE) characters.pop();
    else characters.push(character);
  }
  return characters.join('');
}

/** The last pieces of an entry, if together they make a card number or a key that the very last does not make alone. */
export function piecesOfSecret(entry: Piece[]): Piece[] {
  const own = redact(entry.at(-1)!.text);
  for (let start = entry.length - 2; start >= 0; start--) {
    const text = joined(entry.slice(start));
    if (!redact(text).endsWith(own)) return entry.slice(start);
    if (text.length > LONGEST_SECRET + own.length) break;
  }
  return [];
}
