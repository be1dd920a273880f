// Keeps reading what the person could act on next, because a click or a Return may take it away at once.
import { contains, distance, type Point, type Rect } from '../../../src-shared/geometry.ts';
import type { Element } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { isOrdinary } from '../access/scope.ts';
import { isOwnFault } from '../blocked.ts';
import { kindOf } from '../risk/apps.ts';
import { rangeAround, type Position } from '../screen/cells.ts';
import type { Screen } from '../screen/screen.ts';
import type { Shot } from '../screen/shot.ts';
import type { ScreenText } from '../screen/text.ts';
import { FieldWatch } from './field-watch.ts';
import type { View } from './hover.ts';
import type { Log, Span } from './log.ts';
import { RowCamera, type Row } from './row-camera.ts';

/** An answer, and the time by the clock at which it was asked for. */
export interface Timed extends Span {
  askedAt: number;
}

/** The windows, from front to back. No app is asked for these, so they are known also while it is busy. */
export interface Layout extends Timed {
  windows: Window[];
  front?: Window;
}

/** All that was known when an input was heard, and so is from before it. */
export interface Known {
  layout?: Layout;
  probe?: Probe;
  row?: Row;
  /** By window. */
  snapshots: ReadonlyMap<string, Snapshot>;
}

/** A whole window, and the menus that were open over it. */
export interface Snapshot extends Timed {
  elements: Element[];
  popups: Window[];
  /** The last few readings since the latest input, oldest first. This one is the last. */
  views: View[];
  /** The areas that the tree leaves unread, and their pixels. */
  drawn?: { shot: Shot; areas: Rect[] };
}

/** What a reader had at one point. */
export interface Probe extends Timed {
  point: Point;
  windowId: string;
  element?: Element;
}

/** The pauses between two questions, while the person is busy and while they rest. */
const PAUSE_MS = { layout: [25, 100], focus: [15, 200], pointer: [30, 100], window: [100, 1_500] } as const;
/** They are busy for this long after an input or a move of the pointer. */
const BUSY_MS = { layout: 3_000, focus: 600, pointer: 3_000, window: 3_000 };
/** Reading a whole window slows an app down, so that waits for a break in the typing. */
const TYPING_MS = 400;
const KEPT_WINDOWS = 8;
const KEPT_VIEWS = 4;
const LAST_WINDOWS = 3;

function reportOwn(error: unknown): void {
  if (isOwnFault(error)) console.error('Recording met a fault in Chaperone.', error);
}

export class Watch {
  /** A button is down, so what is being dragged may hide what it is dragged to. */
  isHeld = false;
  readonly fields: FieldWatch;
  readonly #screen: Screen;
  readonly #read: () => ScreenText;
  readonly #pointer: () => Promise<Point>;
  readonly #log: Log;
  readonly #isOn: () => Promise<boolean>;
  readonly #snapshots = new Map<string, Snapshot>();
  /** The popups that move with a held pointer. Each is a picture of what is dragged, and no menu to drop it in. */
  readonly #carried = new Set<string>();
  #layout: Layout | undefined;
  #probe: Probe | undefined;
  readonly #rows: RowCamera;
  #pointed: Window | undefined;
  #at = { input: -Infinity, typing: -Infinity, pointer: -Infinity };

