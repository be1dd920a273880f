import { createHash } from 'node:crypto';
import type { CDPSession } from 'playwright-core';
import { isOnSites, isWeb } from '../../../src-shared/sites.ts';
import { Refused } from '../surface.ts';
import { abortable } from '../waiting.ts';
import type { Write } from '../writes.ts';
import { describeBody } from './bodies.ts';
import type { WriteGate } from './gate.ts';
import type { Manners } from './manners.ts';
import type { Notices } from './notices.ts';
import type { Routes } from './proxy.ts';
import type { Senders } from './senders.ts';
import type { SocketRules } from './sockets/relay.ts';

export interface TrafficRules {
  sites(): string[] | undefined;
  manners: Manners;
  notices: Notices;
  gate: WriteGate;
  routes: Routes;
}

interface Held {
  requestId: string;
  request: {
    url: string;
    method: string;
    headers: Record<string, string>;
    hasPostData?: boolean;
    postDataEntries?: { bytes?: string }[];
  };
  frameId: string;
  resourceType: string;
  redirectedRequestId?: string;
}

const READING = ['GET', 'HEAD', 'OPTIONS'];
/** A page works as well without these, so nobody need hear that they were held back. */
const REPORTS = ['Ping', 'CSPViolationReport'];
const OVERRIDES = ['x-http-method-override', 'x-http-method', 'x-method-override'];

const pageOf = (frameId: string, address: string): string => `${frameId} ${address.split('#')[0]}`;
const isWrite = ({ request }: Held): boolean => !READING.includes(request.method) || request.hasPostData === true;
const digestOf = ({ request }: Held): string =>
  createHash('sha256')
    .update(JSON.stringify(request.postDataEntries ?? []))
    .digest('hex');

/**
 * Holds requests until they have been judged. This is done on the browser's own session, because a page's does not see a
 * pop-up's first request, and Playwright's routes do not see redirects.
 */
export class Traffic implements SocketRules {
  readonly #session: CDPSession;
  readonly #rules: TrafficRules;
  readonly #senders: Senders;
  readonly #onRefused: (why: Error, tabId: string) => void;
  /** The pages, each as its frame and address, that were last asked for by posting a form, with that body's digest. */
  readonly #posted = new Map<string, string>();
  readonly #settling = new Set<Promise<void>>();
  readonly #ending = new AbortController();

