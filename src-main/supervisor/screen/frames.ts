import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import type { FrameView } from '../../../src-shared/events.ts';
import { toPixels, toSurface, type Mapping, type Point, type Rect, type Size } from '../../../src-shared/geometry.ts';
import { LIMITS } from '../../../src-shared/protocol/limits.ts';
import type { Mode, SurfaceKind } from '../../../src-shared/protocol/requests.ts';
import type { Result } from '../../../src-shared/protocol/results.ts';
import type { Element } from '../../surfaces/reader.ts';
import { blank, type Bitmap } from '../../vision/bitmap.ts';
import { Blocked } from '../blocked.ts';
import type { Line } from './render.ts';
import { isIdentical, type Shot } from './shot.ts';
import type { Scene } from './view.ts';

/** What a task was shown, and all that the guards need to tell later whether it still holds. */
export interface Frame extends FrameView, Mapping, Scene {
  /** `takenAt`, by the clock that deadlines use. */
  seenAt: number;
  mode: Mode;
  pointer: Point;
  /** Absent where the capture failed. */
  shot?: KeptShot | LateShot;
  /** The window's text, where it was read. */
  elements?: Element[];
  /** How `elements` were read. With `isFilled`, no area was left to the picture. */
  readBy?: { source: NonNullable<Result['source']>; url?: string; isFilled: boolean };
  /** The boxes of the numbered marks, in points. */
  marks: Rect[];
}

/** The window that a task has last read. */
export interface LastRead {
  /** The window, the source and the page. */
  subject: string;
  lines: Line[];
  /** The keys of the lines that fitted into a result. */
  told: Set<string>;
}

export const viewOf = ({ id, on, takenAt, size, area, front, picture, shot }: Frame): FrameView => ({
  id,
  on,
  takenAt,
  size,
  picture,
  masked: [...new Set(shot?.masks.map(({ why }) => why))],
  corner: front && { ...toPixels({ area, size }, front.bounds), scale: size.width / area.width },
});

/** The surface point under a pixel of the frame. */
export function pointOf(frame: Mapping, [x, y]: [number, number]): Point {
  const exact = toSurface(frame, { x, y });
  return { x: Math.floor(exact.x + 1e-6), y: Math.floor(exact.y + 1e-6) };
}

export const staleFrame = (): Blocked =>
  new Blocked('stale-frame', 'That frame has ended: input has been sent since, or it is too old.');

/** A shot that can be packed while it waits: sixteen raw 4K captures would take half a gigabyte. */
export class KeptShot {
  readonly masks: Shot['masks'];
  #open: () => Promise<Shot>;
  #raw: Shot | undefined;

  constructor(shot: Shot) {
    this.masks = shot.masks;
    this.#raw = shot;
    this.#open = async () => this.#raw!;
  }

  open(): Promise<Shot> {
    return this.#open();
  }

  equals(shot: Shot): boolean {
    return !!this.#raw && isIdentical(this.#raw, shot);
  }

  pack(): void {
    if (!this.#raw) return;
    const { area, masks } = this.#raw;
    const { width, height } = this.#raw.bitmap;
    const packed = promisify(deflateRaw)(this.#raw.bitmap.data, { level: 1, chunkSize: 1 << 20 });
    this.#open = async () => ({
      area,
      masks,
      bitmap: { width, height, data: await promisify(inflateRaw)(await packed) },
    });
    this.#raw = undefined;
  }
}

/** A shot that was still being taken when its frame went out. Nothing in it is masked. */
export class LateShot {
  readonly masks: Shot['masks'] = [];
  readonly #kept: Promise<KeptShot | undefined>;

  constructor(taking: Promise<Shot>) {
    this.#kept = taking.then(
      (shot) => new KeptShot(shot),
      () => undefined,
    );
  }

  /** Undefined if the capture failed. */
  async open(): Promise<Shot | undefined> {
    return (await this.#kept)?.open();
  }

  pack(): void {
    void this.#kept.then((kept) => kept?.pack());
  }
}

/** How many of a task's newest frames stay unpacked. */
const UNPACKED = 3;
/** Watching the screen takes one capture to compare with and one to compare. */
const SPARES = 2;