  /**
   * A source that has failed is not asked again by one ScreenText, so `read` gives a new one each time. Nothing is read
   * while `isOn` says no.
   */
  constructor(
    screen: Screen,
    read: () => ScreenText,
    pointer: () => Promise<Point>,
    log: Log,
    isOn: () => Promise<boolean>,
  ) {
    this.#isOn = isOn;
    this.#screen = screen;
    this.#read = read;
    this.#pointer = pointer;
    this.#log = log;
    this.fields = new FieldWatch(screen, read, log, (window) => this.#snapshotOf(window)?.elements ?? []);
    this.#rows = new RowCamera(screen, read, log, (window) => this.ownerOf(window));
  }

  get known(): Known {
    return { layout: this.#layout, probe: this.#probe, row: this.#rows.latest, snapshots: new Map(this.#snapshots) };
  }

  /** Runs until the screen's signal is aborted. */
  async run(): Promise<void> {
    await Promise.all([
      this.#repeat('layout', () => this.#readLayout().catch(reportOwn)),
      this.#repeat('focus', () => this.quietly(async () => this.#readFocus(await this.#screen.front()))),
      this.#repeat('pointer', () => this.quietly(() => this.#readPointer())),
      this.#repeat('pointer', () => this.quietly(() => this.#shootRow())),
      this.#repeat('window', () => this.quietly(() => this.#readWindows())),
    ]);
  }

  /** Call at each input. Any but typing may end an edit, and take its field away. */
  noteInput(isTyping: boolean): void {
    const now = this.#screen.progress.now();
    const endsTyping = !isTyping && this.#at.typing === this.#at.input;
    this.#at = { ...this.#at, input: now, ...(isTyping && { typing: now }) };
    if (endsTyping) void this.quietly(() => this.fields.readEdited());
  }

  /** One last look at what was being edited, and at the windows that were used last and are still there. */
  async finish(used: Window[]): Promise<void> {
    await this.quietly(() => this.fields.readEdited());
    for (const id of [...new Set(used.toReversed().map((window) => window.id))].slice(0, LAST_WINDOWS)) {
      await this.quietly(async () => {
        const window = (await this.#screen.windows()).find((each) => each.id === id);
        if (!window || this.#screen.scope.exclusionOf(window)) return;
        await this.#readFocus(window);
        await this.readWindow(window);
      });
    }
  }

  cellAt(window: Window, position: Position): Promise<Element | undefined> {
    return this.quietly(async () => {
      const reading = await this.#read().part(window, { cells: rangeAround([position]) });
      return reading?.elements.find(({ cell }) => cell?.row === position.row && cell.column === position.column);
    });
  }

  #snapshotOf({ id }: Window): Snapshot | undefined {
    return this.#snapshots.get(id);
  }

  async probeAt(window: Window, point: Point): Promise<Probe> {
    const probe = await this.#ask(async () => ({
      point,
      windowId: window.id,
      element: await this.#read().at(window, point),
    }));
    if (probe.element) this.fields.noteSeen(probe.element, probe);
    return probe;
  }

  async readWindow(window: Window): Promise<Snapshot> {
    const read = await this.#ask(async () => {
      const pointer = await this.#pointer();
      const popups = await this.#screen.popupsOf(window);
      const reading = await this.#read().best(window, false);
      const { elements = [], unread = [], cut } = reading ?? {};
      // A file manager's tree may lack its newest icons.
      const isAllDrawn = !reading || (kindOf(window) === 'files' && unread.length === 0);
      const areas = isAllDrawn ? [window.client ?? window.bounds] : unread;
      if (cut) this.#log.cutWindows.add(window.id);
      return { pointer, popups, elements, drawn: await this.#drawnIn(window, areas) };
    });
    const last = this.#snapshotOf(window);
    const earlier = last?.began === read.began ? last.views : [];
    const moved = earlier.filter(({ pointer }, at) => distance(pointer, (earlier[at + 1] ?? read).pointer) > 0);
    const snapshot = { ...read, views: [...moved.slice(-KEPT_VIEWS), read] };
    this.#snapshots.delete(window.id);
    this.#snapshots.set(window.id, snapshot);
    if (this.#snapshots.size > KEPT_WINDOWS) this.#snapshots.delete(this.#snapshots.keys().next().value!);
    this.#log.addTexts(window, snapshot.elements, snapshot.ended);
    this.fields.noteWindow(window, snapshot);
    return snapshot;
  }

