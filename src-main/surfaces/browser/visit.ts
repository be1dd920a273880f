import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext } from 'playwright-core';
import type { Rect } from '../../../src-shared/geometry.ts';
import type { Settings } from '../../../src-shared/settings.ts';
import { crop, type Bitmap } from '../../vision/bitmap.ts';
import type { Opened } from '../source.ts';
import { Refused, type Surface } from '../surface.ts';
import { within } from '../waiting.ts';
import { Chrome } from './chrome.ts';
import { WriteGate } from './gate.ts';
import { createInput } from './input.ts';
import { launch, VIEWPORT } from './launch.ts';
import type { Manners } from './manners.ts';
import { Notices } from './notices.ts';
import type { Profile, Profiles } from './profiles.ts';
import { Routes, type ResolveProxy } from './proxy.ts';
import { tabReader } from './reader.ts';
import { SocketRelay } from './sockets/relay.ts';
import type { Tab } from './tab.ts';

export interface Given {
  settings(this: void): Pick<Settings, 'showBrowser' | 'keepBrowserProfile' | 'unpacedSites'>;
  /** The person's Downloads folder. */
  downloads: string;
  decodePng(this: void, png: Buffer): Bitmap;
  resolveProxy: ResolveProxy;
}

const DROP_MS = 5_000;
const PROBE_MS = 20_000;
const STALLED_CAPTURE_MS = 1_000;
const BETWEEN_PAGES = { tries: 20, ms: 50 };

interface Running {
  chrome: Chrome;
  close(): Promise<void>;
}

/** One task's surface. Its browser starts when the task first sees it, and no other task ever does. */
export class Visit implements Opened {
  readonly surface: Surface;
  readonly readers = [tabReader(async ({ id }) => (await this.#chrome()).find(id))];
  readonly #given: Given;
  readonly #profiles: Profiles;
  readonly #manners: Manners;
  readonly #notices = new Notices();
  readonly #gate = new WriteGate();
  #sites: string[] | undefined;
  #running: Promise<Running> | undefined;
  #isOver = false;
  #last: { png: string; bitmap: Bitmap } | undefined;

  constructor(given: Given, profiles: Profiles, manners: Manners) {
    this.#given = given;
    this.#profiles = profiles;
    this.#manners = manners;
    const chrome = (): Promise<Chrome> => this.#chrome();
    const front = async () => (await (await chrome()).windows())[0];
    this.surface = {
      kind: 'browser',
      schemes: ['http:', 'https:'],
      isSlowToCapture: true,
      writes: this.#gate,
      ...createInput(chrome),
      start: async (sites) => {
        this.#sites = sites;
        await chrome();
      },
      health: async () => ({ locked: false, limits: this.#notices.read() }),
      displays: async () => [{ id: 'page', bounds: VIEWPORT }],
      windows: async () => (await chrome()).windows(),
      front,
      windowAt: front,
      capture: async (area) => this.#capture(await (await chrome()).front(), area),
      captureWindow: async ({ id, bounds }, _signal, part) => this.#capture((await chrome()).find(id), part ?? bounds),
      focus: async ({ id }) => (await chrome()).raise(id),
      openApp: async () => false,
      openUrl: async (url) => (await chrome()).open(url),
    };
  }

  /** A call begins. */
  resume(): void {
    this.#notices.dropRead();
  }

  async end(): Promise<void> {
    this.#isOver = true;
    this.#gate.close();
    await (await this.#running?.catch(() => undefined))?.close();
  }

  async #chrome(): Promise<Chrome> {
    if (this.#isOver) throw new Refused('stopped', 'The task has ended.');
    this.#running ??= this.#start().catch((error: unknown) => {
      this.#running = undefined;
      throw error;
    });
    return (await this.#running).chrome;
  }

  async #start(): Promise<Running> {
    const { showBrowser, keepBrowserProfile } = this.#given.settings();
    const profile: Profile = await this.#profiles.take(keepBrowserProfile);
    let relay: SocketRelay | undefined;
    let context: BrowserContext | undefined;
    let chrome: Chrome | undefined;
    let closing: Promise<void> | undefined;
    async function shutDown(): Promise<void> {
      relay?.close();
      if (chrome) await within(DROP_MS, 'no answer', chrome.traffic.end()).catch(() => {});
      await context?.close().catch(() => {});
      await profile.release();
    }
    const close = (): Promise<void> => (closing ??= shutDown());
    try {
      const routes = await Routes.of(this.#given.resolveProxy, this.#sites);
      relay = await SocketRelay.start(this.#given.resolveProxy);
      context = await launch(
        profile.folder,
        profile.downloads,
        showBrowser,
        relay.browserArguments,
        routes.preference(relay.address),
      );
      await within(PROBE_MS, 'the browser does not answer', relay.requireUseBy(context.pages()[0]!));
      const around = { downloads: this.#given.downloads, manners: this.#manners, sites: () => this.#sites };
      chrome = await Chrome.on(context, { ...around, notices: this.#notices, gate: this.#gate, routes });
      relay.rules = chrome.traffic;
      context.on('close', () => {
        if (this.#isOver) return;
        this.#running = undefined;
        this.#notices.tell('The browser ended, and its tabs are lost. This is a new one.');
        close().catch(() => {});
      });
      return { chrome, close };
    } catch (error) {
      await close();
      if (error instanceof Refused) throw error;
      // Playwright adds the browser's whole log.
      throw error instanceof Error ? new Error(error.message.split('\n')[0], { cause: error }) : error;
    }
  }

  async #capture(tab: Tab | undefined, area: Rect): Promise<Bitmap> {
    const shooting = tab && screenshotOf(tab);
    let shot = shooting && (await tab?.ask(shooting));
    // The browser can often still draw a page that waits for a write.
    if (!shot && tab?.isStalled) shot = await within(STALLED_CAPTURE_MS, 'the tab cannot be drawn', shooting!);
    if (!shot) {
      // A dialog has opened meanwhile, and that is what shows now.
      const front = await (await this.#chrome()).front();
      if (front === tab) throw new Error('the tab cannot be drawn');
      return this.#capture(front, area);
    }
    if (shot.data !== this.#last?.png) {
      this.#last = { png: shot.data, bitmap: this.#given.decodePng(Buffer.from(shot.data, 'base64')) };
    }
    return crop(this.#last.bitmap, area);
  }
}

/** Chromium refuses for a moment while one page takes the place of another, as when a held form is let go. */
async function screenshotOf({ session }: Tab): Promise<{ data: string }> {
  for (let tries = 1; ; tries++) {
    try {
      return await session.send('Page.captureScreenshot', { optimizeForSpeed: true });
    } catch (error) {
      if (tries === BETWEEN_PAGES.tries || !String(error).includes('Not attached to an active page')) throw error;
      await sleep(BETWEEN_PAGES.ms);
    }
  }
}
