// Keeps the pixels of the row in which the pointer rests. An app that has no tree there, or is slow to answer, may have
// drawn something else by the time that the press is heard.
import { around, distance, intersect, type Point } from '../../../src-shared/geometry.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Screen } from '../screen/screen.ts';
import type { Shot } from '../screen/shot.ts';
import type { ScreenText } from '../screen/text.ts';
import type { Log, Span } from './log.ts';

export interface Row extends Span {
  point: Point;
  shot?: Shot;
}

/** In points. */
const ROW = { width: 900, height: 64 };
/** A menu may still be coming into view, so the row is taken again for this long. */
const DRAWING_MS = 1_000;

type OwnerOf = (window: Window | undefined) => Promise<Window | undefined>;

export class RowCamera {
  latest: Row | undefined;
  readonly #screen: Screen;
  readonly #read: () => ScreenText;
  readonly #log: Log;
  readonly #ownerOf: OwnerOf;
  #rest: { point: Point; turn: number; since: number } | undefined;

  constructor(screen: Screen, read: () => ScreenText, log: Log, ownerOf: OwnerOf) {
    this.#screen = screen;
    this.#read = read;
    this.#log = log;
    this.#ownerOf = ownerOf;
  }

  async follow(point: Point): Promise<void> {
    const [rest, now, { turn }] = [this.#rest, this.#screen.progress.now(), this.#log];
    if (rest?.turn !== turn || distance(rest.point, point) > 0) return void (this.#rest = { point, turn, since: now });
    if (now - rest.since > DRAWING_MS) return;
    const window = await this.#screen.windowAt(point);
    const owner = await this.#ownerOf(window);
    const area = owner && !this.#screen.scope.exclusionOf(owner) && intersect(around(point, ROW), window!.bounds);
    if (!area) return;
    this.latest = await this.#log.ask(async () => ({
      point,
      shot: (await this.#read().shootWindow(owner, area))?.shot,
    }));
  }
}
