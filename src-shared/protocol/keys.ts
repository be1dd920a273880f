export const MODIFIERS = ['ctrl', 'alt', 'shift', 'cmd'] as const;

/** `cmd` is Command on a Mac and Super elsewhere. */
export type Modifier = (typeof MODIFIERS)[number];

const NAMED = [
  'return',
  'tab',
  'space',
  'backspace',
  'delete',
  'escape',
  'up',
  'down',
  'left',
  'right',
  'home',
  'end',
  'pageup',
  'pagedown',
  'insert',
  'menu',
] as const;

/** Every key that has a name and is no modifier. */
export const NAMED_KEYS: Key[] = [...NAMED, ...Array.from({ length: 24 }, (_, index) => `f${index + 1}`)];

/** `delete` deletes forward. Function keys run from f1 to f24. */
export type NamedKey = (typeof NAMED)[number] | `f${number}`;

/**
 * A modifier, a named key, or one printable ASCII character with letters in lower case. A character means whichever
 * key gives it under the person's layout, with Shift if the layout needs that.
 */
export type Key = Modifier | NamedKey | (string & {});

const ALIASES = new Map<string, Key>(
  Object.entries({
    ctrl: 'control ctl ⌃',
    alt: 'option opt ⌥',
    shift: '⇧',
    cmd: 'command super meta win windows ⌘',
    return: 'enter kpenter ↩',
    space: 'spacebar',
    backspace: 'bksp ⌫',
    delete: 'del forwarddelete ⌦',
    escape: 'esc',
    up: 'arrowup uparrow ↑',
    down: 'arrowdown downarrow ↓',
    left: 'arrowleft leftarrow ←',
    right: 'arrowright rightarrow →',
    pageup: 'pgup prior',
    pagedown: 'pgdn pgdown next',
    insert: 'ins',
    menu: 'contextmenu',
    '+': 'plus',
    '-': 'minus',
    '=': 'equal equals',
    ',': 'comma',
    '.': 'period',
    '/': 'slash',
    '\\': 'backslash',
    ';': 'semicolon',
    "'": 'apostrophe quote',
    '`': 'grave backquote',
    '[': 'bracketleft',
    ']': 'bracketright',
  }).flatMap(([key, names]) => names.split(' ').map((name) => [name, key] as const)),
);

export const ACCEPTED_KEYS =
  `one ASCII character, ${NAMED.join(', ')} or f1 to f24, after any of ` +
  `${MODIFIERS.join(', ')} and mod, joined with "+". Use a type step for other characters`;

export const isModifier = (key: Key): key is Modifier => (MODIFIERS as readonly string[]).includes(key);

/**
 * The keys of a chord such as "mod+Shift+S", in the order to press them: modifiers, then at most one other key.
 * Undefined if it is not a chord.
 */
export function parseChord(chord: string, mod: Modifier): Key[] | undefined {
  // A "+" that ends the chord is the key itself, as in "ctrl++".
  const names = chord === ' ' ? ['space'] : chord.trim().split(/\+(?!$)/);
  const keys = names.map((name) => parseKey(name.trim(), mod));
  if (!keys.every((key) => key !== undefined)) return undefined;
  const others = keys.filter((key) => !isModifier(key));
  return others.length > 1 ? undefined : [...MODIFIERS.filter((modifier) => keys.includes(modifier)), ...others];
}

function parseKey(name: string, mod: Modifier): Key | undefined {
  if (/^[!-~]$/.test(name)) return name.toLowerCase();
  // X11 spells the left and right modifier keys "Shift_L" and "Shift_R".
  const plain = name.toLowerCase().replaceAll(/_[lr]$|[\s_]/g, '');
  if (plain === 'mod') return mod;
  if (isModifier(plain) || (NAMED as readonly string[]).includes(plain)) return plain;
  return /^f([1-9]|1\d|2[0-4])$/.test(plain) ? plain : ALIASES.get(plain);
}