  /** The lines that OCR finds there. */
  async linesIn(shot: Shot, area: Rect): Promise<Element[]> {
    return (await this.#read().readArea(shot, area))?.elements ?? [];
  }

  /** A capture is not cheap, so it is taken only of a file manager, or of an area that the pointer is in. */
  async #drawnIn(window: Window, areas: Rect[]): Promise<Snapshot['drawn']> {
    const point = await this.#pointer();
    const isWanted = areas.some((area) => kindOf(window) === 'files' || contains(area, point));
    const shot = isWanted && !this.isHeld ? (await this.#read().shootWindow(window))?.shot : undefined;
    return this.isHeld ? this.#snapshotOf(window)?.drawn : shot && { shot, areas };
  }

  /**
   * The app's window that a menu or a menu bar belongs to. Undefined for a dock, the desktop and the like. A menu's item may
   * have opened a dialog by now, so an `earlier` layout that has the menu goes first.
   */
  async ownerOf(window: Window | undefined, earlier?: Layout): Promise<Window | undefined> {
    if (!window || isOrdinary(window)) return window;
    const [front, all] =
      window.kind === 'popup' && earlier?.windows.some(({ id }) => id === window.id)
        ? [earlier.front, earlier.windows]
        : await Promise.all([this.#screen.front(), this.#screen.windows()]);
    const candidates = window.kind === 'popup' ? [front, ...all] : [front];
    return candidates.find((each) => each?.pid === window.pid && isOrdinary(each));
  }

  async #repeat(what: keyof typeof PAUSE_MS, ask: () => Promise<void>): Promise<void> {
    const { progress } = this.#screen;
    const [short, long] = PAUSE_MS[what];
    const isBusy = (): boolean =>
      progress.now() - Math.max(this.#at.input, what === 'focus' ? -Infinity : this.#at.pointer) < BUSY_MS[what];
    while (!progress.signal.aborted) {
      const began = progress.now();
      await ask();
      const [took, ended] = [progress.now() - began, progress.now()];
      const pause = (): number => (isBusy() ? (what === 'window' ? took / 2 : 0) : Math.max(long, 2 * took));
      do await progress.sleep(short).catch(() => {});
      while (!progress.signal.aborted && progress.now() - ended < pause());
    }
  }

  /** A question that fails leaves a gap in the log, and what falls in it counts as unread. */
  async quietly<Answer>(work: () => Promise<Answer>): Promise<Answer | undefined> {
    try {
      return (await this.#isOn()) ? await work() : undefined;
    } catch (error) {
      return void reportOwn(error);
    }
  }

  #ask<Answer extends object>(question: () => Promise<Answer>): Promise<Answer & Timed> {
    const askedAt = this.#screen.progress.now();
    return this.#log.ask(async () => ({ ...(await question()), askedAt }));
  }

  async #readLayout(): Promise<void> {
    const screen = this.#screen;
    const layout = await this.#ask(async () => ({ windows: await screen.windows(), front: await screen.front() }));
    if (!this.isHeld) this.#carried.clear();
    for (const { id, kind, bounds } of this.isHeld ? layout.windows : []) {
      const before = this.#layout?.windows.find((each) => each.id === id)?.bounds;
      const isSameSize = before?.width === bounds.width && before.height === bounds.height;
      if (kind === 'popup' && isSameSize && distance(before, bounds) > 0) this.#carried.add(id);
    }
    this.#layout = { ...layout, windows: layout.windows.filter(({ id }) => !this.#carried.has(id)) };
  }

  #readFocus(window: Window | undefined): Promise<void> {
    // An input method hands over its last syllable only as the focus leaves.
    return this.fields.readFocus(window, this.#isTyping, () => void this.quietly(() => this.fields.readEdited()));
  }

  get #isTyping(): boolean {
    return this.#screen.progress.now() - this.#at.typing < TYPING_MS && this.#at.typing > this.#at.pointer;
  }

  async #readPointer(): Promise<void> {
    const point = await this.#pointer();
    const probe = this.#probe;
    const hasMoved = !probe || distance(probe.point, point) > 0;
    const now = this.#screen.progress.now();
    if (hasMoved) this.#at.pointer = now;
    if (this.#isTyping) return;
    const window = await this.#screen.windowAt(point);
    this.#pointed = await this.ownerOf(window);
    const isOpen = window && this.#pointed && !this.#screen.scope.exclusionOf(this.#pointed);
    this.#probe = isOpen ? await this.probeAt(window, point) : { point, windowId: '', began: 0, ended: 0, askedAt: 0 };
  }

  async #shootRow(): Promise<void> {
    const [point, probe] = [await this.#pointer(), this.#probe];
    const isTold = probe?.element && distance(probe.point, point) === 0;
    if (!isTold && !this.isHeld && !this.#isTyping) await this.#rows.follow(point);
  }

  async #readWindows(): Promise<void> {
    await this.#screen.notePrivateTitles();
    const windows = [this.#layout?.front, this.#pointed].filter((window) => window !== undefined);
    for (const window of new Map(windows.map((each) => [each.id, each])).values()) {
      const isWanted = !this.#isTyping || !this.#snapshotOf(window);
      if (isWanted && isOrdinary(window) && !this.#screen.scope.exclusionOf(window)) await this.readWindow(window);
    }
  }
}
