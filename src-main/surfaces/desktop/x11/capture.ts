import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { intersect, snap, subtract, whole, type Rect } from '../../../../src-shared/geometry.ts';
import { blank, crop, fill, type Bitmap } from '../../../vision/bitmap.ts';
import type { Window } from '../../surface.ts';
import type { Connection } from './connection.ts';
import { listDisplays } from './displays.ts';
import { bind } from './native.ts';
import type { Pinger } from './ping.ts';
import { PixelReader } from './pixels.ts';
import { isAwake, mainThreadOf } from './threads.ts';
import { lineage, screenBounds } from './tree.ts';
import { idOf } from './windows.ts';

const xlib = bind('libX11.so.6', { XFreePixmap: 'int (void *, ulong)' });
const composite = bind('libXcomposite.so.1', {
  XCompositeRedirectWindow: 'void (void *, ulong, int)',
  XCompositeUnredirectWindow: 'void (void *, ulong, int)',
  XCompositeNameWindowPixmap: 'ulong (void *, ulong)',
});

const AUTOMATIC = 0;
const BLACK = 0;
const PIXELS_PER_TURN = 1 << 20;
/** X cannot address more. */
const MAX_EDGE = 32_767;
const ANSWER_MS = 4_000;
/** An app gets this long to repaint what was covered, and is done once it rests and has been still for STILL_MS. */
const REPAINT_MS = 1_500;
const STILL_MS = 120;
const SAMPLE_MS = 30;
/** A window that is operated in the background keeps a picture of its own for this long after its last capture. */
const KEPT_MS = 120_000;
const NOT_RESPONDING = 'The app is not responding, so the covered part of its window cannot be drawn.';

export class Camera {
  readonly pixels: PixelReader;
  readonly #x: Connection;
  readonly #pinger: Pinger;
  /** The top-level windows whose pictures are kept. */
  readonly #kept = new Map<number, NodeJS.Timeout>();

  constructor(x: Connection, pinger: Pinger) {
    this.#x = x;
    this.#pinger = pinger;
    this.pixels = new PixelReader(x);
  }

  async capture(wanted: Rect, signal: AbortSignal, spare?: Bitmap): Promise<Bitmap> {
    signal.throwIfAborted();
    const x = this.#x;
    const area = snap(wanted);
    const bitmap = this.#read(x.root, x.geometry(x.root), area, spare);
    // Monitors of different sizes leave corners of the screen that nobody sees.
    let unseen = [area];
    for (const { bounds } of listDisplays(x)) unseen = unseen.flatMap((part) => subtract(part, bounds));
    for (const part of unseen) fill(bitmap, within(area, part), BLACK);
    return opaque(bitmap);
  }

