import { isDeepStrictEqual } from 'node:util';
import { intersect, subtract, union, type Point, type Rect } from '../../../src-shared/geometry.ts';
import type { Capture, Display, Health, Window, WindowList } from '../../surfaces/surface.ts';
import type { Bitmap } from '../../vision/bitmap.ts';
import type { TaskScope } from '../access/scope.ts';
import type { TaskWindow } from '../background/task-window.ts';
import { Blocked, explain, isOwnFault } from '../blocked.ts';
import type { OwnInterface } from '../controls.ts';
import type { Progress } from '../progress.ts';
import type { Frames } from './frames.ts';
import { isSolid, masksFor, type Mask } from './masks.ts';
import { cropShot, masked, patched, scaleOf, type Shot } from './shot.ts';
import { sceneOf, type Scene, type View } from './view.ts';

const HEAD_START_MS = 10;

/** One call's view of a surface. Every question has a deadline, and no pixel gets past this class unmasked. */
export class Screen {
  readonly progress: Progress;
  readonly scope: TaskScope;
  /** Present where the call is in the desktop's background. */
  readonly behind: TaskWindow | undefined;
  readonly #frames: Frames;
  readonly #surface: Capture & WindowList;
  readonly #own: OwnInterface;
  #canUncover = true;

  constructor(
    surface: Capture & WindowList,
    frames: Frames,
    own: OwnInterface,
    scope: TaskScope,
    progress: Progress,
    behind?: TaskWindow,
  ) {
    this.#surface = surface;
    this.#frames = frames;
    this.behind = behind;
    this.#own = own;
    this.scope = scope;
    this.progress = progress;
  }

  get frames(): Frames {
    const root = this.behind?.root;
    return root ? this.#frames.behind(root.app) : this.#frames;
  }

  get isSlowToCapture(): boolean {
    return this.#surface.isSlowToCapture === true;
  }

  get noTreeAdvice(): string | undefined {
    return this.#surface.noTreeAdvice;
  }

