// What is known to reach the person from a window in the background.
import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { isOrdinaryLink } from '../risk/addresses.ts';
import { says } from '../risk/wording.ts';

/**
 * `focus`: it brings up a window, to which many window managers give the keyboard. An open `menu` takes all keys. A `nameless`
 * control may be Copy, which is often only an icon.
 */
export type Disturbance = 'focus' | 'menu' | 'clipboard' | 'nameless';

const CHORDS: [RegExp, Disturbance][] = [
  [/^(mod\+(shift\+)?[cx]|mod\+insert|shift\+delete)$/, 'clipboard'],
  [/^(menu|(shift\+)?f10|alt\+(\w|down|up))$/, 'menu'],
  [/^(mod\+[nopqtwh,]|mod\+shift\+[a-y]|f([124-9]|1[12]))$/, 'focus'],
];

/** No text, or only a pictograph or a glyph of an icon font. The signs of a keypad say what they do. */
const ONLY_ICON = /^[\s\p{So}\p{Co}\p{Mn}⧉]*$/u;

/** Saving a document that has no name yet asks for one. */
const isUnnamed = ({ title }: Window): boolean => says('unnamedDocuments', title);

export function disturbanceOfPress({ text, role, href }: Element, window: Window): Disturbance | undefined {
  const isCommand = role === 'button' || role === 'menuitem' || (role === 'link' && !isOrdinaryLink(href));
  if (!isCommand) return undefined;
  if (ONLY_ICON.test(text) || says('generic', text)) return 'nameless';
  if (says('copies', text)) return 'clipboard';
  return says('opensWindow', text) || (says('startsSaving', text) && isUnnamed(window)) ? 'focus' : undefined;
}

/** Such as "mod+shift+s", in whichever order the keys were named. */
export function chordOf(keys: Key[], mod: Modifier): string {
  const held = [mod, 'ctrl', 'cmd', 'alt', 'shift'].filter((key) => keys.slice(0, -1).includes(key));
  return [...new Set(held), keys.at(-1)].map((key) => (key === mod ? 'mod' : key)).join('+');
}

export function disturbanceOfChord(
  chord: string,
  window: Window,
  focused: Element | undefined,
): Disturbance | undefined {
  if (focused && (chord === 'return' || chord === 'space')) {
    return focused.hasPopup && focused.role !== 'field' ? 'menu' : disturbanceOfPress(focused, window);
  }
  return chord === 'mod+s' && isUnnamed(window) ? 'focus' : CHORDS.find(([keys]) => keys.test(chord))?.[1];
}
