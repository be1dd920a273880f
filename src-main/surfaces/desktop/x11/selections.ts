// Reads and owns X selections in every format, as section 2 of the ICCCM describes. Electron's clipboard can put back
// only the commonest formats, and does not tell when an app has read it.
import koffi from 'koffi';
import { free, UNUSED, type Connection } from './connection.ts';
import { bind } from './native.ts';
import { holdsWithin } from './wait.ts';

const xlib = bind('libX11.so.6', {
  XSelectInput: 'int (void *, ulong, long)',
  XGetSelectionOwner: 'ulong (void *, ulong)',
  XSetSelectionOwner: 'int (void *, ulong, ulong, ulong)',
  XConvertSelection: 'int (void *, ulong, ulong, ulong, ulong, ulong)',
  XChangeProperty: 'int (void *, ulong, ulong, ulong, int, int, void *, int)',
  XSendEvent: 'int (void *, ulong, int, long, void *)',
  XGetWindowProperty:
    'int (void *, ulong, ulong, long, long, int, ulong, _Out_ ulong *, _Out_ int *, _Out_ ulong *, void *, _Out_ void **)',
});
const libc = bind('libc.so.6', { memcpy: 'void *(void *, void *, size_t)' });

const HEAD = { type: 'int', serial: 'ulong', sent: 'int', display: 'void *' };
const TRANSFER = { requestor: 'ulong', selection: 'ulong', target: 'ulong', property: 'ulong', time: 'ulong' };
const SelectionRequest = koffi.struct({ ...HEAD, owner: 'ulong', ...TRANSFER });
const SelectionNotify = koffi.struct({ ...HEAD, ...TRANSFER });
const PropertyNotify = koffi.struct({ ...HEAD, window: 'ulong', atom: 'ulong', time: 'ulong', state: 'int' });
const EVENT = { property: 28, clear: 29, request: 30, notify: 31, bytes: 192 };
const PROPERTY_CHANGES = 1 << 22;
const MODE = { replace: 0, append: 2 };
/** Xlib keeps each 32-bit item in a long. */
const ITEM_BYTES: Record<number, number> = { 8: 1, 16: 2, 32: 8 };
/** No server refuses a request of this size. */
const CHUNK_BYTES = 65_536;
const ALL_WORDS = 0x1f_ff_ff_ff;
/** An owner makes each format when it is asked for it, and a large picture takes long. */
const ANSWER_MS = 3_000;
const SERVE_MS = 15;
/** These targets are questions and commands, and no formats. */
const NO_FORMATS = 'TARGETS MULTIPLE TIMESTAMP SAVE_TARGETS DELETE INSERT_SELECTION INSERT_PROPERTY'.split(' ');

export type SelectionName = 'CLIPBOARD' | 'PRIMARY';

interface Data {
  type: number;
  bits: number;
  bytes: Buffer;
}

/** The data in each format, by the format's atom. */
export type Content = Map<number, Data>;

type Request = Record<keyof typeof TRANSFER, number>;

export class Selections {
  readonly #x: Connection;
  readonly #onRead: (requestor: number, target: number) => void;
  readonly #owned = new Map<number, Content>();
  #serving: NodeJS.Timeout | undefined;
  /** How far the answer to our own latest request has come. */
  #incoming: { selection?: number; target?: number; property?: number; hasChunk?: boolean } = {};

  /** `onRead` hears of each window that has been given data. */
  constructor(x: Connection, onRead: (requestor: number, target: number) => void) {
    this.#x = x;
    this.#onRead = onRead;
    xlib.XSelectInput(x.display, x.hiddenWindow, PROPERTY_CHANGES);
  }

