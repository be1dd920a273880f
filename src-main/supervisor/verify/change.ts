// Tells a step's change from what moves by itself, such as a spinner, a video or a clock.
import { grow, intersect, rectToSurface, type Rect } from '../../../src-shared/geometry.ts';
import { changedPatches, isCaret } from '../../vision/change.ts';
import type { Answer } from '../answer.ts';
import type { Screen } from '../screen/screen.ts';
import { settle } from '../screen/settle.ts';
import { differs, pair, scaleOf, type Shot } from '../screen/shot.ts';

/** How long the screen is watched for motion before a step. */
const SAMPLE_MS = 150;
/** A clock has ticked again by then. */
const TICK_MS = 1_100;
/** A change that is first seen after this long is late. A slide show or a status line has moved on again by the other. */
const PROMPT_MS = 300;
const SLOW_TICK_MS = 5_000;
const EVERY_MS = 100;
/** In points: how far what moves by itself may get from where it was seen. */
const DRIFT = 12;

export class ChangeWatch {
  readonly #screen: Screen;
  readonly #before: Shot;
  readonly #front: string;
  readonly #shoot: () => Promise<Shot>;
  /** The areas that have been seen to move by themselves. */
  readonly #restless: Rect[];
  /** When it was first checked, which is directly after the step's input. */
  #begunAt: number | undefined;

  static async start(screen: Screen, area: Rect, beforeEachLook: () => Promise<void>): Promise<ChangeWatch> {
    const shoot = (): Promise<Shot> => beforeEachLook().then(() => screen.shoot(area));
    const first = await screen.shoot(area);
    await screen.progress.sleep(SAMPLE_MS);
    const [before, front] = await Promise.all([shoot(), frontOf(screen)]);
    return new ChangeWatch(screen, shoot, before, front, patchesBetween(first, before));
  }

  private constructor(screen: Screen, shoot: () => Promise<Shot>, before: Shot, front: string, restless: Rect[]) {
    this.#screen = screen;
    this.#shoot = shoot;
    this.#before = before;
    this.#front = front;
    this.#restless = restless;
  }

  /** `unknown` where all that has changed also moves by itself. With `proves`, it must be the doing of a step's input. */
  async check(proves: boolean): Promise<Answer> {
    this.#begunAt ??= this.#screen.progress.now();
    const isLate = proves && this.#screen.progress.now() - this.#begunAt > PROMPT_MS;
    const [screen, before] = [this.#screen, this.#before];
    const none = (): Answer => (this.#restless.length > 0 ? 'unknown' : 'no');
    if (this.#calm(await this.#shoot()).length === 0) return none();
    // A button that only flashes while it is pressed has changed nothing.
    const { shot } = await settle(screen, before.area);
    const patches = this.#calm(shot);
    if (patches.length === 0) return none();

    // What comes long after the input may be a slow ticker's. A message that goes again changes only once more.
    // No such ticker brings up another window or page.
    const [ms, times] = isLate && (await frontOf(screen)) === this.#front ? [SLOW_TICK_MS, 2] : [TICK_MS, 1];
    let last: Shot | undefined = shot;
    for (let nth = 0; nth < times; nth++) if (!(last = await this.#awaitTick(last, patches, ms))) return 'yes';
    this.#restless.push(...patches);
    return 'unknown';
  }

  /** The screen at rest, once each of the patches has changed again. Undefined if some have not in that time. */
  async #awaitTick(from: Shot, patches: Rect[], ms: number): Promise<Shot | undefined> {
    const again: Rect[] = [];
    // A new page goes on changing here and there as it loads. A ticker changes again where it changed before.
    const hasTicked = (patch: Rect): boolean =>
      again.some((other) => areaOf(intersect(grow(other, DRIFT), patch)) >= areaOf(patch) / 2);
    const haveTicked = async (): Promise<boolean> => {
      again.push(...patchesBetween(from, await this.#shoot()));
      return patches.every(hasTicked);
    };
    if (!(await this.#screen.progress.poll(ms, haveTicked, EVERY_MS))) return undefined;
    return (await settle(this.#screen, from.area)).shot;
  }

  /** What differs from before, apart from all that moves by itself. */
  #calm(now: Shot): Rect[] {
    return patchesBetween(this.#before, now).filter(
      (patch) => !this.#restless.some((moving) => intersect(grow(moving, DRIFT), patch)),
    );
  }
}

const frontOf = (screen: Screen): Promise<string> => screen.front().then((front) => `${front?.id} ${front?.title}`);

const areaOf = (rect: Rect | undefined): number => (rect ? rect.width * rect.height : 0);

/** The separate places in which two shots of one area differ, carets aside. */
function patchesBetween(a: Shot, b: Shot): Rect[] {
  if (!differs(a, b)) return [];
  const bitmaps = pair(a, b, a.area);
  if (!bitmaps) return [a.area];
  const patches = changedPatches(...bitmaps, scaleOf(a)).filter((patch) => !isCaret(patch, scaleOf(a)));
  return patches.map((patch) => rectToSurface({ area: a.area, size: bitmaps[0] }, patch));
}
