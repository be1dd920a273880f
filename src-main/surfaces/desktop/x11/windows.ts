import { setImmediate as nextTurn } from 'node:timers/promises';
import { contains, intersect, type Point, type Rect } from '../../../../src-shared/geometry.ts';
import type { Window } from '../../surface.ts';
import type { Connection } from './connection.ts';
import { describe, mayGrab } from './describe.ts';
import type { DesktopEntry } from './entries.ts';
import { Survey } from './survey.ts';
import { attributes, clientIn, clientOf, family, focusedWindow, isKeyboardGrabbed, windowsUnder } from './tree.ts';

const SUBSTRUCTURE_NOTIFY_AND_REDIRECT = (1 << 19) | (1 << 20);
/** A window manager obeys a pager, where it might take an app's request for an attempt to steal the focus. */
const FROM_PAGER = 2;
/** A busy desktop has hundreds of hidden windows, so a listing lets other work in after this many. */
const WINDOWS_PER_TURN = 16;
/** The server queues events for a survey, so one that nobody asks is closed. */
const IDLE_MS = 10_000;

export class Windows {
  readonly #x: Connection;
  readonly #entries: DesktopEntry[];
  #open: { survey: Survey; idle: NodeJS.Timeout } | undefined;
  #focus: { client: number; at: number } | undefined;

  constructor(x: Connection, entries: DesktopEntry[]) {
    this.#x = x;
    this.#entries = entries;
  }

  /** Front to back. */
  async list(): Promise<Window[]> {
    const survey = this.#survey();
    survey.catchUp(() => survey.sync());
    return (await survey.remember('list', () => this.#list(survey))).map((window) => ({ ...window }));
  }

  /** All that the window manager lists, whether or not they show. */
  managed(): Window[] {
    const survey = this.#survey();
    survey.catchUp(() => survey.sync());
    const clients = survey.remember('clients', () => survey.property(survey.root, '_NET_CLIENT_LIST'));
    return clients.map((client) => this.#describe(survey, client));
  }

  /** The client that has the keyboard focus, or 0. */
  focusedClient(): number {
    const survey = this.#survey();
    const focus = survey.catchUp(() => focusedWindow(survey));
    const client = survey.remember(`client of ${focus}`, () => clientOf(survey, focus));
    this.#focus = { client, at: performance.now() };
    return client;
  }

  /** The same, without a round trip if it has been asked since that time. */
  focusedClientSince(time: number): number {
    return this.#focus && this.#focus.at >= time ? this.#focus.client : this.focusedClient();
  }

  async front(): Promise<Window | undefined> {
    const client = this.focusedClient();
    const focused = client ? this.#onScreen(this.#survey(), client) : undefined;
    const grabber = await this.grabber();
    // An app's own menu is part of the app, but another program's takes the keys away from it.
    return grabber && grabber.pid !== focused?.pid ? grabber : focused;
  }

  /** The menu or lock screen that has grabbed the keyboard. X does not name it, so it is taken to be the topmost. */
  async grabber(): Promise<Window | undefined> {
    const x = this.#x;
    if (!isKeyboardGrabbed(x)) return undefined;
    return (await this.list()).find(({ id, kind }) => kind === 'popup' && mayGrab(x, Number(id)));
  }

  at(point: Point): Window | undefined {
    const x = this.#x;
    const survey = this.#survey();
    const [topLevel, ...inner] = survey.catchUp(() => windowsUnder(survey, point));
    if (!topLevel || !contains(screenOf(survey), point)) return undefined;
    const client = survey.remember(`client in ${topLevel}`, () => clientIn(survey, topLevel));
    const icon = inner.find((window) => window !== client && x.property(window, '_XEMBED_INFO').length > 0);
    return icon ? { ...describe(x, icon, this.#entries), kind: 'popup' } : this.#describe(survey, client);
  }

  focus(window: Window): void {
    const x = this.#x;
    const request = [FROM_PAGER, 0, 0, 0, 0];
    x.sendMessage(x.root, SUBSTRUCTURE_NOTIFY_AND_REDIRECT, idOf(x, window), '_NET_ACTIVE_WINDOW', request);
  }

  close(): void {
    clearTimeout(this.#open?.idle);
    this.#open?.survey.close();
    this.#open = undefined;
  }

  #survey(): Survey {
    this.#open ??= { survey: new Survey(this.#x.name), idle: setTimeout(() => this.close(), IDLE_MS).unref() };
    this.#open.idle.refresh();
    return this.#open.survey;
  }

  async #list(survey: Survey): Promise<Window[]> {
    const windows: Window[] = [];
    for (const [index, topLevel] of family(survey, survey.root).children.toReversed().entries()) {
      if ((index + 1) % WINDOWS_PER_TURN === 0) await nextTurn();
      const window = attributes(survey, topLevel).shows && this.#onScreen(survey, clientIn(survey, topLevel));
      if (window) windows.push(window);
    }
    return windows;
  }

  /** Toolkits and window managers park helper windows off the screen. */
  #onScreen(survey: Survey, client: number): Window | undefined {
    const window = this.#describe(survey, client);
    return intersect(window.bounds, screenOf(survey)) && window;
  }

  #describe(survey: Survey, client: number): Window {
    return { ...survey.remember(`window ${client}`, () => describe(survey, client, this.#entries)) };
  }
}

const screenOf = (survey: Survey): Rect => survey.remember('screen', () => survey.geometry(survey.root));

/** X's id for a window that is still there. */
export function idOf(x: Connection, window: Window): number {
  const id = Number(window.id);
  if (Number.isInteger(id) && x.geometry(id).width > 0) return id;
  throw new Error('That window has closed. Look again to see the ones that are open.');
}