  /**
   * `covered` are the parts of the window that are hidden, by another or by the edge of the screen. With `keeps`, the
   * window keeps its picture, so that the next capture need not wait for it and its app does not take it for hidden.
   */
  async captureWindow(window: Window, covered: Rect[], signal: AbortSignal, keeps = false): Promise<Bitmap> {
    const isCovered = covered.length > 0;
    signal.throwIfAborted();
    const x = this.#x;
    const client = idOf(x, window);
    const topLevel = lineage(x, client).at(-1)!;
    if (!x.has('Composite')) {
      if (isCovered) throw new Error('This X server cannot capture a covered window. Bring the window forward first.');
      return this.capture(window.bounds, signal);
    }
    // Under a compositor each window has a picture of its own already. Otherwise we ask for one.
    const kept = this.#readOwnPicture(topLevel, window.bounds);
    this.#kept.get(topLevel)?.refresh();
    if (kept) return opaque(kept);
    let isWhole = !isCovered;
    const read = () => {
      const picture = this.#readOwnPicture(topLevel, window.bounds);
      if (!picture) throw new Error('That window is not showing. Bring it forward first.');
      return picture;
    };
    try {
      // The window manager repaints the frame, which says nothing of the app.
      const inside = intersect(screenBounds(x, client), window.bounds);
      const screen = x.geometry(x.root);
      const shown = inside && intersect(inside, screen);
      const parts = covered.flatMap((part) => (shown && intersect(part, shown)) ?? []);
      const [covers, first] = x.atomically(() => {
        const onScreen = parts.map((part) => this.#read(x.root, screen, part));
        composite.XCompositeRedirectWindow(x.display, topLevel, AUTOMATIC);
        return [onScreen, read()] as const;
      });
      if (!isCovered) return await opaque(first);
      // The new picture starts as a copy of the screen, so it shows the covering windows until the app repaints.
      if (!(await this.#pinger.ping(client, ANSWER_MS, signal))) throw new Error(NOT_RESPONDING);
      const picture = await opaque(await repainted(first, read, window.pid, signal));
      for (const [i, part] of parts.entries()) {
        const cover = await opaque(covers[i]!);
        // An app that has answered may well have the same plain colour there.
        if (isPlain(cover) && this.#pinger.takesPings(client)) continue;
        if (crop(picture, within(window.bounds, part)).data.equals(cover.data)) throw new Error(NOT_RESPONDING);
      }
      isWhole = true;
      return picture;
    } finally {
      if (keeps && isWhole) this.#keep(topLevel);
      else this.#letGo(topLevel);
    }
  }

  close(): void {
    for (const timer of this.#kept.values()) clearTimeout(timer);
    this.pixels.close();
  }

  #keep(topLevel: number): void {
    clearTimeout(this.#kept.get(topLevel));
    this.#kept.set(topLevel, setTimeout(() => this.#letGo(topLevel), KEPT_MS).unref());
  }

  #letGo(topLevel: number): void {
    clearTimeout(this.#kept.get(topLevel));
    this.#kept.delete(topLevel);
    composite.XCompositeUnredirectWindow(this.#x.display, topLevel, AUTOMATIC);
    this.#x.sync();
  }

  /** A part of a window, where that has a picture of its own already. */
  async keptPart(window: Window, part: Rect | undefined): Promise<Bitmap | undefined> {
    if (!part || !this.#x.has('Composite')) return undefined;
    const topLevel = lineage(this.#x, idOf(this.#x, window)).at(-1)!;
    this.#kept.get(topLevel)?.refresh();
    const picture = this.#readOwnPicture(topLevel, part);
    return picture && opaque(picture);
  }

  #readOwnPicture(topLevel: number, area: Rect): Bitmap | undefined {
    const x = this.#x;
    let pixmap = 0;
    if (!x.succeeds(() => (pixmap = composite.XCompositeNameWindowPixmap(x.display, topLevel)))) return undefined;
    try {
      return this.#read(pixmap, x.geometry(topLevel), area);
    } finally {
      xlib.XFreePixmap(x.display, pixmap);
    }
  }

  /** Reads `area` of something that lies at `place`. What is outside it comes out black. */
  #read(drawable: number, place: Rect, area: Rect, spare?: Bitmap): Bitmap {
    if (![area.width, area.height].every((edge) => edge > 0 && edge <= MAX_EDGE)) {
      throw new Error(`An area of ${area.width} by ${area.height} points cannot be captured.`);
    }
    const shared = intersect(place, area);
    if (!shared) return blank(area, BLACK);
    const part = this.pixels.read(drawable, within(place, shared), spare?.data);
    if (part.width === area.width && part.height === area.height) return part;
    const bitmap = blank(area, BLACK);
    const { x, y } = within(area, shared);
    const rowBytes = part.width * 4;
    for (let row = 0; row < part.height; row++) {
      part.data.copy(bitmap.data, ((y + row) * area.width + x) * 4, row * rowBytes, (row + 1) * rowBytes);
    }
    return bitmap;
  }
}

/** `rect` as measured from the corner of `outer`. */
function within(outer: Rect, rect: Rect): Rect {
  return { ...whole(rect), x: rect.x - outer.x, y: rect.y - outer.y };
}

const isPlain = ({ data }: Bitmap): boolean => data.subarray(4).equals(data.subarray(0, -4));

async function repainted(first: Bitmap, read: () => Bitmap, pid: number, signal: AbortSignal): Promise<Bitmap> {
  const deadline = performance.now() + REPAINT_MS;
  let [latest, changedAt] = [first, Infinity];
  while (performance.now() < deadline) {
    await sleep(SAMPLE_MS, undefined, { signal });
    // The frame is repainted at once, while the app may still be waiting for a core.
    const mayBeDone = performance.now() >= changedAt + STILL_MS && !isAwake(mainThreadOf(pid));
    const next = read();
    if (!next.data.equals(latest.data)) [latest, changedAt] = [next, performance.now()];
    else if (mayBeDone) break;
  }
  return latest;
}

async function opaque(bitmap: Bitmap): Promise<Bitmap> {
  const pixels = new Int32Array(bitmap.data.buffer, bitmap.data.byteOffset, bitmap.width * bitmap.height);
  for (let start = 0; start < pixels.length; start += PIXELS_PER_TURN) {
    if (start > 0) await nextTurn();
    setAlpha(pixels.subarray(start, start + PIXELS_PER_TURN));
  }
  return bitmap;
}

function setAlpha(pixels: Int32Array): void {
  for (let i = 0; i < pixels.length; i++) pixels[i]! |= 0xff << 24;
}