  /** A window, or 0 for none. */
  ownerOf(name: SelectionName): number {
    this.serve();
    return xlib.XGetSelectionOwner(this.#x.display, this.#x.atom(name));
  }

  isOurs(name: SelectionName): boolean {
    return this.ownerOf(name) === this.#x.hiddenWindow;
  }

  /** Throws if the owner does not answer. */
  async readAll(name: SelectionName): Promise<Content> {
    const x = this.#x;
    const content: Content = new Map();
    if (this.isOurs(name)) return this.#owned.get(x.atom(name)) ?? content;
    const { bytes } = (await this.read(name, x.atom('TARGETS'))) ?? { bytes: Buffer.alloc(0) };
    const targets = Array.from({ length: bytes.length >> 3 }, (_, index) => bytes.readUInt32LE(index * 8));
    for (const target of new Set(targets).difference(new Set([0, ...NO_FORMATS.map((each) => x.atom(each))]))) {
      const data = await this.read(name, target);
      if (data) content.set(target, data);
    }
    return content;
  }

  /** Undefined if there is no owner, or it has no such format. */
  async read(name: SelectionName, target: number): Promise<Data | undefined> {
    const x = this.#x;
    const selection = x.atom(name);
    this.#incoming = { selection, target };
    xlib.XConvertSelection(x.display, selection, target, x.atom('_CHAPERONE_SELECTION'), x.hiddenWindow, 0);
    await this.#await(() => this.#incoming.property !== undefined);
    if (this.#incoming.property === 0) return undefined;
    const first = this.#take();
    if (first.type !== x.atom('INCR')) return first.type === 0 ? undefined : first;
    const chunks: Data[] = [];
    do {
      await this.#await(() => this.#incoming.hasChunk === true);
      chunks.push(this.#take());
    } while (chunks.at(-1)!.bytes.length > 0);
    return { ...chunks[0]!, bytes: Buffer.concat(chunks.map(({ bytes }) => bytes)) };
  }

  /** Offers the content until another program takes the selection. */
  own(name: SelectionName, content: Content): void {
    const x = this.#x;
    this.#owned.set(x.atom(name), content);
    xlib.XSetSelectionOwner(x.display, x.atom(name), x.hiddenWindow, 0);
    x.sync();
    this.#serving ??= setInterval(() => this.serve(), SERVE_MS);
  }

  disown(name: SelectionName): void {
    xlib.XSetSelectionOwner(this.#x.display, this.#x.atom(name), 0, 0);
    this.#x.sync();
  }

  /** Takes in the events that have arrived, and answers those that ask for data. */
  serve(): void {
    const x = this.#x;
    for (const event of x.events()) {
      const type = event.readInt32LE(0);
      if (type === EVENT.request) this.#answer(koffi.decode(event, SelectionRequest));
      else if (type === EVENT.property) this.#incoming.hasChunk ||= koffi.decode(event, PropertyNotify).state === 0;
      else if (type === EVENT.clear) this.#forgetLost();
      else if (type === EVENT.notify) {
        const { selection, target, property } = koffi.decode(event, SelectionNotify);
        if (selection === this.#incoming.selection && target === this.#incoming.target)
          this.#incoming.property = property;
      }
    }
  }

  /** The news of a loss may arrive after the selection has been taken again, so the server is asked. */
  #forgetLost(): void {
    for (const selection of this.#owned.keys())
      if (xlib.XGetSelectionOwner(this.#x.display, selection) !== this.#x.hiddenWindow) this.#owned.delete(selection);
    if (this.#owned.size > 0) return;
    clearInterval(this.#serving);
    this.#serving = undefined;
  }

  #answer(request: Request): void {
    const x = this.#x;
    const { requestor, selection, target, time } = request;
    const property = request.property || target;
    const content: Content = this.#owned.get(selection) ?? new Map();
    const targets = BigUint64Array.from([x.atom('TARGETS'), ...content.keys()], BigInt);
    const list = { type: x.atom('ATOM'), bits: 32, bytes: Buffer.from(targets.buffer) };
    const data = target === x.atom('TARGETS') ? list : content.get(target);
    for (let start = 0; data && (start === 0 || start < data.bytes.length); start += CHUNK_BYTES) {
      const chunk = data.bytes.subarray(start, start + CHUNK_BYTES);
      const [mode, items] = [start === 0 ? MODE.replace : MODE.append, chunk.length / ITEM_BYTES[data.bits]!];
      xlib.XChangeProperty(x.display, requestor, property, data.type, data.bits, mode, chunk, items);
    }
    if (content.has(target)) this.#onRead(requestor, target);
    const event = Buffer.alloc(EVENT.bytes);
    const head = { type: EVENT.notify, serial: 0, sent: 1, display: null };
    koffi.encode(event, SelectionNotify, {
      ...head,
      requestor,
      selection,
      target,
      time,
      property: data ? property : 0,
    });
    xlib.XSendEvent(x.display, requestor, 0, 0, event);
    x.sync();
  }

  async #await(hasCome: () => boolean): Promise<void> {
    const probe = (): boolean => {
      this.serve();
      return hasCome();
    };
    if (!(await holdsWithin(ANSWER_MS, probe))) throw new Error('the program that holds the clipboard does not answer');
  }

  /** Reads what an owner has put on our window. Deleting it asks for the next chunk. */
  #take(): Data {
    const x = this.#x;
    const [type, bits, count, address] = [[0], [0], [0], [null]];
    this.#incoming.hasChunk = false;
    const request = [x.display, x.hiddenWindow, x.atom('_CHAPERONE_SELECTION'), 0, ALL_WORDS, 1, 0];
    xlib.XGetWindowProperty(...request, type, bits, count, UNUSED, address);
    const bytes = Buffer.alloc(count[0]! * (ITEM_BYTES[bits[0]!] ?? 0));
    if (bytes.length > 0) libc.memcpy(bytes, address[0], bytes.length);
    free(address[0]!);
    return { type: type[0]!, bits: bits[0]!, bytes };
  }
}
