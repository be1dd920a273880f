import koffi from 'koffi';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Point } from '../../src-shared/geometry.ts';

const x11 = koffi.load('libX11.so.6');
const xi = koffi.load('libXi.so.6');
const xtst = koffi.load('libXtst.so.6');

const XOpenDisplay = x11.func('void *XOpenDisplay(str)');
const XCloseDisplay = x11.func('int XCloseDisplay(void *)');
const XSync = x11.func('int XSync(void *, int)');
const XDefaultRootWindow = x11.func('ulong XDefaultRootWindow(void *)');
const XStringToKeysym = x11.func('ulong XStringToKeysym(str)');
const XKeysymToKeycode = x11.func('uint8 XKeysymToKeycode(void *, ulong)');
const XQueryKeymap = x11.func('int XQueryKeymap(void *, void *)');
const XQueryPointer = x11.func(
  'int XQueryPointer(void *, ulong, void *, void *, void *, void *, void *, void *, void *)',
);
const XIQueryDevice = xi.func('void *XIQueryDevice(void *, int, _Out_ int *)');
const XOpenDevice = xi.func('void *XOpenDevice(void *, ulong)');
const fakeKey = xtst.func('int XTestFakeDeviceKeyEvent(void *, void *, uint, int, int *, int, ulong)');
const fakeButton = xtst.func('int XTestFakeDeviceButtonEvent(void *, void *, uint, int, int *, int, ulong)');
const fakeCoreButton = xtst.func('int XTestFakeButtonEvent(void *, uint, int, ulong)');
const fakeMotion = xtst.func('int XTestFakeDeviceMotionEvent(void *, void *, int, int, int *, int, ulong)');

const DeviceInfo = koffi.struct({ id: 'int', name: 'str', rest: koffi.array('int', 4), classes: 'void *' });

/**
 * A simulated person. Its input comes from Xvfb's own keyboard and mouse, so the server reports it as it would report
 * hardware, and the product needs no hook to tell it from its own.
 */
export class Person {
  readonly #display;
  readonly #keyboard;
  readonly #mouse;

  constructor(display: string) {
    this.#display = XOpenDisplay(display);
    if (!this.#display) throw new Error(`Cannot open display ${display}`);
    const count = [0];
    const devices = koffi.decode(XIQueryDevice(this.#display, 0, count), DeviceInfo, count[0]);
    const open = (name) => XOpenDevice(this.#display, devices.find((device) => device.name === name).id);
    this.#keyboard = open('Xvfb keyboard');
    this.#mouse = open('Xvfb mouse');
  }

  moveTo({ x, y }: Point) {
    fakeMotion(this.#display, this.#mouse, 0, 0, [Math.round(x), Math.round(y)], 2, 0);
    XSync(this.#display, 0);
  }

  nudge(dx: number, dy: number) {
    const { x, y } = this.pointer();
    this.moveTo({ x: x + dx, y: y + dy });
  }

  /** Keeps the hand moving a little around where it is. */
  async fidget(ms: number) {
    const end = Date.now() + ms;
    for (let step = 2; Date.now() < end; step = -step) {
      this.nudge(step, step / 2);
      await sleep(20);
    }
  }

  /** The time runs from before the press, so that a stall cannot put a move after the app has found the hand at rest. */
  clickAndFidget(ms: number) {
    const end = Date.now() + ms;
    this.buttonDown();
    this.buttonUp();
    return this.fidget(end - Date.now());
  }

  glideTo(point: Point) {
    const from = this.pointer();
    for (const part of [0.25, 0.5, 0.75, 1]) {
      this.moveTo({ x: from.x + (point.x - from.x) * part, y: from.y + (point.y - from.y) * part });
    }
  }

  click(point: Point, button = 1) {
    this.glideTo(point);
    this.buttonDown(button);
    this.buttonUp(button);
  }

  rightClick(point: Point) {
    this.click(point, 3);
  }

  buttonDown(button = 1) {
    this.#send(fakeButton, this.#mouse, button, true);
  }

  buttonUp(button = 1) {
    this.#send(fakeButton, this.#mouse, button, false);
  }

  /** Xvfb's mouse has no wheel, so this alone comes from the XTEST device. A recording hears it all the same. */
  turnWheel(direction: 'up' | 'down') {
    for (const down of [1, 0]) fakeCoreButton(this.#display, direction === 'up' ? 4 : 5, down, 0);
    XSync(this.#display, 0);
  }

  /** Presses a chord of keysym names, such as 'Control_L', 'a', and lets go of it. */
  press(...names: string[]) {
    for (const name of names) this.keyDown(name);
    for (const name of names.toReversed()) this.keyUp(name);
  }

  /** Types letters without a pause until `work` has ended, and at least `least` of them. Gives what it typed. */
  async typeThroughout(work: Promise<unknown>, least: number, everyMs = 30) {
    let [typed, isOver] = ['', false];
    void Promise.allSettled([work]).then(() => (isOver = true));
    while (!isOver || typed.length < least) {
      // No run of these letters repeats soon, so a key that is lost cannot go unnoticed.
      const letter = String.fromCharCode(97 + ((typed.length * 7 + Math.floor(typed.length / 26)) % 26));
      const endsLine = typed.length % 60 === 59;
      this.press(endsLine ? 'Return' : letter);
      typed += endsLine ? '\n' : letter;
      await sleep(everyMs);
    }
    return typed;
  }

  keyDown(name: string) {
    this.#send(fakeKey, this.#keyboard, this.#keycode(name), true);
  }

  keyUp(name: string) {
    this.#send(fakeKey, this.#keyboard, this.#keycode(name), false);
  }

  pointer(): Point {
    const { x, y } = this.#queryPointer();
    return { x, y };
  }

  /** The keycodes and buttons that are down on the server, whoever pressed them. */
  held() {
    const bits = Buffer.alloc(32);
    XQueryKeymap(this.#display, bits);
    const { mask } = this.#queryPointer();
    return {
      keys: [...Array(256).keys()].filter((code) => bits[code >> 3] & (1 << (code & 7))),
      buttons: [1, 2, 3, 4, 5].filter((button) => mask & (0x80 << button)),
    };
  }

  /** Call this before the desktop closes: Xlib ends a process that uses a dead display. */
  close() {
    XCloseDisplay(this.#display);
  }

  #send(fake, device, code: number, down: boolean) {
    fake(this.#display, device, code, Number(down), null, 0, 0);
    XSync(this.#display, 0);
  }

  #keycode(name: string) {
    const code = XKeysymToKeycode(this.#display, XStringToKeysym(name));
    if (!code) throw new Error(`The keyboard has no key ${name}`);
    return code;
  }

  #queryPointer() {
    const [unused, x, y, mask] = Array.from({ length: 4 }, () => new Int32Array(2));
    XQueryPointer(this.#display, XDefaultRootWindow(this.#display), unused, unused, x, y, unused, unused, mask);
    return { x: x[0], y: y[0], mask: mask[0] };
  }
}
