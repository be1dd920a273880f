import type { Exclusion, TaskInfo } from '../../../src-shared/events.ts';
import { grow, intersect, type Rect } from '../../../src-shared/geometry.ts';
import type { WindowName } from '../../../src-shared/protocol/results.ts';
import { isOnSites } from '../../../src-shared/sites.ts';
import type { Display, Window } from '../../surfaces/surface.ts';
import { fold } from '../../vision/text/fold.ts';
import { Blocked, quote } from '../blocked.ts';
import { covers, isWithin } from './app-names.ts';
import type { AppLocks } from './authority.ts';
import { namesAnother, namesDocument, namesUnnamed } from './document-names.ts';
import { isPrivateApp } from './private-apps.ts';
import { MASKED, withoutTitles } from './private-titles.ts';

type Owned = Pick<Window, 'app' | 'pid'> & Partial<Window>;

/** In points. A maximised window's invisible border may reach this far onto the next display. */
const BORDER = 10;

export const isOrdinary = ({ kind }: Window): boolean => kind === 'normal' || kind === 'dialog';

/** What one task may see and touch. */
export class TaskScope {
  /** The displays that the grant leaves out. */
  otherDisplays: Rect[] = [];
  /** Present during a `do` on the desktop. */
  locks: AppLocks | undefined;
  readonly #info: () => TaskInfo;
  readonly #ownPid: number;
  readonly #privateApps: () => string[];
  readonly #privateTitles = new Set<string>();

  constructor(info: () => TaskInfo, ownPid: number, privateApps: () => string[]) {
    this.#info = info;
    this.#ownPid = ownPid;
    this.#privateApps = privateApps;
  }

  /** The person may narrow the grant at any time, so this is never kept. */
  get info(): TaskInfo {
    return this.#info();
  }

  noteDisplays(displays: Display[]): void {
    this.otherDisplays = displays.filter(({ id }) => !this.info.displays?.includes(id)).map(({ bounds }) => bounds);
  }

  noteTitles(windows: Pick<Window, 'app' | 'title'>[]): void {
    for (const { app, title } of windows) if (isPrivateApp(app, this.#privateApps())) this.#privateTitles.add(title);
  }

  withoutPrivateTitles(text: string): string {
    return withoutTitles(text, [...this.#privateTitles]);
  }

  /** Why a window is hidden from the task and off limits to its input. `window` is undefined for the bare background. */
  exclusionOf(window: Owned | undefined): Exclusion | undefined {
    const { apps, sites } = this.info;
    if (window?.pid === this.#ownPid) return 'own';
    if (window && (isPrivateApp(window.app, this.#privateApps()) || this.#mayShowPrivate(window))) return 'private';
    if (window?.url && !isOnSites(new URL(window.url), sites)) return 'ungranted';
    // Text and keys go by whole windows, so one that reaches onto another display is outside the grant.
    const isElsewhere =
      window?.kind !== 'system' &&
      this.otherDisplays.some((other) => window?.bounds && intersect(grow(window.bounds, -BORDER), other));
    return isWithin(window && [window.app], apps) && !isElsewhere ? undefined : 'ungranted';
  }

  /** An app needs no window to send a notification, and nothing says whose one is. */
  #mayShowPrivate({ speaksForOthers }: Owned): boolean {
    if (!speaksForOthers) return false;
    return this.#privateTitles.size > 0 || (speaksForOthers === 'notification' && this.#privateApps().length > 0);
  }

  offLimits(why: Exclusion): Blocked {
    const { apps, displays, sites } = this.info;
    const granted = [
      apps?.map(quote).join(', '),
      sites?.map(quote).join(', '),
      displays && `what lies wholly on display ${displays.join(' or ')}`,
    ];
    const messages: Record<Exclusion, string> = {
      own: "Chaperone's own windows, menu and shortcuts are for the user alone.",
      private: 'The user keeps that app private.',
      ungranted: `This task may use only ${granted.filter(Boolean).join(', and only ')}.`,
    };
    return new Blocked('off-limits', messages[why]);
  }

  requireAllowed(window: Owned | undefined): void {
    const why = this.exclusionOf(window);
    if (why) throw this.offLimits(why);
    const held = window && window.kind !== 'system' && this.locks?.heldBlock(window.app);
    if (held) throw held;
  }

  /** Throws if another task holds an app that goes by one of these names, which may be in another case or only its first words. */
  requireUnheld(...names: (string | undefined)[]): void {
    this.requireNoneHeld((app) => names.some((name) => !!name && covers(name, app)));
  }

  /** Throws if another task holds any app that `fits`. */
  requireNoneHeld(fits: (app: string) => boolean): void {
    const held = this.locks?.heldBlockOfAny(fits);
    if (held) throw held;
  }

  /** A window as the model may know it. */
  nameOf(window: Window): WindowName {
    const why = this.exclusionOf(window);
    if (why) return { id: window.id, app: why === 'own' ? 'Chaperone' : MASKED, title: MASKED };
    return {
      id: window.id,
      app: window.app.slice(0, 100),
      title: this.withoutPrivateTitles(window.title).slice(0, 200),
    };
  }

  /** The windows that the task may look at and name. */
  nameable(windows: Window[]): Window[] {
    return windows.filter((window) => isOrdinary(window) && !this.exclusionOf(window));
  }

  /** The one window that `name` means: its id, its title, its app, its document, or part of a title or app. Never a guess between two. */
  windowNamed(name: string, all: Window[]): Window {
    const windows = this.nameable(all);
    const wanted = fold(name);
    // Titles of excluded windows are never searched, or a search would tell what they say.
    const excluded = all.find(
      (window) => this.exclusionOf(window) && (window.id === name || fold(window.app) === wanted),
    );
    if (excluded) this.requireAllowed(excluded);

    const tests = [
      ({ id }: Window) => id === name,
      ({ title }: Window) => fold(title) === wanted,
      ({ app }: Window) => fold(app) === wanted,
      (window: Window) => namesDocument(name, window),
      (window: Window) =>
        (fold(window.title).includes(wanted) && !namesAnother(name, window)) || fold(window.app).includes(wanted),
      (window: Window) => namesUnnamed(name, window),
    ];
    const found = tests.map((test) => windows.filter(test)).find((matches) => matches.length > 0);
    if (found?.length === 1) return found[0]!;
    const candidates = (found ?? windows).map((window) => this.nameOf(window));
    throw found
      ? new Blocked('ambiguous', `Several windows match ${quote(name)}; name one by its id.`, { candidates })
      : new Blocked('not-found', `No window matches ${quote(name)}.`, { candidates });
  }
}
