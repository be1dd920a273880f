import { centre, contains, intersect, type Point, type Rect } from '../../../../../src-shared/geometry.ts';
import type { Window } from '../../../surface.ts';
import type { AppKit } from '../native/app-kit.ts';
import { LEVEL, type Listed, type Screen } from '../screen.ts';
import type { System } from '../system.ts';
import { Apps, SMALLEST_SIDE } from './apps.ts';
import { Focus } from './focus.ts';
import { MenuBar } from './menu-bar.ts';
import { Roles } from './roles.ts';
import { trayIcons } from './tray-icons.ts';

const isInMenuBar = ({ level, bounds }: Listed): boolean =>
  (level === LEVEL.menuBar || level === LEVEL.status) && bounds.height < SMALLEST_SIDE;

/** The window server's list, joined with what active-win, Accessibility and AppKit know about each window. */
export class Windows {
  readonly apps: Apps;
  readonly focus: Focus;
  readonly #screen: Screen;
  readonly #appKit: AppKit;
  readonly #menuBar: MenuBar;
  readonly #roles: Roles;
  readonly #trayBounds: () => Rect | undefined;

  constructor({ appKit, ax, libraries, screen }: System, activeWin: string, trayBounds: () => Rect | undefined) {
    this.#screen = screen;
    this.#appKit = appKit;
    this.#menuBar = new MenuBar(ax, libraries);
    this.#roles = new Roles(ax);
    this.#trayBounds = trayBounds;
    this.apps = new Apps(activeWin);
    this.focus = new Focus(ax, this.#appKit, screen, this.apps);
  }

  async list(): Promise<Window[]> {
    const all = await this.#screen.windows();
    const displays = this.#screen.displays();
    const shown = all.filter(({ alpha, bounds }) => alpha > 0 && displays.some((on) => intersect(on.bounds, bounds)));
    await this.#learn(shown, all);
    return shown.map((window) => {
      const described = this.#describe(window);
      return this.#letsClicksThrough(window, all) ? { ...described, kind: 'overlay' } : described;
    });
  }

  /** The Dock's menus and Mission Control name windows that are minimised or on another Space. */
  async allTitles(): Promise<Pick<Window, 'app' | 'title'>[]> {
    const all = await this.#screen.windows('all');
    return all.flatMap((window) => (window.title ? [{ app: this.apps.of(window).name, title: window.title }] : []));
  }

  async front(): Promise<Window | undefined> {
    const all = await this.#screen.windows();
    const focused = await this.focus.window(all);
    if (!focused) return undefined;
    const siblings = all.filter(({ pid }) => pid === focused.pid);
    await this.#learn(siblings, all);
    const innermost = (window: Listed): Listed => {
      const sheet = siblings.find((sibling) => this.#roles.of(sibling).parent === window.id);
      return sheet ? innermost(sheet) : window;
    };
    return this.#describe(innermost(focused));
  }

  async at(point: Point): Promise<Window | undefined> {
    const id = this.#hitTest(point, 0);
    // The list is taken second, so that it holds a window that has only just opened.
    const all = await this.#screen.windows();
    const hit = all.find((window) => window.id === id);
    if (!hit) return undefined;
    const tray = isInMenuBar(hit)
      ? trayIcons(this.#trayBounds(), this.#screen.displays()).find((icon) => contains(icon, point))
      : undefined;
    if (tray) return { id: String(id), app: 'Chaperone', title: '', pid: process.pid, bounds: tray, kind: 'popup' };
    await this.#learn([hit], all);
    const owner = hit.level === LEVEL.menuBar ? await this.#ownerOfTitle(point, all) : undefined;
    return { ...this.#describe(hit), ...owner };
  }

  async raise(window: Window): Promise<void> {
    const all = await this.#screen.windows();
    const outermost = (id: number): number => {
      const listed = all.find((candidate) => candidate.id === id);
      const parent = listed && this.#roles.of(listed).parent;
      return parent === undefined ? id : outermost(parent);
    };
    if (!(await this.focus.raise(window.pid, outermost(Number(window.id))))) {
      throw new Error(`${window.app} did not answer when asked to come forward. Click its window or open it by name.`);
    }
  }

  /** The app whose menu has its title at `point`. The Apple menu and the rest of the bar stay the system's. */
  async #ownerOfTitle(point: Point, all: Listed[]): Promise<Pick<Window, 'app' | 'pid'> | undefined> {
    const pid = this.#appKit.frontmostPid();
    const window = all.find((listed) => listed.pid === pid);
    return window && (await this.#menuBar.hasTitleAt(pid, point)) ? { app: this.apps.of(window).name, pid } : undefined;
  }

  async #learn(wanted: Listed[], all: Listed[]): Promise<void> {
    // One run of active-win answers for every process, so all are offered.
    await Promise.all([this.apps.learn(all), this.#roles.learn(wanted, all)]);
  }

  #describe(window: Listed): Window {
    const { id, pid, bounds, title = '' } = window;
    return { id: String(id), app: this.apps.of(window).name, title, pid, bounds, kind: this.#kind(window) };
  }

  #kind(window: Listed): Window['kind'] {
    const { level } = window;
    if (level === LEVEL.normal) return this.#roles.of(window).kind;
    if (level === LEVEL.modalPanel) return 'dialog';
    return level < LEVEL.normal || level === LEVEL.dock || level === LEVEL.menuBar ? 'system' : 'popup';
  }

  /** Judged at the window's centre, by going down through whatever would take a press there. */
  #letsClicksThrough(window: Listed, all: Listed[]): boolean {
    if (window.level <= LEVEL.normal || isInMenuBar(window)) return false;
    const point = centre(window.bounds);
    const above = new Set(all.slice(0, all.indexOf(window)).map(({ id }) => id));
    let hit = this.#hitTest(point, 0);
    while (above.delete(hit)) hit = this.#hitTest(point, hit);
    return hit !== window.id;
  }

  #hitTest({ x, y }: Point, below: number): number {
    const [primary] = this.#screen.displays();
    if (!primary) return 0;
    // The middle of the point's square stays inside the same window when the y axis is turned over.
    return this.#appKit.hitTest({ x: Math.floor(x) + 0.5, y: primary.bounds.height - Math.floor(y) - 0.5 }, below);
  }
}
