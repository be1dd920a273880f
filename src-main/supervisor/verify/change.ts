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
const EVERY_MS = 100;
/** In points: how far what moves by itself may get from where it was seen. */
const DRIFT = 12;

export class ChangeWatch {
  readonly #screen: Screen;
  readonly #before: Shot;
  readonly #shoot: () => Promise<Shot>;
  /** The areas that have been seen to move by themselves. */
  readonly #restless: Rect[];

  static async start(screen: Screen, area: Rect, beforeEachLook: () => Promise<void>): Promise<ChangeWatch> {
    const shoot = (): Promise<Shot> => beforeEachLook().then(() => screen.shoot(area));
    const first = await screen.shoot(area);
    await screen.progress.sleep(SAMPLE_MS);
    const before = await shoot();
    return new ChangeWatch(screen, shoot, before, patchesBetween(first, before));
  }

  private constructor(screen: Screen, shoot: () => Promise<Shot>, before: Shot, restless: Rect[]) {
    this.#screen = screen;
    this.#shoot = shoot;
    this.#before = before;
    this.#restless = restless;
  }

  /** `unknown` where all that has changed also moves by itself. */
  async check(): Promise<Answer> {
    const [screen, before] = [this.#screen, this.#before];
    const none = (): Answer => (this.#restless.length > 0 ? 'unknown' : 'no');
    if (this.#calm(await this.#shoot()).length === 0) return none();
    // A button that only flashes while it is pressed has changed nothing.
    const { shot } = await settle(screen, before.area);
    const patches = this.#calm(shot);
    if (patches.length === 0) return none();

    const again: Rect[] = [];
    await screen.progress.poll(
      TICK_MS,
      async () => void again.push(...patchesBetween(shot, await this.#shoot())),
      EVERY_MS,
    );
    // A new page goes on changing here and there as it loads. A ticker changes again where it changed before.
    const hasTicked = (patch: Rect): boolean =>
      again.some((other) => areaOf(intersect(grow(other, DRIFT), patch)) >= areaOf(patch) / 2);
    if (!patches.every(hasTicked)) return 'yes';
    this.#restless.push(...patches);
    return 'unknown';
  }

  /** What differs from before, apart from all that moves by itself. */
  #calm(now: Shot): Rect[] {
    return patchesBetween(this.#before, now).filter(
      (patch) => !this.#restless.some((moving) => intersect(grow(moving, DRIFT), patch)),
    );
  }
}

const areaOf = (rect: Rect | undefined): number => (rect ? rect.width * rect.height : 0);

/** The separate places in which two shots of one area differ, carets aside. */
function patchesBetween(a: Shot, b: Shot): Rect[] {
  if (!differs(a, b)) return [];
  const bitmaps = pair(a, b, a.area);
  if (!bitmaps) return [a.area];
  const patches = changedPatches(...bitmaps, scaleOf(a)).filter((patch) => !isCaret(patch, scaleOf(a)));
  return patches.map((patch) => rectToSurface({ area: a.area, size: bitmaps[0] }, patch));
}
