// Keys that go to one window as sent events, past the person's keyboard and its focus.
import type { Mutex } from 'async-mutex';
import koffi from 'koffi';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Key } from '../../../../src-shared/protocol/keys.ts';
import type { Typing } from '../../surface.ts';
import type { Connection } from './connection.ts';
import { pidOf } from './describe.ts';
import { lendSpareKeys, MAX_LEAD, PATIENCE_MS, requireSpareKeys, stoppedReading } from './key-loan.ts';
import { GROUPS, keysymOfKey } from './keyboard.ts';
import { Keymap, type Stroke } from './keymap.ts';
import type { Pinger } from './ping.ts';
import { mainThreadOf, thoseThatRest } from './threads.ts';
import { keysymOfCharacter, type Typist } from './typing.ts';
import { latestKeyboard } from './xtest.ts';

const HEADER = { type: 'int', serial: 'ulong', sent: 'int', display: 'void *', window: 'ulong' };
const FocusEvent = koffi.struct({ ...HEADER, mode: 'int', detail: 'int' });
const KeyEvent = koffi.struct({
  ...HEADER,
  root: 'ulong',
  child: 'ulong',
  time: 'ulong',
  places: koffi.array('int', 4),
  state: 'uint',
  keycode: 'uint',
  sameScreen: 'int',
});

const EVENT = { keyDown: 2, keyUp: 3, focusIn: 9, focusOut: 10 };
const FROM_ANOTHER_APP = { mode: 0, detail: 3 };
/** With no mask, an event goes to the window's own app alone, and the window manager hears nothing. */
const OWNER_ONLY = 0;
/** Writer holds typed characters back for a moment, and one of two UTF-16 units, such as an emoji, would overtake them. */
const LAST_OF_ONE_UNIT = 0x100_ffff;
const HELD_BACK_MS = 60;
const REST_MS = 3_000;

export class AddressedKeys {
  readonly #x: Connection;
  readonly #pinger: Pinger;
  readonly #typist: Typist;
  readonly #spareKeys: Mutex;

  /** `spareKeys` is held by whoever has the layout's unused keys on loan. */
  constructor(x: Connection, pinger: Pinger, typist: Typist, spareKeys: Mutex) {
    this.#x = x;
    this.#pinger = pinger;
    this.#typist = typist;
    this.#spareKeys = spareKeys;
  }

  tellFocus(window: number, hasIt: boolean): void {
    const type = hasIt ? EVENT.focusIn : EVENT.focusOut;
    this.#x.sendEvent(window, OWNER_ONLY, FocusEvent, { type, window, ...FROM_ANOTHER_APP });
    this.#x.sync();
  }

  chord(window: number, keys: Key[]): void {
    const keymap = new Keymap(this.#x, latestKeyboard(this.#x));
    try {
      for (const group of GROUPS) {
        const layout = keymap.strokes(group);
        const strokes = keys.map((key) => layout.get(keysymOfKey(key)));
        if (strokes.every((stroke) => stroke !== undefined)) return this.#tap(window, strokes.flat(), keymap, group);
      }
      throw new Error(`The keyboard layout has no keys for "${keys.join('+')}".`);
    } finally {
      keymap.free();
    }
  }

  /** An event names its own group and modifiers, so the person's layout and Caps Lock stay as they are. */
  async type(window: number, text: string, typing: Typing): Promise<void> {
    let rest = Array.from(text, keysymOfCharacter);
    while (rest.length > 0) {
      const keyboard = latestKeyboard(this.#x);
      const layout = this.#layoutOf(keyboard);
      const type = (): Promise<number> => this.#typeSome(window, rest, keyboard, layout, typing);
      const needsLoan = rest.slice(0, MAX_LEAD).some((keysym) => !layout.has(keysym));
      const sent = await (needsLoan ? this.#spareKeys.runExclusive(() => this.#typist.tidied.then(type)) : type());
      rest = rest.slice(sent);
    }
  }

  #layoutOf(keyboard: number): Map<number, Stroke> {
    const keymap = new Keymap(this.#x, keyboard);
    const layout = keymap.strokes(0);
    keymap.free();
    return layout;
  }

  /** Types as much as one loan of the spare keys allows, and gives the number of characters. */
  async #typeSome(
    window: number,
    keysyms: number[],
    keyboard: number,
    layout: Map<number, Stroke>,
    typing: Typing,
  ): Promise<number> {
    const keymap = new Keymap(this.#x, keyboard);
    const next = keysyms.slice(0, MAX_LEAD);
    const lacking = next.filter((keysym) => !layout.has(keysym));
    let lent = new Map<number, Stroke>();
    let sent = 0;
    try {
      if (lacking.length > 0) {
        requireSpareKeys(keymap);
        lent = await lendSpareKeys(keymap, lacking, () => this.#catchUp(window, typing.signal));
      }
      for (const keysym of next) {
        const stroke = layout.get(keysym) ?? lent.get(keysym);
        if (keysym > LAST_OF_ONE_UNIT) await this.#awaitHeldBack(window, typing.signal);
        await nextTurn();
        await typing.check();
        typing.signal.throwIfAborted();
        if (!stroke || latestKeyboard(this.#x) !== keyboard) break;
        this.#tap(window, stroke, keymap, 0);
        typing.sent(1);
        sent++;
      }
      await this.#catchUp(window, typing.signal);
      return sent;
    } finally {
      // An app looks a key up only when it gets round to the event, also after a stop.
      if (lacking.length > 0) await this.#pinger.ping(window, PATIENCE_MS).finally(() => keymap.lend([]));
      keymap.free();
    }
  }

  /** Its timer for them runs only when it has nothing else to do, so on a busy machine the time alone is not enough. */
  async #awaitHeldBack(window: number, signal: AbortSignal): Promise<void> {
    await this.#catchUp(window, signal);
    await sleep(HELD_BACK_MS);
    await thoseThatRest([mainThreadOf(pidOf(this.#x, window))], REST_MS, signal);
  }

  async #catchUp(window: number, signal: AbortSignal): Promise<void> {
    if (!(await this.#pinger.ping(window, PATIENCE_MS, signal))) throw stoppedReading();
  }

  /** The event has no time. With one, the window manager would take a dialog that follows for the person's wish. */
  #tap(window: number, stroke: Stroke, keymap: Keymap, group: number): void {
    const x = this.#x;
    const key = { keycode: stroke.at(-1), state: keymap.stateOf(stroke.slice(0, -1), group) };
    const place = { window, root: x.root, child: 0, time: 0, places: [0, 0, 0, 0], sameScreen: 1 };
    for (const type of [EVENT.keyDown, EVENT.keyUp])
      x.sendEvent(window, OWNER_ONLY, KeyEvent, { type, ...place, ...key });
    x.flush();
  }
}
