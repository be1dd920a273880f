import koffi from 'koffi';
import type { Point, Rect } from '../../../../src-shared/geometry.ts';
import { bind, readArray, type Pointer } from './native.ts';

const xlib = bind('libX11.so.6', {
  XOpenDisplay: 'void *(str)',
  XDisplayString: 'str (void *)',
  XCloseDisplay: 'int (void *)',
  XDefaultRootWindow: 'ulong (void *)',
  XESetWireToError: 'void *(void *, int, void *)',
  XQueryExtension: 'int (void *, str, void *, void *, void *)',
  XSync: 'int (void *, int)',
  XFlush: 'int (void *)',
  XNextRequest: 'ulong (void *)',
  XLastKnownRequestProcessed: 'ulong (void *)',
  XFree: 'int (void *)',
  XGrabServer: 'int (void *)',
  XUngrabServer: 'int (void *)',
  XInternAtom: 'ulong (void *, str, int)',
  XCreateSimpleWindow: 'ulong (void *, ulong, int, int, uint, uint, uint, ulong, ulong)',
  XGetGeometry: 'int (void *, ulong, void *, _Out_ int *, _Out_ int *, _Out_ int *, _Out_ int *, void *, void *)',
  XQueryPointer: 'int (void *, ulong, void *, void *, _Out_ int *, _Out_ int *, void *, void *, _Out_ int *)',
  XGetWindowProperty:
    'int (void *, ulong, ulong, long, long, int, ulong, void *, _Out_ int *, _Out_ ulong *, void *, _Out_ void **)',
  XSendEvent: 'int (void *, ulong, int, long, void *)',
  XPending: 'int (void *)',
  XNextEvent: 'int (void *, void *)',
});

export const free: (address: Pointer | null) => void = xlib.XFree;

/** Room for an output that nobody reads. */
export const UNUSED = Buffer.alloc(8);

export const CLIENT_MESSAGE = 33;

export const ClientMessage = koffi.struct({
  type: 'int',
  serial: 'ulong',
  sent: 'int',
  display: 'void *',
  window: 'ulong',
  messageType: 'ulong',
  format: 'int',
  data: koffi.array('long', 5, 'Array'),
});

const EVENT_BYTES = 192;
const MAX_PROPERTY_WORDS = 4096;

let errors = 0;
const countError = koffi.register(
  () => {
    errors++;
    return 0;
  },
  koffi.pointer(koffi.proto('int', ['void *', 'void *', 'void *'])),
);

/** A connection to the X server on which no X error is fatal: a window may vanish between any two requests. */
export class Connection {
  readonly root: number;
  /** A window of ours that is never shown, for requests that need one. */
  readonly hiddenWindow: number;
  readonly #event = Buffer.alloc(EVENT_BYTES);
  readonly #atoms = new Map<string, number>();
  readonly #extensions = new Map<string, boolean>();
  #display: Pointer | null;

