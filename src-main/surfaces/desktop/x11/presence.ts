import koffi from 'koffi';
import { distance, type Point } from '../../../../src-shared/geometry.ts';
import type { PresenceReading, Presses } from '../../surface.ts';
import { PressLog } from '../press-log.ts';
import { Connection } from './connection.ts';
import { keysymNamed } from './keymap.ts';
import { bind, bitsOf } from './native.ts';
import { holdsWithin } from './wait.ts';
import type { Change, XtestDevices } from './xtest.ts';

const xlib = bind('libX11.so.6', {
  XGetEventData: 'int (void *, void *)',
  XFreeEventData: 'void (void *, void *)',
  XQueryKeymap: 'int (void *, void *)',
  XKeysymToKeycode: 'uint8 (void *, ulong)',
});

const xi = bind('libXi.so.6', {
  XIQueryVersion: 'int (void *, _Inout_ int *, _Inout_ int *)',
  XISelectEvents: 'int (void *, ulong, void *, int)',
});

const EventMask = koffi.struct({ device: 'int', length: 'int', mask: 'void *' });
const HEADER = { type: 'int', serial: 'ulong', sent: 'int', display: 'void *', extension: 'int', kind: 'int' };
const Cookie = koffi.struct({ ...HEADER, cookie: 'uint', data: 'void *' });
const RawEvent = koffi.struct({ ...HEADER, time: 'ulong', device: 'int', source: 'int', code: 'int' });

const ALL_MASTER_DEVICES = 1;
const RAW = { keyDown: 13, keyUp: 14, buttonDown: 15, buttonUp: 16, motion: 17, touchBegin: 22, touchUpdate: 23 };
const LAST_BUTTON = 3;
/** Window managers switch windows with these. */
const SWITCHES = ['Alt_L', 'Alt_R', 'Super_L', 'Super_R'];

/** How often events are taken in while nobody asks. It bounds the queue, and the error in `quietMs`. */
const IDLE_MS = 200;
/** A window manager holds input back while it handles a click, so our own may show up this late. */
const LATE_MS = 2_000;
/** How long keys that were found up are taken to be up, as long as no event counts. */
const KEYS_UP_MS = 20;

/**
 * Tells our input from anyone else's. Hardware gives itself away by its device. All programs share the XTEST devices, so
 * an event from those is ours only if it was announced here. A warp raises no event and shows only as pointer drift.
 */
export class InputWatch {
  readonly #x: Connection;
  readonly #devices: XtestDevices;
  readonly #timer = setInterval(() => this.#takeIn(), IDLE_MS).unref();
  readonly #ourDown = { keyboard: new Set<number>(), pointer: new Set<number>() };
  readonly #presses = new PressLog();
  readonly #switches: number[];
  #announced: (Change & { at: number })[] = [];
  /** Where the pointer may rightly be: one place, or two while a move of ours is under way. */
  #places: Point[];
  #count = 0;
  #roseAt = -Infinity;
  /** When every key was last found up. */
  #keysUp: { count: number; at: number } | undefined;

  /** Undefined before XInput 2.2, because older servers hide raw events while any window holds a grab. */
  static open(devices: XtestDevices): InputWatch | undefined {
    const x = new Connection();
    const [major, minor] = [[2], [2]];
    if (xi.XIQueryVersion(x.display, major, minor) === 0 && minor[0]! >= 2) return new InputWatch(x, devices);
    x.close();
    return undefined;
  }

  private constructor(x: Connection, devices: XtestDevices) {
    this.#x = x;
    this.#devices = devices;
    // The server takes the touch events only as a set of three, the last of which ends a touch.
    const kinds = [...Object.values(RAW), RAW.touchUpdate + 1];
    const mask = Uint32Array.of(kinds.reduce((bits, kind) => bits | (1 << kind), 0));
    const selection = { device: ALL_MASTER_DEVICES, length: mask.byteLength, mask };
    xi.XISelectEvents(x.display, x.root, koffi.as(selection, koffi.pointer(EventMask)), 1);
    this.#places = [x.pointer().at];
    this.#switches = SWITCHES.map((name) => xlib.XKeysymToKeycode(x.display, keysymNamed(name)));
  }

