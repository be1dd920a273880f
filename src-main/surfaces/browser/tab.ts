import type { CDPSession, Frame, Page } from 'playwright-core';
import { within } from '../waiting.ts';

const ANSWER_MS = 8_000;
/** A page that is silent for this long while a write is held is taken to be waiting for that write. */
const STALL_MS = 1_000;
const NOT_ANSWERING = 'The page is not answering.';

/** Resolves once the writes that are held now have their answers. Undefined if none is held. */
type HeldWrites = () => Promise<unknown> | undefined;

/** One page of the browser. */
export class Tab {
  readonly id: string;
  readonly page: Page;
  readonly session: CDPSession;
  /** The handle of the page script in each frame that has had it. */
  readonly scripts = new Map<string, Promise<string>>();
  readonly #frameSessions = new Map<string, CDPSession>();
  /** A page answers nothing while it shows a dialog, or once it has closed. Whoever waits is told here. */
  readonly #waiting = new Set<() => void>();
  readonly #heldWrites: HeldWrites | undefined;
  #holds = 0;
  #stalls = 0;

  static async of(page: Page, heldWrites?: HeldWrites): Promise<Tab> {
    const session = await page.context().newCDPSession(page);
    return new Tab(await idOf(session), page, session, heldWrites);
  }

  private constructor(id: string, page: Page, session: CDPSession, heldWrites: HeldWrites | undefined) {
    this.#heldWrites = heldWrites;
    this.id = id;
    this.page = page;
    this.session = session;
    page.on('close', () => this.#wakeAll());
    page.on('framenavigated', (frame) => frame === page.mainFrame() && this.scripts.clear());
  }

  get isHeld(): boolean {
    return this.#holds > 0 || this.page.isClosed();
  }

  /** The page waits for a write that is held, as it does for a form or a synchronous request. */
  get isStalled(): boolean {
    return this.#stalls > 0;
  }

  /** The page will answer nothing until `work` is over. */
  async holdFor(work: Promise<unknown>): Promise<void> {
    this.#holds++;
    this.#wakeAll();
    await work.finally(() => this.#holds--);
  }

  /** What `work` gives, or undefined as soon as the page cannot answer: the click that opens a dialog has been sent. */
  async ask<T>(work: Promise<T>): Promise<T | undefined> {
    const { promise: held, resolve } = Promise.withResolvers<undefined>();
    const wake = (): void => resolve(undefined);
    this.#waiting.add(wake);
    if (this.isHeld) wake();
    const watch = setInterval(() => void this.#stall(work), STALL_MS);
    try {
      return await within(ANSWER_MS, NOT_ANSWERING, Promise.race([held, work]));
    } catch (error) {
      if (this.isHeld) return undefined;
      throw error;
    } finally {
      clearInterval(watch);
      this.#waiting.delete(wake);
    }
  }

  /** The session of a frame that has a process of its own. Undefined for one that lives in its parent's. */
  async sessionOf(frameId: string): Promise<CDPSession | undefined> {
    const known = this.#frameSessions.get(frameId);
    if (known) return known;
    const { targetInfos } = await this.session.send('Target.getTargets');
    if (!targetInfos.some(({ targetId }) => targetId === frameId)) return undefined;
    await Promise.allSettled(this.page.frames().map((frame) => this.#attach(frame)));
    return this.#frameSessions.get(frameId);
  }

  async #stall(work: Promise<unknown>): Promise<void> {
    const answered = this.#heldWrites?.();
    if (!answered) return;
    this.#stalls++;
    await this.holdFor(Promise.race([answered, Promise.allSettled([work])]));
    this.#stalls--;
  }

  #wakeAll(): void {
    for (const wake of this.#waiting) wake();
  }

  async #attach(frame: Frame): Promise<void> {
    const session = await this.page.context().newCDPSession(frame);
    const id = await idOf(session);
    if (this.#frameSessions.has(id)) return session.detach();
    this.#frameSessions.set(id, session);
    session.on('close', () => this.#frameSessions.delete(id));
  }
}

const idOf = async (session: CDPSession): Promise<string> =>
  (await session.send('Target.getTargetInfo')).targetInfo.targetId;