  health(): Promise<Health> {
    return this.progress.healthOf(this.#surface);
  }

  /** Also waits until no prompt is left on the screen that has been answered. */
  async requireUnlocked(): Promise<Health> {
    await this.progress.bounded(() => this.#own.inStep());
    const health = await this.health();
    if (health.locked) throw new Blocked('screen-locked', 'The screen is locked.');
    return health;
  }

  displays(): Promise<Display[]> {
    return this.progress.bounded(() => this.#surface.displays());
  }

  /** Front to back. */
  windows(): Promise<Window[]> {
    return this.progress.bounded(() => this.#surface.windows());
  }

  front(): Promise<Window | undefined> {
    return this.progress.bounded(() => this.#surface.front());
  }

  windowAt(point: Point): Promise<Window | undefined> {
    return this.progress.bounded(() => this.#surface.windowAt(point));
  }

  /** The open menus and pop-ups of a window's process. */
  async popupsOf(window: Window): Promise<Window[]> {
    return (await this.windows()).filter(
      ({ kind, pid, id }) => kind === 'popup' && pid === window.pid && id !== window.id,
    );
  }

  /** Whether a menu has taken all input for itself. */
  isGrabbed(): Promise<boolean> {
    return this.progress.bounded(async () => (await this.#surface.isGrabbed?.()) ?? false);
  }

  /** Learns the titles that must be taken out of all text, those of minimised windows too. */
  async notePrivateTitles(): Promise<void> {
    this.scope.noteTitles(await this.progress.bounded(() => this.#surface.allTitles?.() ?? this.#surface.windows()));
  }

  /** True if it moved. */
  async moveLiveViewOff(areas: Rect[]): Promise<boolean> {
    return this.progress.bounded(() => this.#own.stepAside(areas));
  }

  async scene(view: View): Promise<Scene> {
    const [displays, windows, front] = await Promise.all([this.displays(), this.windows(), this.front()]);
    const layout = { displays, windows, front };
    const scene = sceneOf(view, layout, this.scope);
    // In the background the screen is only ever the task's window.
    const isOfScreen = this.behind && front && scene.view.of === 'screen';
    return isOfScreen ? sceneOf({ of: 'window', id: front.id }, layout, this.scope) : scene;
  }

  /** Captures an area, or the whole of a window that others cover. `spare` is memory that nothing holds. */
  async shoot(target: Rect | Window, spare?: Bitmap): Promise<Shot> {
    const { cannotSee } = await this.requireUnlocked();
    if (cannotSee) throw new Error(cannotSee);
    return this.#capture(target, spare);
  }

  async shootScene({ area, subject, covered, view }: Scene, spare?: Bitmap): Promise<Shot> {
    if (!subject || !covered) return this.shoot(area, spare);
    const shot = await this.shoot(subject);
    return view.of === 'region' ? cropShot(shot, area) : shot;
  }

  /** `uncover` for a picture, where a failure is a limit of the call and leaves the mask in place. */
  async uncoverIfPossible(shot: Shot): Promise<Shot> {
    try {
      return this.#canUncover ? await this.uncover(shot) : shot;
    } catch (error) {
      if (error instanceof Blocked || isOwnFault(error) || this.progress.signal.aborted) throw error;
      this.progress.limits.add(`What lies under Chaperone's own windows could not be drawn: ${explain(error)}.`);
      this.#canUncover = false;
      return shot;
    }
  }

  /**
   * Draws what Chaperone's own windows hide into a shot that nothing else holds. It draws the windows that the task may
   * see, or those `only`. Each is captured by itself, so that nothing else can show. Whatever else lies there stays masked.
   */
  async uncover(shot: Shot, only?: Window[]): Promise<Shot> {
    const { own = [], kept = [] } = Object.groupBy(shot.masks, ({ why }) => (why === 'own' ? 'own' : 'kept'));
    let hidden = own.map(({ rect }) => rect);
    const pieces: Shot[] = [];
    for (const window of hidden.length > 0 ? await this.windows() : []) {
      const why = this.scope.exclusionOf(window);
      const parts = hidden.flatMap((rect) => intersect(rect, window.bounds) ?? []);
      if (why === 'own' || !isSolid(window) || parts.length === 0) continue;
      hidden = hidden.flatMap((rect) => subtract(rect, window.bounds));
      const under =
        !why &&
        (only?.some(({ id }) => id === window.id) ?? true) &&
        (await this.#captureWindow(window, parts.reduce(union)));
      if (under && under.masks.length === 0 && scaleOf(under) === scaleOf(shot))
        pieces.push(...parts.map((part) => cropShot(under, part)));
      else kept.push(...parts.map((rect): Mask => ({ rect, why: 'own' })));
    }
    return pieces.length > 0
      ? patched(shot, pieces, [...kept, ...hidden.map((rect): Mask => ({ rect, why: 'own' }))])
      : shot;
  }

  /** At least `part` of a shot's area as it is now, in pixels that line up with that shot's. */
  async shootAgain(before: Shot, part: Rect, spare?: Bitmap): Promise<Shot> {
    const scale = scaleOf(before);
    const shared = Number.isInteger(scale) ? intersect(before.area, part) : undefined;
    const shot = shared && (await this.shoot(shared, spare));
    return shot && scaleOf(shot) === scale ? shot : this.shoot(before.area);
  }

  /**
   * For a frame that goes out before its shot. The reply gets a head start on the work, and the surface's health is not
   * asked, since what that tells only once would then reach nobody.
   */
  async shootLate(area: Rect): Promise<Shot> {
    await this.progress.sleep(HEAD_START_MS);
    return this.#capture(area);
  }

  #capture(target: Rect | Window, spare?: Bitmap): Promise<Shot> {
    if ('id' in target) return this.#captureWindow(target);
    return this.progress.bounded(async (signal) => {
      // A window can come or go during the capture, so the masks of both moments apply.
      const before = await this.#masks(target);
      signal.throwIfAborted();
      const bitmap = await this.#surface.capture(target, signal, spare);
      const after = await this.#masks(target);
      return masked(target, bitmap, isDeepStrictEqual(before, after) ? after : [...before, ...after]);
    });
  }

  #captureWindow(window: Window, part?: Rect): Promise<Shot> {
    return this.progress.bounded(async (signal) => {
      const why = this.scope.exclusionOf(window);
      const masks = why ? [{ rect: window.bounds, why }] : [];
      return masked(part ?? window.bounds, await this.#surface.captureWindow(window, signal, part), masks);
    });
  }

  async #masks(area: Rect): Promise<Mask[]> {
    const elsewhere = this.scope.otherDisplays.flatMap((display) => intersect(display, area) ?? []);
    const windows = await this.#surface.windows();
    if (windows.some(({ speaksForOthers, bounds }) => speaksForOthers && intersect(bounds, area)))
      this.scope.noteTitles((await this.#surface.allTitles?.()) ?? windows);
    const masks = masksFor(area, windows, (window) => this.scope.exclusionOf(window));
    return [...masks, ...elsewhere.map((rect): Mask => ({ rect, why: 'ungranted' }))];
  }
}
