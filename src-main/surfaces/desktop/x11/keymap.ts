import koffi from 'koffi';
import { UNUSED, type Connection } from './connection.ts';
import { bind, readArray, type Pointer } from './native.ts';

const xlib = bind('libX11.so.6', {
  XStringToKeysym: 'ulong (str)',
  XChangeProperty: 'int (void *, ulong, ulong, ulong, int, int, void *, int)',
  XkbGetMap: 'void *(void *, uint, uint)',
  XkbFreeKeyboard: 'void (void *, uint, int)',
  XkbTranslateKeyCode: 'int (void *, uint8, uint, void *, _Out_ ulong *)',
  XkbChangeTypesOfKey: 'int (void *, int, int, uint, int *, void *)',
  XkbChangeMap: 'int (void *, void *, void *)',
});

const Description = koffi.struct({
  display: 'void *',
  flags: 'ushort',
  device: 'ushort',
  minKeycode: 'uint8',
  maxKeycode: 'uint8',
  controls: 'void *',
  server: 'void *',
  client: 'void *',
});
const ClientMap = koffi.struct({
  typeRoom: 'uint8',
  typeCount: 'uint8',
  types: 'void *',
  keysymRoom: 'ushort',
  keysymCount: 'ushort',
  keysyms: 'void *',
  keys: 'void *',
  modifiers: 'void *',
});
const KeyType = koffi.struct({
  mask: 'uint8',
  realModifiers: 'uint8',
  virtualModifiers: 'ushort',
  levels: 'uint8',
  rest: koffi.array('void *', 4),
});
const KeyEntry = koffi.struct({ types: 'uint32', groups: 'uint8', width: 'uint8', offset: 'ushort' });

/** Where XkbMapChangesRec keeps the fields that we set. */
const CHANGES = { bytes: 24, what: 0, minKeycode: 2, maxKeycode: 3, firstKey: 6, keyCount: 7 };
const KEYSYMS = 2;
const TYPES_KEYSYMS_AND_MODIFIERS = 7;
const FIRST_GROUP = 1;
const INTEGER_ATOM = 19;
const GROUP_SHIFT = 13;
/** Input methods take keycode 8 for "no key". */
const FIRST_KEYCODE = 9;

/** A property of the root window that lists the keys on loan, so that those of a killed process are spare again. */
const ON_LOAN = '_CHAPERONE_SPARE_KEYS';

/** The keycodes to press for a keysym, modifiers first. */
export type Stroke = number[];

export const keysymNamed = (name: string): number => xlib.XStringToKeysym(name);

/** A snapshot of one keyboard's XKB map, whose unused keys can be given keysyms for a while. Call `free` after use. */
export class Keymap {
  readonly #x: Connection;
  readonly #map: Pointer;
  readonly #keycodes: number[];
  readonly #spare: number[];
  /** The modifiers that each key sets. */
  readonly #masks: number[];
  /** The ways to reach a key's levels: alone, with Shift, and both again with AltGr where there is one. */
  readonly #levels: { mask: number; modifiers: number[] }[] = [{ mask: 0, modifiers: [] }];

