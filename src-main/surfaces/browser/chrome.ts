import type { BrowserContext, CDPSession, Page } from 'playwright-core';
import type { Point } from '../../../src-shared/geometry.ts';
import { isWeb } from '../../../src-shared/sites.ts';
import { within } from '../waiting.ts';
import { Refused, type Window } from '../surface.ts';
import { PageDocument } from './document.ts';
import { choose, findList } from './in-page.ts';
import { VIEWPORT } from './launch.ts';
import { openPanel, type Answer, type Panel, type Question } from './panel.ts';
import { reportRefusals } from './permissions.ts';
import { answerDialog, download, upload } from './questions.ts';
import { Senders } from './senders.ts';
import { Tab } from './tab.ts';
import { Traffic, type TrafficRules } from './traffic.ts';

export interface Surroundings extends TrafficRules {
  downloads: string;
}

const APP = 'Browser';
/** A page can open either without end. */
const MOST = { tabs: 20, panels: 5 };
const LOAD_MS = 7_000;
/** Beside http and https: a new tab, what a page has made itself, and the page for a failed load. */
const OWN_SCHEMES = ['about:', 'blob:', 'chrome-error:'];

/** One task's running browser: its tabs, and the questions that they have put. */
export class Chrome {
  readonly traffic: Traffic;
  readonly #context: BrowserContext;
  readonly #session: CDPSession;
  readonly #around: Surroundings;
  readonly #senders: Senders;
  readonly #refusals = new Map<string, Error>();
  #pid = 0;
  /** Front to back. A panel lies over all the tabs until it is answered. */
  #tabs: Tab[] = [];
  #panels: Panel[] = [];
  #asking = 0;
  #panelContext: Promise<BrowserContext> | undefined;
  #targets: Promise<{ targetInfos: { targetId: string; title: string }[] }> | undefined;
  /** Windows that are on their way. */
  #opening: Promise<unknown> = Promise.resolve();

  static async on(context: BrowserContext, around: Surroundings): Promise<Chrome> {
    const session = await context.browser()!.newBrowserCDPSession();
    const chrome = new Chrome(context, session, around);
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    chrome.#pid = processInfo.find(({ type }) => type === 'browser')!.id;
    await Promise.all([chrome.traffic.start(), reportRefusals(context, around.notices)]);
    for (const page of context.pages()) chrome.#adopt(page);
    context.on('page', (page) => chrome.#adopt(page));
    return chrome;
  }

  private constructor(context: BrowserContext, session: CDPSession, around: Surroundings) {
    this.#context = context;
    this.#session = session;
    this.#around = around;
    this.#senders = new Senders(session, () => this.#tabs);
    this.traffic = new Traffic(session, around, this.#senders, (why, targetId) => {
      if (this.find(targetId)) this.#refusals.set(targetId, why);
      // A pop-up whose first page was refused would stay open, empty and unlisted.
      else session.send('Target.closeTarget', { targetId }).catch(() => {});
    });
  }

