// What the ways of filling a control share.
import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { Blocked, quote } from '../blocked.ts';
import type { ClipboardDriver } from '../input/clipboard-driver.ts';
import type { ElementDriver } from '../input/element-driver.ts';
import type { KeyboardDriver } from '../input/keyboard-driver.ts';
import type { ReadBack } from '../verify/read-back.ts';
import type { FieldReader } from './field-reader.ts';

/** One control that is being given a value. */
export interface Filling {
  window: Window;
  /** Absent where no reader says what has the focus. */
  field: Element | undefined;
  text: string;
  isPassword: boolean;
  mod: Modifier;
  /** The step's own click has given it the focus. */
  wasClicked?: boolean;
  keyboard: KeyboardDriver;
  elements: ElementDriver;
  clipboard: ClipboardDriver;
  fields: FieldReader;
  /** Presses a chord, in which `mod` stands for the surface's own. */
  press(this: void, chord: Key | `mod+${Key}`, times?: number): Promise<void>;
}

export const notHeld = (what: string): Blocked => new Blocked('no-effect', `The value is not as asked: ${what}.`);

/** The control has taken the value in a form of its own, and the result says which. */
export function reshaped({ fields }: Pick<Filling, 'fields'>, note: string): ReadBack {
  fields.text.screen.progress.notes.add(note);
  return 'reshaped';
}

/** Of a long text, this quotes the place where it first differs. */
export function describeValue(value: string, wanted: string): string {
  if (value === '') return 'is empty';
  let same = 0;
  while (same < value.length && value[same] === wanted[same]) same++;
  const start = Math.max(0, same - 40);
  return start === 0 ? `holds ${quote(value)}` : `holds ${quote(value.slice(start))} from character ${start + 1} on`;
}
