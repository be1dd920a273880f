// Text goes in through a field's selection, as an edit that Undo takes back. A write to AXValue is never used: it shows
// and reads back, but a document does not count as changed, and the app behind a field keeps its old value.
import type { Ref } from '../../desktop/macos/native/library.ts';
import type { Inspector } from './inspector.ts';

export async function replaceText(inspector: Inspector, field: Ref, text: string): Promise<boolean> {
  if (await needsFocus(inspector, field)) await inspector.query.set(field, 'AXFocused', true);
  return (await takesEdits(inspector, field)) && (await select(inspector, field, 'all')) && put(inspector, field, text);
}

/** At the caret, or after all the text. */
export async function insertText(inspector: Inspector, field: Ref, text: string, atEnd = false): Promise<boolean> {
  const isEntered = await needsFocus(inspector, field);
  if (isEntered) await inspector.query.set(field, 'AXFocused', true);
  if (!(await takesEdits(inspector, field))) return false;
  if ((atEnd || isEntered) && !(await select(inspector, field, 'end'))) return false;
  return put(inspector, field, text);
}

/** Leaves the caret of a line after its text. AppKit would select it all, for the next character to replace. */
export async function focusField(inspector: Inspector, field: Ref): Promise<boolean> {
  const isEntered = await needsFocus(inspector, field);
  if (!(await inspector.query.set(field, 'AXFocused', true))) return false;
  if (isEntered) await select(inspector, field, 'end');
  return true;
}

/** A field of one line has a selection only while it has its window's focus. A text view always has one. */
async function needsFocus({ query }: Inspector, field: Ref): Promise<boolean> {
  return (await query.get(field, 'AXRole')) !== 'AXTextArea' && !(await query.get(field, 'AXFocused'));
}

async function select(inspector: Inspector, field: Ref, what: 'all' | 'end'): Promise<boolean> {
  const length = await inspector.query.get(field, 'AXNumberOfCharacters');
  return typeof length === 'number' && inspector.selectRange(field, what === 'all' ? 0 : length, length);
}

const takesEdits = (inspector: Inspector, field: Ref): Promise<boolean> =>
  inspector.isSettable(field, 'AXSelectedText');

const put = (inspector: Inspector, field: Ref, text: string): Promise<boolean> =>
  inspector.setValue(field, text, 'AXSelectedText');
