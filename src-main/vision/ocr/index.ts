import { addAbortListener } from 'node:events';
import { LRUCache } from 'lru-cache';
import {
  around,
  contains,
  grow,
  intersect,
  snap,
  subtract,
  whole,
  type Point,
  type Rect,
} from '../../../src-shared/geometry.ts';
import { crop, type Bitmap } from '../bitmap.ts';
import { moved, shifted, together } from './findings.ts';
import { inReadingOrder } from './layout.ts';
import { Pool, type PoolOptions, type Turn } from './pool.ts';
import type { Crop } from './segment.ts';
import { LABEL, type Findings, type Line, type Ocr, type OcrResult, type ReadOptions } from './types.ts';
import { VisionReader } from './vision-reader.ts';
import type { VisionOptions } from './vision.ts';

export type { Line, Ocr, OcrResult, ReadOptions } from './types.ts';

export interface OcrOptions {
  /** Apple's Vision, or `false` for Tesseract alone. The default suits the system. */
  vision?: VisionOptions | false;
  pool?: Partial<PoolOptions>;
}

const SYSTEM_VISION = process.platform === 'darwin' && { osascript: '/usr/bin/osascript', timeoutMs: 10_000 };

/** An 8K display has 33 million. */
const MOST_PIXELS = 40_000_000;
const MOST_CROPS = 5000;

/** In points: how far from `near` a line may lie. */
const NEAR = 24;
/** In points: what is examined around `near`. The patch holds most labels, and the band any line. */
const PATCH = { width: 520, height: 170 };
const BAND = { width: MOST_PIXELS, height: 240 };

