import { EventEmitter, once } from 'node:events';
import type { CDPSession, Page } from 'playwright-core';
import { within } from '../waiting.ts';
import type { Tab } from './tab.ts';

/** A page that is busy cannot say which frames and sockets it has, and a write must not wait for it. */
const ANSWER_MS = 500;

/** Tells which tab a write came from. */
export class Senders {
  readonly #session: CDPSession;
  readonly #tabs: () => Tab[];
  /** The addresses that each page has opened a socket to, itself or in a frame or a worker. */
  readonly #sockets = new WeakMap<Page, Set<string>>();
  readonly #opened = new EventEmitter().setMaxListeners(0);
  readonly #awaited = new WeakSet<URL>();

  constructor(session: CDPSession, tabs: () => Tab[]) {
    this.#session = session;
    this.#tabs = tabs;
  }

  watch(page: Page): void {
    const urls = new Set<string>();
    this.#sockets.set(page, urls);
    page.on('websocket', (socket) => {
      urls.add(socket.url());
      this.#opened.emit(socket.url());
    });
  }

  /** `url` is one object for as long as its socket is open. The page's word of a socket may come after its first message. */
  async ofSocket(url: URL): Promise<string | undefined> {
    const users = () => this.#tabs().filter(({ page }) => this.#sockets.get(page)?.has(url.href));
    if (!this.#awaited.has(url) && users().length === 0) {
      await once(this.#opened, url.href, { signal: AbortSignal.timeout(ANSWER_MS) }).catch(() => {});
    }
    this.#awaited.add(url);
    const [tab, another] = users();
    return another ? undefined : tab?.id;
  }

  /** A pop-up that has no page yet is not a window, so what it posts counts as its opener's. */
  async ofFrame(frameId: string): Promise<string | undefined> {
    const isTab = (id: string | undefined) => this.#tabs().some((tab) => tab.id === id);
    if (isTab(frameId)) return frameId;
    const { targetInfos } = await this.#session.send('Target.getTargets');
    const target = targetInfos.find(({ targetId }) => targetId === frameId);
    if (target?.type === 'page') return isTab(target.openerId) ? target.openerId : undefined;
    if (target) return target.parentFrameId && this.ofFrame(target.parentFrameId);

    const frames = targetInfos.filter(({ type }) => type === 'iframe').map(({ targetId }) => targetId);
    const asking = this.#tabs().flatMap((tab) =>
      [tab.id, ...frames].map(async (id) => {
        const session = id === tab.id ? tab.session : await tab.sessionOf(id);
        if (!holds((await session!.send('Page.getFrameTree')).frameTree, frameId)) throw new Error('Not in this tab.');
        return tab.id;
      }),
    );
    return within(ANSWER_MS, 'no answer', Promise.any(asking)).catch(() => undefined);
  }
}

interface FrameTree {
  frame: { id: string };
  childFrames?: FrameTree[];
}

const holds = ({ frame, childFrames = [] }: FrameTree, id: string): boolean =>
  frame.id === id || childFrames.some((child) => holds(child, id));