  constructor(name = process.env.DISPLAY) {
    this.#display = xlib.XOpenDisplay(name ?? null);
    if (!this.#display) throw new Error('Cannot reach an X11 display. Set DISPLAY to the one that you are using.');
    // XSetErrorHandler is one setting for the whole process, which GTK and Chromium keep swapping. This hook belongs to
    // our connection alone, and an error that it declines never reaches their handler.
    for (let code = 1; code < 256; code++) xlib.XESetWireToError(this.display, code, countError);
    this.root = xlib.XDefaultRootWindow(this.display);
    this.hiddenWindow = xlib.XCreateSimpleWindow(this.display, this.root, 0, 0, 1, 1, 0, 0, 0);
  }

  get display(): Pointer {
    if (!this.#display) throw new Error('The connection to the X11 display is closed.');
    return this.#display;
  }

  /** Throws once it is closed, so that nothing connects again behind a closed surface. */
  get name(): string {
    return xlib.XDisplayString(this.display);
  }

  has(extension: string): boolean {
    if (!this.#extensions.has(extension)) {
      this.#extensions.set(extension, xlib.XQueryExtension(this.display, extension, UNUSED, UNUSED, UNUSED) !== 0);
    }
    return this.#extensions.get(extension)!;
  }

  /** Returns once the server has carried out every request so far. */
  sync(): void {
    xlib.XSync(this.display, 0);
  }

  /** Sends the requests so far, and does not wait for the server. */
  flush(): void {
    xlib.XFlush(this.display);
  }

  /** Whether the server carried out these requests without an error. */
  succeeds(requests: () => void): boolean {
    // An error of an earlier request must not be counted.
    if (xlib.XLastKnownRequestProcessed(this.display) !== xlib.XNextRequest(this.display) - 1) this.sync();
    const before = errors;
    requests();
    this.sync();
    return errors === before;
  }

  /** Runs requests with no other client's in between. */
  atomically<Result>(requests: () => Result): Result {
    xlib.XGrabServer(this.display);
    try {
      return requests();
    } finally {
      xlib.XUngrabServer(this.display);
      this.sync();
    }
  }

  atom(name: string): number {
    if (!this.#atoms.has(name)) this.#atoms.set(name, xlib.XInternAtom(this.display, name, 0));
    return this.#atoms.get(name)!;
  }

  /** The items of a property, be they bytes or numbers. Empty if the property or the window is not there. */
  property(window: number, name: string): number[] {
    const [format, count, data] = [[0], [0], [null]];
    const request = [this.display, window, this.atom(name), 0, MAX_PROPERTY_WORDS, 0, 0];
    if (xlib.XGetWindowProperty(...request, UNUSED, format, count, UNUSED, data) !== 0) return [];
    // Xlib hands out each 32-bit item as a long.
    const items = readArray(data[0]!, format[0] === 32 ? 'long' : 'uint8', count[0]!).map(Number);
    free(data[0]!);
    return items;
  }

  /** Where a window lies in its parent. Empty if it has gone. */
  geometry(window: number): Rect {
    const [x, y, width, height] = [[0], [0], [0], [0]];
    xlib.XGetGeometry(this.display, window, UNUSED, x, y, width, height, UNUSED, UNUSED);
    return { x: x[0]!, y: y[0]!, width: width[0]!, height: height[0]! };
  }

  /** Where the pointer is, and how many of its buttons are down. */
  pointer(): { at: Point; buttons: number } {
    const [x, y, mask] = [[0], [0], [0]];
    xlib.XQueryPointer(this.display, this.root, UNUSED, UNUSED, x, y, UNUSED, UNUSED, mask);
    const buttons = [1, 2, 3].filter((button) => mask[0]! & (0x80 << button)).length;
    return { at: { x: x[0]!, y: y[0]! }, buttons };
  }

  /** Sends a client message about `window` to whoever listens on `to` with `mask`, or to its owner if that is 0. */
  sendMessage(to: number, mask: number, window: number, type: string, data: number[]): void {
    this.sendEvent(to, mask, ClientMessage, {
      type: CLIENT_MESSAGE,
      window,
      messageType: this.atom(type),
      format: 32,
      data,
    });
    this.sync();
  }

  /** Queues an event of any kind for the same receivers. */
  sendEvent(to: number, mask: number, layout: typeof ClientMessage, fields: object): void {
    const event = Buffer.alloc(EVENT_BYTES);
    koffi.encode(event, layout, { ...fields, serial: 0, sent: 1, display: null });
    xlib.XSendEvent(this.display, to, 0, mask, event);
  }

  /** Takes the events that have arrived. They share one buffer, so each is good only until the next. */
  *events(): Generator<Buffer> {
    while (xlib.XPending(this.display) > 0) {
      xlib.XNextEvent(this.display, this.#event);
      yield this.#event;
    }
  }

  close(): void {
    if (this.#display) xlib.XCloseDisplay(this.#display);
    this.#display = null;
  }
}
