import { around, contains, type Point } from '../../../src-shared/geometry.ts';
import type { TextTarget } from '../../../src-shared/protocol/requests.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { isOrdinary } from '../access/scope.ts';
import { Blocked } from '../blocked.ts';
import type { OwnInterface } from '../controls.ts';
import type { Screen } from '../screen/screen.ts';
import type { WindowText } from '../screen/text.ts';
import type { FrontWindow } from './front-window.ts';

/** A point that has passed the guards, and the window under it. */
export interface Aim {
  point: Point;
  window?: Window;
  /** What a text target was found as. */
  element?: Element;
  /** That target, as a recipe would name it. */
  written?: TextTarget;
  /** The window as it was read a moment ago to find the target, so that judging it need not read it again. */
  reading?: WindowText;
}

/** The live view is moved away if it is this near to a target. */
const CLEARANCE = { width: 48, height: 48 };

/** The guards for any point, however it was found. */
export class PointGuard {
  readonly #screen: Screen;
  readonly #front: FrontWindow;
  readonly #own: OwnInterface;

  constructor(screen: Screen, front: FrontWindow, own: OwnInterface) {
    this.#screen = screen;
    this.#front = front;
    this.#own = own;
  }

  async reach(point: Point): Promise<Aim> {
    const { scope } = this.#screen;
    if (scope.otherDisplays.some((display) => contains(display, point))) throw scope.offLimits('ungranted');
    const tray = this.#own.trayIcon();
    if (tray && contains(tray, point)) throw scope.offLimits('own');
    await this.#screen.moveLiveViewOff([around(point, CLEARANCE)]);
    const window = await this.#screen.windowAt(point);
    scope.requireAllowed(window);
    return { point, window };
  }

  /** Checks that the same window, or a menu that the call has opened, is still under the point. */
  async reachAgain(aim: Aim): Promise<Aim> {
    const { window } = await this.reach(aim.point);
    if (!isInSamePlace(window, aim.window) && !this.isOpenedMenu(window)) throw covered(window);
    return { ...aim, window, reading: undefined };
  }

  isOpenedMenu(window: Window | undefined): boolean {
    return window?.kind === 'popup' && this.#front.isAnswer(window);
  }
}

export const isInSamePlace = (a: Window | undefined, b: Window | undefined): boolean =>
  a?.id === b?.id && a?.bounds.x === b?.bounds.x && a?.bounds.y === b?.bounds.y;

export const covered = (window: Window | undefined): Blocked =>
  new Blocked('target-moved', 'The window under that point has moved, or another is there now.', {
    culprit: window?.app,
  });

/** Whether the window under a point is the one that was read, or a menu of it. A Mac's menu bar is the system's window. */
export const belongsTo = (under: Window | undefined, read: Window): boolean =>
  !!under && (isOrdinary(under) ? under.id === read.id : under.kind === 'system' || under.pid === read.pid);
