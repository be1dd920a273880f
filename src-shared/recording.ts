// What comes of the person showing a chore.
import type { Spot } from './events.ts';
import type { Step, TextTarget } from './protocol/requests.ts';
import type { WindowName } from './protocol/results.ts';

/** At any of these it stops by itself. `commands` are clicks and keys that type nothing, and so many still fit a recipe. */
export const RECORDING_LIMITS = { minutes: 30, inputs: 20_000, commands: 600 };

/** What the person should know of a step, or of what came before it. */
export type Remark =
  /** No label was known, so it goes by a position. */
  | 'position'
  /** Nothing told it from others like it, so it goes by its number among them. */
  | 'order'
  /** The window answered too late to show beyond doubt what was clicked, or what it held. */
  | 'late'
  /** The field holds a password or the like. */
  | 'secret'
  /** Nothing showed what was typed. */
  | 'unread'
  /** The field went before its last value was read. */
  | 'unsure'
  /** Typing within a document is kept as the whole text that it left. */
  | 'whole'
  /** Something was done in a private app, or while nothing was being recorded. */
  | 'left-out'
  /** Something was done that belongs to no app's window. */
  | 'outside';

/** A step went to a cell in the first empty row of a sheet's list. Played again, it goes to the row that is empty then. */
export interface NewRow {
  /** The list's headings, as "A1:C1". */
  headings: string;
  /** As the sheet shows it. */
  number: number;
  /** The list had nothing but its headings. */
  isFirst: boolean;
  /** Of the cell's own column. */
  heading?: string;
}

export interface ShownTarget extends TextTarget {
  /** Which of its words pick one thing from others like it, such as a row's customer. */
  picks?: 'text' | 'near';
  /** The heading over those words. */
  picksFrom?: string;
}

/** Text that was not taken in stands in its step as `CONCEALED`. */
export interface ShownStep {
  step: Step;
  spot?: Spot;
  newRow?: NewRow;
  remarks: Remark[];
}

/** How the screen stood at the end. */
export interface Ending {
  /** The one in front, which is no dialog. */
  window: WindowName;
  /** A value that was typed, and that the window has come to show outside its fields. */
  echoed?: string;
  /** A label that was clicked, and that the window no longer has. */
  gone?: string;
}

export interface Shown {
  steps: ShownStep[];
  /** Those that were open when it began. An app that has several cannot be switched to by its name alone. */
  windows: WindowName[];
  ending?: Ending;
  /** About what came after the last step. */
  remarks: Remark[];
}