  constructor(x: Connection, device: number) {
    this.#x = x;
    this.#map = xlib.XkbGetMap(x.display, TYPES_KEYSYMS_AND_MODIFIERS, device);
    if (!this.#map) throw new Error('The X server did not give its keyboard layout. It needs the XKEYBOARD extension.');
    const keys = this.#keys();
    const onLoan = x.property(x.root, ON_LOAN);
    const keycodes = [...keys.keys()].slice(FIRST_KEYCODE);
    this.#spare = keycodes.filter((code) => (keys[code]!.groups & 0xf) === 0 || onLoan.includes(code));
    this.#keycodes = keycodes.filter((code) => !this.#spare.includes(code));

    const masks = (this.#masks = readArray<number>(this.#client().modifiers, 'uint8', keys.length));
    for (const keysym of ['Shift_L', 'ISO_Level3_Shift'].map(keysymNamed)) {
      const code = this.#keycodes.find((code) => masks[code] && this.#translate(code, 0) === keysym);
      if (!code) break;
      const more = this.#levels.map(({ mask, modifiers }) => ({
        mask: mask | masks[code]!,
        modifiers: [...modifiers, code],
      }));
      this.#levels.push(...more);
    }
  }

  /** How many keysyms `lend` can place at once. */
  get room(): number {
    return this.#spare.length * this.#levels.length;
  }

  /** How to give each keysym that one group of the layout has. */
  strokes(group: number): Map<number, Stroke> {
    const strokes = new Map<number, Stroke>();
    // The main block of the keyboard comes before keys that few keyboards have, and Shift comes before AltGr.
    for (const levels of [this.#levels.slice(0, 2), this.#levels.slice(2)]) {
      for (const code of this.#keycodes) {
        for (const { mask, modifiers } of levels) {
          const keysym = this.#translate(code, mask | (group << GROUP_SHIFT));
          if (!strokes.has(keysym)) strokes.set(keysym, [...modifiers, code]);
        }
      }
    }
    return strokes;
  }

  /** The `state` of a key event while these keys are down. */
  stateOf(held: number[], group: number): number {
    return held.reduce((state, code) => state | this.#masks[code]!, group << GROUP_SHIFT);
  }

  /**
   * Puts these keysyms on the spare keys in place of any lent before, and says how to give each. It is a single change,
   * because every program on the display reloads the whole map after each one.
   */
  lend(keysyms: number[]): Map<number, Stroke> {
    const strokes = new Map<number, Stroke>();
    const type = this.#typeWithEveryLevel();
    for (const [index, code] of this.#spare.entries()) {
      const onKey = keysyms.filter((_, position) => position % this.#spare.length === index);
      xlib.XkbChangeTypesOfKey(this.#map, code, Math.min(onKey.length, 1), FIRST_GROUP, [type], null);
      if (onKey.length === 0) continue;
      const row = this.#levels.map((_, level) => onKey[level] ?? onKey[0]);
      const { keys, keysyms: table } = this.#client();
      const { offset } = koffi.decode(keys, code * KeyEntry.size, KeyEntry);
      koffi.encode(table, offset * koffi.sizeof('ulong'), 'ulong', row, row.length);
      onKey.forEach((keysym, level) => strokes.set(keysym, [...this.#levels[level]!.modifiers, code]));
    }
    this.#store(keysyms.length > 0 ? this.#spare : []);
    return strokes;
  }

  free(): void {
    xlib.XkbFreeKeyboard(this.#map, 0, 1);
  }

  #store(onLoan: number[]): void {
    const x = this.#x;
    const { minKeycode, maxKeycode } = koffi.decode(this.#map, Description);
    const changes = Buffer.alloc(CHANGES.bytes);
    changes[CHANGES.what] = KEYSYMS;
    changes[CHANGES.minKeycode] = minKeycode;
    changes[CHANGES.maxKeycode] = maxKeycode;
    changes[CHANGES.firstKey] = this.#spare[0]!;
    changes[CHANGES.keyCount] = this.#spare.at(-1)! - this.#spare[0]! + 1;
    const stored = x.succeeds(() => {
      xlib.XChangeProperty(x.display, x.root, x.atom(ON_LOAN), INTEGER_ATOM, 8, 0, Buffer.from(onLoan), onLoan.length);
      xlib.XkbChangeMap(x.display, this.#map, changes);
    });
    if (!stored) throw new Error('The X server refused a change to the keyboard layout.');
  }

  #typeWithEveryLevel(): number {
    const { types, typeCount } = this.#client();
    const index = readArray<{ mask: number; levels: number }>(types, KeyType, typeCount).findIndex(
      ({ mask, levels }) => mask === this.#levels.at(-1)!.mask && levels === this.#levels.length,
    );
    if (index < 0) throw new Error('The keyboard layout lacks the usual key types. Load it again with setxkbmap.');
    return index;
  }

  #translate(code: number, state: number): number {
    const keysym = [0];
    xlib.XkbTranslateKeyCode(this.#map, code, state, UNUSED, keysym);
    return keysym[0]!;
  }

  #keys(): { groups: number }[] {
    return readArray(this.#client().keys, KeyEntry, koffi.decode(this.#map, Description).maxKeycode + 1);
  }

  #client(): Record<'types' | 'keysyms' | 'keys' | 'modifiers', Pointer> & { typeCount: number } {
    return koffi.decode(koffi.decode(this.#map, Description).client, ClientMap);
  }
}
