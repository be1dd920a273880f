import koffi from 'koffi';
import { CLIENT_MESSAGE, ClientMessage, type Connection } from './connection.ts';
import { bind } from './native.ts';
import { holdsWithin } from './wait.ts';

const xlib = bind('libX11.so.6', { XSelectInput: 'int (void *, ulong, long)' });

/** GTK and Chromium answer to those who watch the root window's children, and Qt to those who watch that window itself. */
const ANSWERS = (1 << 19) | (1 << 17);
/** All that can be done for an app that answers no pings is to give it this much time. */
const GRACE_MS = 150;
/** On a busy machine an app takes over a second to build a file dialog, and the next keys are meant for that. */
export const DRAIN_MS = 3_000;

/** Learns when an app has read its events: it answers a ping only after all that came before. */
export class Pinger {
  readonly #x: Connection;
  readonly #waiting = new Set<number>();
  #serial = 0;

  constructor(x: Connection) {
    this.#x = x;
  }

  takesPings(window: number): boolean {
    return this.#x.property(window, 'WM_PROTOCOLS').includes(this.#x.atom('_NET_WM_PING'));
  }

  /** False if the window's app has not caught up within `ms`. */
  async ping(window: number, ms: number, signal?: AbortSignal): Promise<boolean> {
    const x = this.#x;
    const ping = x.atom('_NET_WM_PING');
    if (!this.takesPings(window)) {
      await holdsWithin(GRACE_MS, () => window === 0 || x.geometry(window).width === 0, signal);
      return true;
    }
    const serial = ++this.#serial;
    this.#waiting.add(serial);
    // Answers go to the root window. We listen only while one is due, so that nothing piles up in between.
    xlib.XSelectInput(x.display, x.root, ANSWERS);
    try {
      x.sendMessage(window, 0, window, 'WM_PROTOCOLS', [ping, serial, window, 0, 0]);
      // A window that closes meanwhile has nothing left to read.
      return await holdsWithin(ms, () => this.#isAnswered(serial) || !this.takesPings(window), signal);
    } finally {
      this.#waiting.delete(serial);
      if (this.#waiting.size === 0) xlib.XSelectInput(x.display, x.root, 0);
      x.sync();
    }
  }

  #isAnswered(serial: number): boolean {
    for (const event of this.#x.events()) {
      const { type, data } = koffi.decode(event, ClientMessage);
      if (type === CLIENT_MESSAGE && data[0] === this.#x.atom('_NET_WM_PING')) this.#waiting.delete(data[1]);
    }
    return !this.#waiting.has(serial);
  }
}