  constructor(
    session: CDPSession,
    rules: TrafficRules,
    senders: Senders,
    onRefused: (why: Error, tabId: string) => void,
  ) {
    this.#session = session;
    this.#rules = rules;
    this.#senders = senders;
    this.#onRefused = onRefused;
    session.on('Fetch.requestPaused', (held) => {
      // This fails only where the page has given the request up meanwhile.
      const settling = this.#settle(held).catch(() => {});
      this.#settling.add(settling);
      void settling.then(() => this.#settling.delete(settling));
    });
  }

  async start(): Promise<void> {
    await this.#session.send('Fetch.enable', { patterns: [{}] });
  }

  /** Drops the writes that are held, and all that follow. Chromium would let them go when its session ends. */
  async end(): Promise<void> {
    this.#ending.abort();
    await Promise.all(this.#settling);
  }

  /** Whether loading this page of a tab again would send its form again. */
  wasPosted(tabId: string, address: string): boolean {
    return this.#posted.has(pageOf(tabId, address));
  }

  allowsSocket(url: URL): boolean {
    return this.#isOnSites(new URL(url.href.replace(/^ws/, 'http')), true);
  }

  async allowsMessage(url: URL, payload: Buffer, gone: AbortSignal): Promise<boolean> {
    if (!this.allowsSocket(url)) return false;
    const body = await describeBody([payload]);
    const write: Write = {
      kind: 'message',
      url: url.href,
      ...body,
      windowId: await this.#senders.ofSocket(url),
      isNavigation: false,
    };
    return (
      (await this.#rules.gate.allows(write, AbortSignal.any([gone, this.#ending.signal]))) && this.allowsSocket(url)
    );
  }

  async #settle(held: Held): Promise<void> {
    const { requestId, request, resourceType } = held;
    const isAllowed = await abortable(this.#allows(held), this.#ending.signal).catch(() => false);
    // Any other reason would replace the page with an error page.
    if (!isAllowed) return void (await this.#session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }));
    await this.#session.send('Fetch.continueRequest', { requestId }).catch(() => {
      if (!isWrite(held) || REPORTS.includes(resourceType)) return;
      this.#rules.notices.tell(
        `The page gave up a request to ${new URL(request.url).host} while it was held, so it was not sent.`,
      );
    });
  }

  async #allows(held: Held): Promise<boolean> {
    const isDocument = held.resourceType === 'Document';
    try {
      await this.#rules.routes.check(new URL(held.request.url));
    } catch (why) {
      this.#rules.notices.tell((why as Error).message);
      if (isDocument && (await this.#isTab(held.frameId))) this.#onRefused(why as Error, held.frameId);
      return false;
    }
    return isDocument ? this.#allowsDocument(held) : this.#allowsPart(held);
  }

  async #isTab(frameId: string): Promise<boolean> {
    const { targetInfos } = await this.#session.send('Target.getTargets');
    return targetInfos.some(({ targetId, type }) => targetId === frameId && type === 'page');
  }

  #isOnSites(url: URL, isWorthTelling: boolean): boolean {
    const isAllowed = isOnSites(url, this.#rules.sites());
    if (!isAllowed && isWorthTelling) this.#rules.notices.withheldFrom(url.host);
    return isAllowed;
  }

  /**
   * A page may fetch its scripts, pictures and data from anywhere, and send only to the task's sites. Those are checked
   * again after the answer, since they may have changed while the write was held.
   */
  async #allowsPart(held: Held): Promise<boolean> {
    if (!isWrite(held)) return true;
    const mayGo = () => this.#isOnSites(new URL(held.request.url), !REPORTS.includes(held.resourceType));
    return mayGo() && (await this.#allowsWrite(held)) && mayGo();
  }

  async #allowsDocument(held: Held): Promise<boolean> {
    const { request, frameId } = held;
    const url = new URL(request.url);
    const isTab = await this.#isTab(frameId);
    // What a page embeds is the site's own request, and not one that we started, so it is not paced.
    const mayLoad = async (isPaced: boolean) =>
      isTab ? this.#mayLoadInTab(url, frameId, isPaced) : this.#isOnSites(url, true) && isWeb(url);

    const { validity } = this.#rules.gate;
    if (isWrite(held)) {
      // Nobody is asked about a page that could not be loaded anyway.
      if (!(await mayLoad(false))) return false;
      if (!(await this.#allowsWrite(held))) {
        if (isTab) this.#onRefused(new Refused('denied', 'The form was not sent.'), frameId);
        return false;
      }
    }
    if (!(await mayLoad(held.redirectedRequestId === undefined))) return false;
    // The task may have been stopped while the page waited its turn.
    if (isWrite(held) && validity.aborted) return false;
    if (isWrite(held)) this.#posted.set(pageOf(frameId, request.url), digestOf(held));
    else this.#posted.delete(pageOf(frameId, request.url));
    return true;
  }

  async #mayLoadInTab(url: URL, tabId: string, isPaced: boolean): Promise<boolean> {
    const { manners, notices } = this.#rules;
    const sites = this.#rules.sites();
    try {
      if (!isWeb(url)) throw new Refused('off-limits', 'This browser opens only http and https addresses.');
      if (!isOnSites(url, sites)) throw new Refused('off-limits', `${url.host} is not among this task's sites.`);
      await manners.admit(url, sites, isPaced);
      return true;
    } catch (why) {
      notices.tell(`A page was not loaded. ${(why as Error).message}`);
      this.#onRefused(why as Error, tabId);
      return false;
    }
  }

  async #allowsWrite(held: Held): Promise<boolean> {
    const { request, frameId, resourceType, redirectedRequestId } = held;
    const headers = new Map(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]));
    const contentType = headers.get('content-type');
    const overrides = OVERRIDES.flatMap(
      (name) =>
        headers
          .get(name)
          ?.toUpperCase()
          .split(/\s*,\s*/) ?? [],
    );
    const entries = request.postDataEntries ?? (request.hasPostData ? [{}] : []);
    const parts = entries.map(({ bytes }) => (bytes === undefined ? undefined : Buffer.from(bytes, 'base64')));
    const isNavigation = resourceType === 'Document';
    const isReload = isNavigation && this.#posted.get(pageOf(frameId, request.url)) === digestOf(held);
    const write: Write = {
      kind: REPORTS.includes(resourceType) ? 'beacon' : 'request',
      method: request.method.toUpperCase(),
      ...(overrides.length > 0 && { overrides }),
      url: request.url,
      contentType,
      ...(await describeBody(parts, contentType)),
      windowId: await this.#senders.ofFrame(frameId),
      isNavigation,
      ...((isReload || redirectedRequestId !== undefined) && { isRepeat: true }),
    };
    return this.#rules.gate.allows(write, this.#ending.signal);
  }
}
