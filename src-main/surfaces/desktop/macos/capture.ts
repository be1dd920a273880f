import { Mutex } from 'async-mutex';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { intersect, snap, type Rect, type Size } from '../../../../src-shared/geometry.ts';
import type { Bitmap } from '../../../vision/bitmap.ts';
import type { Display, Window } from '../../surface.ts';
import { abortable, within } from '../../waiting.ts';
import { readBmp } from './bmp.ts';
import { runCommand } from './command.ts';
import { compose, type Piece } from './compose.ts';
import type { Locations } from './locations.ts';

/** What Electron does for capture. Its pictures may have any alpha, and are 0 by 0 when there is none. */
export interface Pictures {
  /** A whole display or window at full resolution. */
  thumbnail(type: 'screen' | 'window', id: string, bounds: Rect): Promise<Bitmap>;
}

export interface CaptureTimes {
  timeoutMs: number;
  /** screencapture can fail directly after Electron has captured. */
  retryAfterMs: number;
}

export const CAPTURE_TIMES: CaptureTimes = { timeoutMs: 3_000, retryAfterMs: 300 };

export interface CaptureParts {
  locations: Locations;
  pictures: Pictures;
  times: CaptureTimes;
  /** Throws if a capture would show only wallpaper or the lock screen. */
  assertVisible(): Promise<void>;
}

type Attempt = () => Promise<Piece>;

/** Captures with the screencapture command, and with Electron where that fails. */
export class Capture {
  readonly #parts: CaptureParts;
  readonly #oneAtATime = new Mutex();
  #isFallbackBusy = false;

  constructor(parts: CaptureParts) {
    this.#parts = parts;
  }

  /** Each display is captured by itself, since each has a scale of its own. */
  area(area: Rect, displays: Display[], signal: AbortSignal): Promise<Bitmap> {
    return this.#guarded(area, signal, async () => {
      const pieces: Piece[] = [];
      for (const { id, bounds } of displays) {
        const part = intersect(snap(area), bounds);
        if (!part) continue;
        const args = [`-R${part.x},${part.y},${part.width},${part.height}`];
        const command: Attempt = () => this.#command(args, part, signal);
        const fallback: Attempt = () => this.#fallback('screen', id, bounds, signal);
        pieces.push(await this.#persist(command, fallback, signal));
      }
      return pieces;
    });
  }

  window({ id, bounds }: Window, signal: AbortSignal): Promise<Bitmap> {
    // Its shadow (-o) and the windows attached to it (-a) would make the picture larger than its bounds.
    const command: Attempt = () => this.#command(['-o', '-a', `-l${id}`], bounds, signal);
    const fallback: Attempt = () => this.#fallback('window', id, bounds, signal);
    return this.#guarded(bounds, signal, async () => [await this.#persist(command, fallback, signal)]);
  }

  #guarded(area: Rect, signal: AbortSignal, take: () => Promise<Piece[]>): Promise<Bitmap> {
    return this.#oneAtATime.runExclusive(async () => {
      signal.throwIfAborted();
      await this.#parts.assertVisible();
      // A lock or a lost permission in the meantime spoils a picture, and is the better account of a failure.
      return compose(area, await take().finally(() => this.#parts.assertVisible()));
    });
  }

  async #persist(command: Attempt, fallback: Attempt, signal: AbortSignal): Promise<Piece> {
    const retry: Attempt = () => sleep(this.#parts.times.retryAfterMs, undefined, { signal }).then(command);
    const failures = new Set<string>();
    for (const attempt of [command, fallback, retry]) {
      try {
        return await attempt();
      } catch (error) {
        signal.throwIfAborted();
        // Electron rejects with a string.
        failures.add(error instanceof Error ? error.message : String(error));
      }
    }
    throw new Error(
      `The screen could not be captured (${[...failures].join('; ')}). ` +
        'Answer any alert from macOS about recording the screen, or quit and reopen Chaperone.',
    );
  }

  async #command(args: string[], area: Rect, signal: AbortSignal): Promise<Piece> {
    const { locations, times } = this.#parts;
    return checked(await readBmp(await runScreencapture(locations, args, times.timeoutMs, signal)), area);
  }

  async #fallback(type: 'screen' | 'window', id: string, area: Rect, signal: AbortSignal): Promise<Piece> {
    // Electron answers overlapping calls with one picture, which would date from the first of them.
    if (this.#isFallbackBusy) throw new Error('Electron is still busy with an earlier capture');
    this.#isFallbackBusy = true;
    const taking = this.#parts.pictures.thumbnail(type, id, area).finally(() => (this.#isFallbackBusy = false));
    return checked(
      await within(this.#parts.times.timeoutMs, 'Electron did not answer', abortable(taking, signal)),
      area,
    );
  }
}

/** Gives the BMP file that the command writes, and leaves nothing on the disk. */
export async function runScreencapture(
  { temp, commands }: Locations,
  args: string[],
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Buffer> {
  // Only its owner can enter a folder from mkdtemp.
  const folder = await mkdtemp(join(temp, 'chaperone-capture-'));
  try {
    const file = join(folder, 'capture.bmp');
    await runCommand(commands.screencapture, ['-x', '-t', 'bmp', ...args, file], timeoutMs, signal);
    return await readFile(file);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** A picture of another shape shows something other than `area`, and would shift every click that is aimed in it. */
function checked(bitmap: Bitmap, area: Rect): Piece {
  if (bitmap.width === 0 || bitmap.height === 0) throw new Error('the picture is empty');
  if (!hasShapeOf(bitmap, area)) throw new Error(`a picture of ${bitmap.width}x${bitmap.height} does not fit the area`);
  return { area, bitmap };
}

function hasShapeOf(picture: Size, area: Size): boolean {
  const scale = Math.max(picture.width, picture.height) / Math.max(area.width, area.height);
  return Math.abs(area.width * scale - picture.width) <= 2 && Math.abs(area.height * scale - picture.height) <= 2;
}
