import { centre, distance, type Rect } from '../../../../src-shared/geometry.ts';
import type { Window } from '../../surface.ts';
import { within } from '../../waiting.ts';
import { ANSWER_MS, READ_LIMITS } from '../limits.ts';
import { PAGE_SCRIPT } from '../page/page-script.ts';
import { Connection } from './connection.ts';

const NOT_ANSWERING = 'The page is not answering. It may be showing a dialog.';
const AWAITING_CONSENT = 'The browser is waiting for the user to allow the DevTools connection.';
/** How far the browser's idea of a window's middle may be from the system's, which counts the title bar too. */
const SLACK = 24;

/** A script that stays in the page is run by code that has been optimised already. */
const KEPT_SCRIPT = `(json) => (globalThis.script ??= ${PAGE_SCRIPT})(json)`;

interface Target {
  targetId: string;
  type: string;
  title: string;
  url: string;
}

interface Place {
  windowId: number;
  bounds: { left: number; top: number; width: number; height: number };
}

/** One running browser, over one connection that is kept, because Chrome asks the person before each new one. */
export class Browser {
  readonly #connection: Connection;
  readonly #ready: Promise<boolean>;
  readonly #sessions = new Map<string, Promise<string>>();
  /** Tabs that have left a call unanswered, until they answer it. */
  readonly #stuck = new Set<string>();

  constructor(url: string, pid: number) {
    this.#connection = new Connection(url);
    this.#ready = this.#connection.opened.then((opened) => opened && this.#isProcess(pid)).catch(() => false);
  }

  get isConnected(): boolean {
    return this.#connection.isOpen;
  }

  async run(window: Window, input: string, signal?: AbortSignal): Promise<string | undefined> {
    if (!(await within(ANSWER_MS, AWAITING_CONSENT, this.#ready)) || !this.#connection.isOpen) return undefined;
    const tabs = await within(ANSWER_MS, 'The browser is not responding.', this.#tabsOf(window));
    const tab = tabs.length > 1 ? await this.#visibleOf(tabs) : tabs[0];
    return tab && this.#call(tab, KEPT_SCRIPT, input, signal);
  }

  close(): void {
    this.#connection.close();
  }

  /** A file left over from an earlier run may name a port that another browser has by now. */
  async #isProcess(pid: number): Promise<boolean> {
    type Info = { processInfo: { type: string; id: number }[] };
    const { processInfo } = await this.#connection.send<Info>('SystemInfo.getProcessInfo');
    const isOwner = processInfo.some(({ type, id }) => type === 'browser' && id === pid);
    if (!isOwner) this.close();
    return isOwner;
  }

  /** The tabs in this window that its title could come from. The one that shows is among them. */
  async #tabsOf(window: Window): Promise<string[]> {
    const { targetInfos } = await this.#connection.send<{ targetInfos: Target[] }>('Target.getTargets');
    for (const known of this.#sessions.keys()) {
      if (!targetInfos.some(({ targetId }) => targetId === known)) this.#sessions.delete(known);
    }
    // Docked developer tools push the page aside by an amount that cannot be asked.
    if (targetInfos.some(({ url }) => url.startsWith('devtools://'))) return [];
    const pages = targetInfos.filter(({ type }) => type === 'page');
    const titled = pages.filter(({ title }) => window.title.startsWith(title));
    // The person may have named the window, or the page may have changed its title since.
    const placed = await Promise.all(
      (titled.length > 0 ? titled : pages).map(async ({ targetId }) => {
        const place = await this.#connection.send<Place>('Browser.getWindowForTarget', { targetId }).catch(() => {});
        return { targetId, windowId: place?.windowId, off: place ? offset(place, window.bounds) : Infinity };
      }),
    );
    const least = Math.min(SLACK, ...placed.map(({ off }) => off));
    const nearest = placed.filter(({ off }) => off === least);
    const isOneWindow = new Set(nearest.map(({ windowId }) => windowId)).size === 1;
    return isOneWindow ? nearest.map(({ targetId }) => targetId) : [];
  }

  /** A tab in the background may be frozen, so this does not wait for all of them. */
  #visibleOf(tabs: string[]): Promise<string | undefined> {
    const answers = tabs.map(async (tab) => {
      if ((await this.#call(tab, '() => document.visibilityState', '')) !== 'visible') throw new Error('Not this tab.');
      return tab;
    });
    return Promise.any(answers).catch(() => undefined);
  }

  async #call(tab: string, functionDeclaration: string, input: string, signal?: AbortSignal): Promise<string> {
    if (this.#stuck.has(tab)) throw new Error(NOT_ANSWERING);
    const entering = this.#enter(tab);
    const { sessionId, executionContextId } = await within(ANSWER_MS / 2, NOT_ANSWERING, entering).catch((error) => {
      this.#stuck.add(tab);
      void Promise.allSettled([entering]).then(() => this.#stuck.delete(tab));
      throw error;
    });
    // The call may be an action, which must not go out after a stop.
    signal?.throwIfAborted();
    type Outcome = { result: { value: string; description?: string }; exceptionDetails?: object };
    const call = { functionDeclaration, executionContextId, arguments: [{ value: input }], returnByValue: true };
    const calling = this.#connection.send<Outcome>('Runtime.callFunctionOn', call, sessionId);
    const { result, exceptionDetails } = await within(READ_LIMITS.ms + ANSWER_MS, NOT_ANSWERING, calling);
    if (exceptionDetails) throw new Error('The page could not be read.', { cause: result.description });
    return result.value;
  }

  /** An isolated world shares the page's DOM, but none of its scripts. Asking for it by name again gives the same one. */
  async #enter(targetId: string) {
    if (!this.#sessions.has(targetId)) this.#sessions.set(targetId, this.#attach(targetId));
    const sessionId = await this.#sessions.get(targetId);
    const world = { frameId: targetId, worldName: 'chaperone' };
    type Context = { executionContextId: number };
    return { sessionId, ...(await this.#connection.send<Context>('Page.createIsolatedWorld', world, sessionId)) };
  }

  async #attach(targetId: string): Promise<string> {
    const params = { targetId, flatten: true };
    return (await this.#connection.send<{ sessionId: string }>('Target.attachToTarget', params)).sessionId;
  }
}

/** How far a browser window is from `bounds`, in the browser's units, which a dense X11 screen makes larger than points. */
function offset({ bounds: { left, top, width, height } }: Place, bounds: Rect): number {
  const scale = bounds.width / width;
  const { x, y } = centre(bounds);
  return distance(centre({ x: left, y: top, width, height }), { x: x / scale, y: y / scale });
}