  read(): PresenceReading {
    // Ours are counted first: a release of ours can be taken in just after the server has said that its button is down.
    const ours = [1, 2, 3].filter((code) => this.#isOurs('pointer', code)).length;
    const { buttons } = this.#takeIn();
    const holding = this.#isKeyHeld() || buttons > ours;
    return { count: this.#count, quietMs: performance.now() - this.#roseAt, holding };
  }

  presses(): Presses {
    this.#takeIn();
    return this.#presses.read();
  }

  /** Call this directly before sending these changes. */
  announce(changes: Change[]): void {
    const at = performance.now();
    for (const change of changes) {
      this.#announced.push({ ...change, at });
      if (change.down) this.#ourDown[change.device].add(change.code);
      else this.#ourDown[change.device].delete(change.code);
    }
  }

  /** Runs our own move of the pointer, and waits for it to arrive. */
  async moving(to: Point, move: () => Promise<void>): Promise<void> {
    this.#takeIn();
    const count = this.#count;
    this.#places.push(to);
    await move();
    await holdsWithin(LATE_MS, () => distance(this.#takeIn().at, to) === 0 || this.#count > count);
    this.#places = [to];
  }

  /** Whether the server has passed on all the input that we sent. */
  caughtUp(): boolean {
    this.#takeIn();
    return this.#announced.length === 0;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#x.close();
  }

  /**
   * The server's own state is asked, so no missed release can leave this true. Once it has been false, it can turn true
   * only after an event that counts. With Slow Keys, though, the key goes down well after its event.
   */
  #isKeyHeld(): boolean {
    if (this.#keysUp?.count === this.#count && performance.now() - this.#keysUp.at < KEYS_UP_MS) return false;
    const keys = Buffer.alloc(32);
    xlib.XQueryKeymap(this.#x.display, keys);
    const down = bitsOf(keys);
    if (down.length === 0) this.#keysUp = { count: this.#count, at: performance.now() };
    return down.some((code) => !this.#isOurs('keyboard', code));
  }

  #isOurs(device: Change['device'], code: number): boolean {
    return this.#ourDown[device].has(code) || this.#announced.some((c) => c.device === device && c.code === code);
  }

  /** Counts what others have done since the last time, and returns the state of the pointer. */
  #takeIn(): { at: Point; buttons: number } {
    // The reply comes after every earlier event, so those are all in the queue by now.
    const { at, buttons } = this.#x.pointer();
    for (const event of this.#x.events()) {
      if (!xlib.XGetEventData(this.#x.display, event)) continue;
      const raw = koffi.decode(koffi.decode(event, Cookie).data, RawEvent);
      xlib.XFreeEventData(this.#x.display, event);
      if (this.#strikeOff(raw)) continue;
      this.#rise();
      this.#notePress(raw);
    }
    this.#announced = this.#announced.filter((change) => performance.now() - change.at < LATE_MS);
    if (!this.#places.some((place) => distance(place, at) === 0)) {
      this.#rise();
      this.#places = [at];
    }
    return { at, buttons };
  }

  /** Whether this event is one that we announced. Each announcement excuses one event. */
  #strikeOff({ kind, source, code }: { kind: number; source: number; code: number }): boolean {
    if (kind > RAW.buttonUp) return false;
    const down = kind === RAW.keyDown || kind === RAW.buttonDown;
    const index = this.#announced.findIndex(
      (change) => this.#devices[change.device] === source && change.code === code && change.down === down,
    );
    if (index >= 0) this.#announced.splice(index, 1);
    return index >= 0;
  }

  /** A switcher changes the window when its modifier comes up. */
  #notePress({ kind, code }: { kind: number; code: number }): void {
    if (kind <= RAW.keyUp && this.#switches.includes(code)) this.#presses.note('switch');
    else if (kind === RAW.keyDown) this.#presses.note('key');
    else if (kind === RAW.touchBegin || (kind === RAW.buttonDown && code <= LAST_BUTTON)) this.#presses.note('click');
  }

  #rise(): void {
    this.#count++;
    this.#roseAt = performance.now();
  }
}
