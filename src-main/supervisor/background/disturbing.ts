// What is known to reach the person from a window in the background.
import type { Key, Modifier } from '../../../src-shared/protocol/keys.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';

/** `focus`: it brings up a window, to which many window managers give the keyboard. An open `menu` takes all keys. */
export type Disturbance = 'focus' | 'menu' | 'clipboard';

const LABELS: [RegExp, Disturbance][] = [
  [/^(copy|cut)\b|복사|잘라내기/i, 'clipboard'],
  [/(…|\.\.\.)\s*(\(.\))?$/, 'focus'],
  [
    /^(new|open|print|save as|export|preferences|properties|options|about)\b|^새 |열기|인쇄|다른 이름|내보내기|기본 설정|속성|정보$/i,
    'focus',
  ],
];

const CHORDS: [RegExp, Disturbance][] = [
  [/^(mod\+(shift\+)?[cx]|mod\+insert|shift\+delete)$/, 'clipboard'],
  [/^(menu|(shift\+)?f10|alt\+(\w|down|up))$/, 'menu'],
  [/^(mod\+[nopqtwh,]|mod\+shift\+[a-y]|f([124-9]|1[12]))$/, 'focus'],
];

/** Saving a document that has no name yet asks for one. */
const UNNAMED = /untitled|new document|제목 ?없|무제|새 문서/i;
const SAVES = /^(save|저장)/i;

export function disturbanceOfPress({ text, role }: Element, window: Window): Disturbance | undefined {
  if (role !== 'button' && role !== 'menuitem') return undefined;
  return SAVES.test(text) && UNNAMED.test(window.title) ? 'focus' : LABELS.find(([label]) => label.test(text))?.[1];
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
  return chord === 'mod+s' && UNNAMED.test(window.title) ? 'focus' : CHORDS.find(([keys]) => keys.test(chord))?.[1];
}