/** The frame ids that are still good on one surface. */
export class Frames {
  /** Rises with every input. A frame is good only if this stood still from the start of its capture. */
  epoch = 0;
  /** Rises when the computer sleeps or wakes. Nothing that was seen or confirmed before holds after. */
  sleeps = 0;
  /** When the surface was last scrolled, or was seen to come to rest from a motion. */
  movedAt = -Infinity;
  /** How long the last reading of a whole window took, without OCR. */
  readMs = 0;
  /** The id of the window that OCR last had to read. */
  readByOcr: string | undefined;
  /** The next frame waits for this one, so that captures cannot pile up. */
  late: LateShot | undefined;
  /** By task. It outlasts input, after which only what differs from it is told. */
  readonly lastRead = new Map<string, LastRead | undefined>();
  /** Pixels that nothing needs. New memory takes longer to get than a capture takes to fill it. */
  #spares: Bitmap[] = [];
  #count = 0;
  /** Keeps an id from one run of the app from naming a frame of the next. */
  readonly #run = crypto.randomUUID().slice(0, 3);
  readonly #byTask = new Map<string, Frame[]>();
  /** The frames of each app that is seen in the background. Only input to that app ends them. */
  readonly #behind = new Map<string, Frames>();
  readonly #onInput: (() => void) | undefined;

  constructor(onInput?: () => void) {
    this.#onInput = onInput;
  }

  behind(app: string): Frames {
    if (!this.#behind.has(app))
      this.#behind.set(app, Object.assign(new Frames(() => this.#endThoseOf(app)), { sleeps: this.sleeps }));
    return this.#behind.get(app)!;
  }

  /** The id tells its surface, so that a call finds the way there even once the frame has ended. */
  nextId(on: SurfaceKind): string {
    return `${on[0]}${++this.#count}-${this.#run}`;
  }

  /** Frames of a screen that stands still share one shot, which spares encoding and packing each. */
  keep(taskId: string, shot: Shot): KeptShot {
    return this.#twinOf(taskId, shot) ?? new KeptShot(shot);
  }

  /** Keeps the shot that `take` makes. Nothing else may hold that shot, since a later capture may write over it. */
  async keepNew(taskId: string, take: (spare?: Bitmap) => Promise<Shot | undefined>): Promise<KeptShot | undefined> {
    const shot = await take(this.takeSpare());
    const twin = shot && this.#twinOf(taskId, shot);
    if (twin) this.giveSpare(shot.bitmap);
    return twin ?? (shot && new KeptShot(shot));
  }

  takeSpare(): Bitmap | undefined {
    return this.#spares.pop();
  }

  /** Nothing else may hold the bitmap. */
  giveSpare(bitmap: Bitmap | undefined): void {
    if (bitmap) this.#spares = [...this.#spares, bitmap].slice(-SPARES);
  }

  /** Gets the memory for the next call's captures ahead of it. */
  stockSpares({ width, height }: Size): void {
    this.#spares = this.#spares.filter((spare) => spare.width === width && spare.height === height);
    while (this.#spares.length < SPARES) this.#spares.push(blank({ width, height }, 0));
  }

  add(taskId: string, frame: Frame, epoch: number): void {
    if (epoch !== this.epoch) return;
    const frames = [...(this.#byTask.get(taskId) ?? []), frame].slice(-LIMITS.framesPerTask);
    this.#byTask.set(taskId, frames);
    const newest = frames.slice(-UNPACKED).map(({ shot }) => shot);
    const pack = (): void => frames.forEach(({ shot }) => newest.includes(shot) || shot?.pack());
    // A frame that does not wait for its own shot is not to be slowed by the older ones.
    if (frame.shot instanceof LateShot) void frame.shot.open().then(pack);
    else pack();
  }

  find(taskId: string, id: string): Frame | undefined {
    const own = this.#byTask.get(taskId)?.find((frame) => frame.id === id);
    return own ?? [...this.#behind.values()].map((frames) => frames.find(taskId, id)).find(Boolean);
  }

  /** Input has been sent, so no frame of any task shows the surface as it is. */
  endAll(): void {
    this.epoch++;
    this.#byTask.clear();
    this.#onInput?.();
  }

  /** Input in the foreground is going to this app. */
  endBehind(app: string): void {
    this.#behind.get(app)?.endAll();
  }

  noteSleep(): void {
    this.sleeps++;
    this.endAll();
    for (const frames of this.#behind.values()) frames.noteSleep();
  }

  forget(taskId: string): void {
    this.#byTask.delete(taskId);
    this.lastRead.delete(taskId);
    this.#spares = [];
    for (const frames of this.#behind.values()) frames.forget(taskId);
  }

  #endThoseOf(app: string): void {
    for (const [taskId, frames] of this.#byTask)
      this.#byTask.set(
        taskId,
        frames.filter(({ subject, front }) => (subject ?? front)?.app !== app),
      );
  }

  #twinOf(taskId: string, shot: Shot): KeptShot | undefined {
    const recent = this.#byTask.get(taskId)?.map((frame) => frame.shot) ?? [];
    return recent.findLast((kept): kept is KeptShot => kept instanceof KeptShot && kept.equals(shot));
  }
}
