import type { Key, Modifier } from '../../../../../src-shared/protocol/keys.ts';
import type { Carbon } from '../native/carbon.ts';

/** One physical key, and the flags that its press carries besides those of held modifiers. */
export interface Stroke {
  code: number;
  flags: number;
}

/** Each has its general flag and that of the left-hand key, which terminals and remote desktops look at. */
export const MODIFIER_STROKES: Record<Modifier, Stroke> = {
  ctrl: { code: 0x3b, flags: 0x4_0001 },
  alt: { code: 0x3a, flags: 0x8_0020 },
  shift: { code: 0x38, flags: 0x2_0002 },
  cmd: { code: 0x37, flags: 0x10_0008 },
};

const KEYPAD = 0x20_0000;
const FUNCTION = 0x80_0000;

const FUNCTION_KEYS = [
  0x7a, 0x78, 0x63, 0x76, 0x60, 0x61, 0x62, 0x64, 0x65, 0x6d, 0x67, 0x6f, 0x69, 0x6b, 0x71, 0x6a, 0x40, 0x4f, 0x50,
  0x5a,
];

const withFlags = (flags: number, codes: Record<string, number>): [Key, Stroke][] =>
  Object.entries(codes).map(([key, code]) => [key, { code, flags }]);

/** These lie in the same place under every layout. System shortcuts match on the flags that a real keyboard adds. */
const FIXED = new Map<Key, Stroke>([
  ...Object.entries(MODIFIER_STROKES),
  ...withFlags(0, { return: 0x24, tab: 0x30, space: 0x31, backspace: 0x33, escape: 0x35 }),
  ...withFlags(FUNCTION, { home: 0x73, pageup: 0x74, delete: 0x75, end: 0x77, pagedown: 0x79 }),
  ...withFlags(FUNCTION | KEYPAD, { left: 0x7b, right: 0x7c, down: 0x7d, up: 0x7e }),
  ...withFlags(FUNCTION, Object.fromEntries(FUNCTION_KEYS.map((code, index) => [`f${index + 1}`, code]))),
]);

/** The main block with the two extra Japanese keys. The keypad is left out, because apps tell it apart. */
const CHARACTER_CODES = [...Array(0x33).keys(), 0x5d, 0x5e];

const KEYPAD_ENTER = 0x4c;

/** The key that has this code under the person's layout. Undefined where it gives no ASCII character. */
export function keyAt(carbon: Carbon, code: number, withCommand: boolean): Key | undefined {
  const named = code === KEYPAD_ENTER ? 'return' : [...FIXED].find(([, stroke]) => stroke.code === code)?.[0];
  if (named) return named;
  const character = carbon.withLayout((translate) => translate(code, withCommand ? 'cmd' : 'plain'));
  return /^[!-~]$/.test(character ?? '') ? character!.toLowerCase() : undefined;
}

/** Where a key is under the person's layout as it is now. */
export function findStroke(carbon: Carbon, key: Key, withCommand: boolean): Stroke | undefined {
  if (key.length !== 1) return FIXED.get(key);
  return carbon.withLayout((translate) => {
    const find = (character: string | undefined, level: 'plain' | 'shift' | 'cmd'): number | undefined =>
      character === undefined ? undefined : CHARACTER_CODES.find((code) => translate(code, level) === character);
    // Some layouts, such as Dvorak - QWERTY ⌘, move their keys while Command is down.
    const unshifted = (character: string | undefined): number | undefined =>
      (withCommand ? find(character, 'cmd') : undefined) ?? find(character, 'plain');

    const code = unshifted(key);
    if (code !== undefined) return { code, flags: 0 };
    const shifted = find(key, 'shift');
    if (shifted === undefined) return undefined;
    return { code: unshifted(translate(shifted, 'plain')) ?? shifted, flags: MODIFIER_STROKES.shift.flags };
  });
}