export function createOcr({ vision = SYSTEM_VISION, pool: poolOptions }: OcrOptions = {}): Ocr {
  const pool = new Pool(poolOptions);
  const reader = vision && new VisionReader(vision);
  const closing = new AbortController();
  const byCrop = new LRUCache<string, Findings>({ maxSize: 100_000, sizeCalculation: ({ lines }) => weigh(lines) });
  const segments = new LRUCache<string, Crop[]>({
    maxSize: 4_000_000,
    sizeCalculation: (crops) => crops.reduce((sum, { ink }) => sum + ink.data.length, 1_000),
  });
  const byPicture = new LRUCache<string, Line[]>({ maxSize: 50_000, sizeCalculation: weigh });

  /** A line that holds the point spares its neighbours, which may be long. */
  async function findNear(bitmap: Bitmap, options: ReadOptions, near: Point): Promise<OcrResult> {
    // A run of Vision takes as long for one line as for all.
    const held = vision ? undefined : await find(bitmap, options, 0);
    return held?.lines.some(({ box }) => contains(box, near)) ? held : find(bitmap, options, NEAR * options.scale);
  }

  /** `reach` is how many pixels from `near` a line may lie. */
  async function find(bitmap: Bitmap, options: ReadOptions, reach = 0): Promise<OcrResult> {
    const { scale, signal, near } = options;
    const turn = { signal, urgent: Boolean(near) };
    const isNear = (box: Rect) => !near || contains(grow(box, reach), near);
    const place = near ? await placeAround(bitmap, near, isNear, scale, turn) : whole(bitmap);
    const picture = near ? crop(bitmap, place) : bitmap;
    const isWanted = ({ box }: { box: Rect }) => isNear(shifted(box, place));
    const limits: string[] = [];

    const digest = await digestOf(picture);
    const [crops, fromVision] = await Promise.all([
      segment(picture, digest, scale, turn),
      askVision(picture, digest, turn).catch((error: Error) => {
        limits.push(`Apple's Vision could not read the text (${error.message}), so Tesseract read it, less exactly.`);
        return [];
      }),
    ]);
    // Vision passes over many lone characters, so Tesseract reads whatever it left.
    const rest = crops.filter((piece) => isWanted(piece) && !fromVision.some(({ box }) => intersect(box, piece.box)));
    const all = together([{ lines: fromVision.filter(isWanted), unread: [] }, await readCrops(rest, options, turn)]);
    return { ...moved({ ...all, lines: inReadingOrder(all.lines) }, place), limits };
  }

  /** The patch, unless a line that is wanted comes so near to its edge that it may go on beyond. */
  async function placeAround(
    bitmap: Bitmap,
    near: Point,
    isNear: (box: Rect) => boolean,
    scale: number,
    turn: Turn,
  ): Promise<Rect> {
    const [patch, band] = [PATCH, BAND].map(
      ({ width, height }) =>
        intersect(snap(around(near, { width: width * scale, height: height * scale })), whole(bitmap)) ??
        whole({ width: 0, height: 0 }),
    ) as [Rect, Rect];
    // Vision reads lines in which no crop is found, such as those on a photograph, so their ends are not known.
    if (vision) return band;
    const picture = crop(bitmap, patch);
    const isCut = (await segment(picture, await digestOf(picture), scale, turn))
      .map(({ box }) => shifted(box, patch))
      .filter(isNear)
      .map((box) => intersect(grow(box, 2 * Math.max(box.height, 12 * scale)), whole(bitmap))!)
      .some((reach) => subtract(reach, patch).length > 0);
    return isCut ? band : patch;
  }

  async function segment(picture: Bitmap, digest: string, scale: number, turn: Turn): Promise<Crop[]> {
    const key = `${digest} ${scale}`;
    const crops = segments.get(key) ?? (await pool.run('segment', [picture, scale], turn));
    segments.set(key, crops);
    return crops;
  }

  async function askVision(picture: Bitmap, key: string, turn: Turn & { signal: AbortSignal }): Promise<Line[]> {
    if (!reader) return [];
    const lines =
      byPicture.get(key) ?? (await reader.read(await pool.run('png', [picture], turn), picture, turn.signal));
    byPicture.set(key, lines);
    return lines;
  }

  /** Labels go first and then the longer lines from the top, which decides what is left when time runs out. */
  async function readCrops(crops: Crop[], { scale, longest, enough }: ReadOptions, turn: Turn): Promise<Findings> {
    const widest = longest === undefined ? undefined : widthOfLabel(longest);
    const isLong = ({ box }: Crop) => Number(box.width > LABEL * box.height);
    const queue = inReadingOrder(crops).sort((a, b) => isLong(a) - isLong(b));
    const found = new Map<string, Findings>();
    const reads = Array.from(
      Map.groupBy(queue.slice(0, MOST_CROPS), ({ key }) => key),
      async ([key, [piece]]) => {
        const inPart = `${key} ${widest}`;
        const findings =
          byCrop.get(key) ?? byCrop.get(inPart) ?? (await pool.run('recognise', [piece!.ink, scale, widest], turn));
        byCrop.set(findings.left ? inPart : key, findings);
        found.set(key, findings);
      },
    );
    await Promise.race([Promise.all(reads), ...(enough ? [aborted(enough)] : [])]);
    return together(
      queue.map(({ key, box }) =>
        found.has(key) ? moved(found.get(key)!, box) : { lines: [], unread: [], left: [box] },
      ),
    );
  }

  return {
    remembersLines: !vision,
    async read(bitmap, options) {
      check(bitmap, options);
      const ending = new AbortController();
      const signal = AbortSignal.any([options.signal, closing.signal, ending.signal]);
      signal.throwIfAborted();
      const stopped = aborted(signal).then(() => Promise.reject(signal.reason));
      const own = { ...options, signal };
      const reading = own.near ? findNear(bitmap, own, own.near) : find(bitmap, own);
      // Once one crop has failed or the time is up, the others of this read are dropped.
      return Promise.race([stopped, reading]).finally(() => ending.abort());
    },
    warm: () => pool.warm(),
    async close() {
      closing.abort(new Error('OCR is closed.'));
      await Promise.all([pool.close(), reader && reader.close()]);
    },
  };
}

function check({ width, height, data }: Bitmap, { scale, near }: ReadOptions): void {
  if (width * height > MOST_PIXELS)
    throw new RangeError(`OCR reads at most ${MOST_PIXELS} pixels, not ${width} by ${height}.`);
  if (data.length !== width * height * 4)
    throw new RangeError(`${data.length} bytes are no bitmap of ${width} by ${height}.`);
  if (!(scale > 0 && scale <= 16)) throw new RangeError(`The scale must be above 0 and at most 16, not ${scale}.`);
  if (near && !Number.isFinite(near.x + near.y)) throw new RangeError('`near` must be a point.');
}

/** A cache's entries count by their characters. */
const weigh = (lines: Line[]) => lines.reduce((sum, { text }) => sum + text.length, 10);

async function digestOf({ width, data }: Bitmap): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', data as Uint8Array<ArrayBuffer>);
  return `${width} ${Buffer.from(digest).toString('base64')}`;
}

const aborted = (signal: AbortSignal) => new Promise<unknown>((resolve) => addAbortListener(signal, resolve));

/** In line heights: more than this many characters take in any font, with an icon or two beside them. */
const widthOfLabel = (characters: number) => 1.5 * characters + 6;