  async front(): Promise<Tab> {
    await this.#opening;
    if (this.#tabs.length === 0) await this.newTab();
    return this.#panels[0]?.tab ?? this.#tabs[0]!;
  }

  find(id: string): Tab | undefined {
    return [...this.#panels.map(({ tab }) => tab), ...this.#tabs].find((tab) => tab.id === id);
  }

  async windows(): Promise<Window[]> {
    await this.front();
    // The browser knows the titles even while a page is busy.
    this.#targets ??= this.#session.send('Target.getTargets').finally(() => (this.#targets = undefined));
    const { targetInfos } = await this.#targets;
    const common = { app: APP, pid: this.#pid, bounds: VIEWPORT };
    return [
      ...this.#panels.map(({ tab, title, riskyArea, picksFile }): Window => ({
        ...common,
        id: tab.id,
        kind: 'dialog',
        title,
        riskyArea,
        picksFile,
      })),
      ...this.#tabs.map(({ id, page }): Window => {
        const title = targetInfos.find(({ targetId }) => targetId === id)?.title ?? '';
        return { ...common, id, kind: 'normal', title, url: /^https?:/.test(page.url()) ? page.url() : undefined };
      }),
    ];
  }

  async raise(id: string): Promise<void> {
    const tab = this.#tabs.find((other) => other.id === id);
    if (!tab) return;
    this.#tabs = [tab, ...this.#tabs.filter((other) => other !== tab)];
    await tab.ask(tab.page.bringToFront());
  }

  async newTab(): Promise<void> {
    await this.#context.newPage();
    await this.#opening;
  }

  async open(url: string): Promise<void> {
    const tab = await this.front();
    if (this.#panels.length > 0) throw new Refused('front-changed', 'A dialog is open, and must be answered first.');
    this.#refusals.clear();
    const loading = tab.page.goto(url, { waitUntil: 'domcontentloaded', timeout: LOAD_MS });
    await tab.ask(loading).catch((error: Error) => {
      if (this.#refusals.has(tab.id)) throw this.#refusals.get(tab.id);
      if (error.name === 'TimeoutError') return this.#around.notices.tell('The page is still loading.');
      if (error.message.includes('Download is starting')) return;
      throw new Refused(
        'no-effect',
        `The page could not be loaded (${/net::\w+/.exec(error.message)?.[0] ?? 'no answer'}).`,
      );
    });
  }

  /** True if there is a drop-down list at the point, whose choices then show. */
  async openList(tab: Tab, point: Point): Promise<boolean> {
    const document = await new PageDocument(tab).innermost(point);
    const choices = await document.run(findList, document.local(point));
    if (!choices) return false;
    this.#attend(async () => {
      const index = await this.#ask({ title: 'Choices', choices, no: 'Cancel' });
      if (typeof index !== 'number') return undefined;
      const isChosen = await document.run(choose, { index, label: choices[index]!.label });
      return isChosen ? undefined : 'Nothing was chosen: the list has changed.';
    });
    return true;
  }

  #adopt(page: Page): void {
    if (this.#tabs.length >= MOST.tabs) return this.#close(page, `at most ${MOST.tabs} can be open`);
    const ask = (question: Question): Promise<Answer> => this.#ask(question);
    const ready = Tab.of(page, () => this.#around.gate.answered());
    this.#senders.watch(page);
    page.on('dialog', (dialog) =>
      this.#attend(async () => {
        const answering = answerDialog(dialog, ask);
        await Promise.all([answering, ready.then((tab) => tab.holdFor(answering))]);
      }),
    );
    page.on('filechooser', (chooser) => this.#attend(() => upload(chooser, ask)));
    page.on('download', (file) => this.#attend(() => download(file, this.#around.downloads, ask)));
    page.on('close', () => (this.#tabs = this.#tabs.filter((tab) => tab.page !== page)));
    page.on('crash', () => this.#close(page, 'it crashed'));
    page.on('framenavigated', () => {
      const url = URL.parse(page.url());
      if (url && !isWeb(url) && !OWN_SCHEMES.includes(url.protocol)) this.#close(page, 'it left the web');
    });
    this.#await(ready.then((tab) => page.isClosed() || this.#tabs.unshift(tab)));
  }

  #close(page: Page, why: string): void {
    this.#attend(() => page.close().then(() => `A tab was closed, because ${why}.`));
  }

  async #ask(question: Question): Promise<Answer> {
    if (this.#asking >= MOST.panels) return undefined;
    this.#asking++;
    try {
      this.#panelContext ??= this.#context.browser()!.newContext({ viewport: VIEWPORT });
      const opened = this.#panelContext.then((context) => openPanel(context, question));
      this.#await(opened.then((panel) => this.#panels.push(panel)));
      const panel = await opened;
      const answer = await panel.answer;
      this.#panels = this.#panels.filter((other) => other !== panel);
      this.#attend(() => panel.tab.holdFor(panel.tab.page.close()));
      return answer;
    } finally {
      this.#asking--;
    }
  }

  #await(opening: Promise<unknown>): void {
    this.#opening = Promise.allSettled([this.#opening, within(LOAD_MS, 'no window came', opening)]).then(() => {});
  }

  /** Runs what no call waits for. The task hears how it went. */
  #attend(work: () => Promise<string | void>): void {
    const { notices } = this.#around;
    void work().then(
      (notice) => notice && notices.tell(notice),
      (error: Error) => notices.tell(`The browser reports: ${error.message.split('\n')[0]}`),
    );
  }
}
