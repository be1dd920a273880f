import { setTimeout as sleep } from 'node:timers/promises';
import type { Accessibility } from '../native/accessibility.ts';
import type { AppKit } from '../native/app-kit.ts';
import { LEVEL, type Listed, type Screen } from '../screen.ts';
import { SMALLEST_SIDE, type Apps } from './apps.ts';

/** These take the keyboard without becoming the frontmost app. From macOS 27, Siri's app draws Spotlight. */
const LAUNCHERS = ['com.apple.Spotlight', 'com.apple.campo', 'com.raycast.macos', 'com.runningwithcrayons.Alfred'];

/** The time that an event is given to reach the app's queue. */
const DELIVERY_MS = 10;
const DRAIN_MS = 1_000;

/** The control that has the keyboard. */
export interface Field {
  pid: number;
  /** Undefined where the app does not say. */
  value?: string | undefined;
  isPassword?: boolean;
  isHung?: boolean;
}

/** Who has the keyboard. */
export class Focus {
  readonly #ax: Accessibility;
  readonly #appKit: AppKit;
  readonly #screen: Screen;
  readonly #apps: Apps;

  constructor(ax: Accessibility, appKit: AppKit, screen: Screen, apps: Apps) {
    this.#ax = ax;
    this.#appKit = appKit;
    this.#screen = screen;
    this.#apps = apps;
  }

  /** The one of `windows` that keys would go to. If a sheet hangs from it, they go to that. */
  async window(windows: Listed[]): Promise<Listed | undefined> {
    const pid = await this.#owner(windows);
    const own = windows.filter((window) => window.pid === pid && window.alpha > 0);
    const focused =
      pid === process.pid ? { id: this.#appKit.ownKeyWindow(), title: undefined } : await this.#focusedWindow(pid);
    const named = windows.find(({ id }) => id === focused?.id);
    if (named) return { ...named, title: named.title || focused?.title };
    // A window that has the keyboard but is not listed lies on another Space.
    if (focused?.id && pid !== process.pid) return undefined;
    const large = own.filter(({ bounds }) => Math.min(bounds.width, bounds.height) >= SMALLEST_SIDE);
    const menu = own.find(({ level }) => level === LEVEL.menu);
    return (
      (pid === process.pid ? menu : undefined) ?? large.find(({ level }) => level === LEVEL.normal) ?? large[0] ?? menu
    );
  }

  /** In the app `pid`, or else in whichever has the keyboard. */
  async field(pid?: number): Promise<Field> {
    const owner = pid ?? (await this.#owner(await this.#screen.windows()));
    if (owner === 0 || owner === process.pid) return { pid: owner };
    return this.#ax.ask(async (query) => {
      const field = await query.element(query.application(owner), 'AXFocusedUIElement');
      const isPassword = field !== undefined && (await query.text(field, 'AXSubrole')) === 'AXSecureTextField';
      const value = field === undefined || isPassword ? undefined : await query.text(field, 'AXValue');
      return { pid: owner, value, isPassword, isHung: query.timedOut };
    });
  }

  /** An app answers on the thread that takes its input, so an answer means that it has come round to that. */
  async drain(signal: AbortSignal, app?: number): Promise<boolean | undefined> {
    const deadline = performance.now() + DRAIN_MS - this.#ax.timeoutMs;
    await sleep(DELIVERY_MS);
    const pid = app ?? (await this.#owner(await this.#screen.windows()));
    if (pid === 0 || pid === process.pid) return undefined;
    let isBusy;
    do {
      signal.throwIfAborted();
      isBusy = await this.#ax.ask(async (query) => {
        await query.get(query.application(pid), 'AXFocusedWindow');
        return query.timedOut;
      });
    } while (isBusy && performance.now() < deadline);
    return !isBusy;
  }

  /** The window that an app gives its keys to, whether or not the app is active. */
  async keyWindowOf(pid: number): Promise<number | undefined> {
    return (await this.#focusedWindow(pid))?.id;
  }

  /** False if the app does not answer. */
  raise(pid: number, id: number): Promise<boolean> {
    return this.#ax.ask(async (query) => {
      const app = query.application(pid);
      for (const window of await query.elements(app, 'AXWindows')) {
        if ((await query.windowId(window)) !== id) continue;
        if (await query.get(window, 'AXMinimized')) await query.set(window, 'AXMinimized', false);
        await query.set(window, 'AXMain', true);
        await query.perform(window, 'AXRaise');
      }
      return query.set(app, 'AXFrontmost', true);
    });
  }

  async #owner(windows: Listed[]): Promise<number> {
    const frontmost = this.#appKit.frontmostPid();
    const hasOwnMenu = windows.some(({ pid, level }) => pid === process.pid && level === LEVEL.menu);
    // This comes first, because a system-wide question that lands in our own process would crash it.
    if (hasOwnMenu || this.#appKit.ownKeyWindow() !== 0) return process.pid;
    if (frontmost === process.pid) return (await this.#launcher(windows)) ?? frontmost;

    const focused = await this.#ax.ask(async (query) => {
      for (const attribute of ['AXFocusedUIElement', 'AXFocusedApplication']) {
        const element = await query.element(query.systemWide(), attribute);
        const pid = element === undefined ? undefined : query.pid(element);
        // A file panel's controls belong to a helper process that has no window.
        if (windows.some((window) => window.pid === pid)) return pid;
      }
      return undefined;
    });
    // Chromium apps and busy ones give no answer.
    return focused ?? (await this.#launcher(windows)) ?? frontmost;
  }

  async #launcher(windows: Listed[]): Promise<number | undefined> {
    const panels = windows.filter(
      ({ level, alpha, bounds }) => level > LEVEL.normal && alpha > 0 && bounds.height >= SMALLEST_SIDE,
    );
    await this.#apps.learn(panels);
    return panels.find((panel) => LAUNCHERS.includes(this.#apps.of(panel).bundleId ?? ''))?.pid;
  }

  async #focusedWindow(pid: number): Promise<{ id: number | undefined; title: string | undefined } | undefined> {
    if (pid === 0) return undefined;
    return this.#ax.ask(async (query) => {
      const window = await query.element(query.application(pid), 'AXFocusedWindow');
      if (window === undefined) return undefined;
      return { id: await query.windowId(window), title: await query.text(window, 'AXTitle') };
    });
  }
}
