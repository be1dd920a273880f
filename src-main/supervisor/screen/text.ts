import { isDeepStrictEqual } from 'node:util';
import { bottom, centre, contains, intersect, snap, subtract, union } from '../../../src-shared/geometry.ts';
import type { Point, Rect } from '../../../src-shared/geometry.ts';
import type { Element, MirroredText, Part, Reader, Reading } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import { inReadingOrder } from '../../vision/ocr/layout.ts';
import type { Ocr } from '../../vision/ocr/types.ts';
import { fold } from '../../vision/text/fold.ts';
import { Blocked, explain, isOwnFault } from '../blocked.ts';
import type { Progress } from '../progress.ts';
import { withPart, withPixels } from './join.ts';
import type { PassingText } from './passing-text.ts';
import { recognise, type Wishes } from './recognise.ts';
import type { Screen } from './screen.ts';
import { cropShot, masked, type Shot } from './shot.ts';
import { containersOf, inBlocks, mayBeWords, type ReadElement } from './tree.ts';

export type Source = Reader['source'] | 'ocr';

/** A window as text, by one source. */
export interface WindowText extends Reading {
  source: Source;
  elements: ReadElement[];
  /** The pixels that OCR read, for all of the text or for the areas that a reader left unread. */
  shot?: Shot;
  /** The lines that OCR did not come to, which only a caller with a `Thrift` gets. */
  left?: Rect[];
}

/** The ways in which less than all that OCR could read will do. */
export interface Thrift {
  /** Lines that may be a label of this many characters are read first, and are all that is read if they `suffice`. */
  labels?: { length: number; suffice(this: void, elements: ReadElement[]): boolean };
  /** When time runs short, what has been read is given, and a limit names the rest. */
  mayStop?: boolean;
}

export interface WindowShot {
  shot: Shot;
  window: Window;
  /** The parts of the shot that are the window or its menus. */
  parts: Rect[];
  /** When it was taken, and the frames' epoch then. */
  moment: [at: number, epoch: number];
}

const READ_MS = 5_000;
/** A search through a long table takes a tree this long. */
const PART_MS = 15_000;
const LOADING_MS = 4_000;
const OCR_MS = 60_000;
/** The share of its time after which OCR that may stop does so. */
const ENOUGH = 1 / 3;
/** What a tree has left out is not worth the wait that a window with no other text is. */
const FILL_MS = 15_000;
/** Finding a target and judging it ask what is at the same point, one straight after the other. */
const SAME_MOMENT_MS = 30;
/** In points from a window's top: where its title stands. */
const TITLE_BAR = 32;
const SOURCE_NAMES = { page: "The page's text", tree: 'The accessibility tree', ocr: 'OCR' };

/** Reads the windows that a task may see, by the best source that answers. All text of the screen passes through here. */
export class ScreenText {
  readonly screen: Screen;
  /** Hears of each reading of a whole window, during a `do`. */
  passing: PassingText | undefined;
  readonly #readers: Reader[];
  readonly #ocr: Pick<Ocr, 'read' | 'warm'>;
  /** The ways of reading that have failed in this call. */
  readonly #failed = new Set<string>();
  /** The windows in which a reader has given a web page in this call. */
  readonly #withPage = new Set<string>();
  #underWay = 0;
  #lastHit: { question: string; element?: Element; at: number } | undefined;

  constructor(screen: Screen, readers: Reader[], ocr: Pick<Ocr, 'read' | 'warm'>) {
    this.screen = screen;
    this.#readers = readers;
    this.#ocr = ocr;
  }

  /** The call waits for a reader or for OCR. */
  get isBusy(): boolean {
    return this.#underWay > 0;
  }

  warmOcr(): void {
    this.#ocr.warm();
  }

  /**
   * What each source but `except` makes of the window, best first. Slow OCR comes last, so that a caller can stop before
   * it.
   */
  async *readings(window: Window, withOcr: boolean | Thrift, except?: Source): AsyncGenerator<WindowText> {
    if (this.screen.scope.exclusionOf(window)) return;
    for (const reader of this.#readers.filter(({ source }) => source !== except)) {
      const reading = await this.#attempt(SOURCE_NAMES[reader.source], (signal) => this.#read(reader, window, signal));
      if (reading) yield reading;
    }
    const text = withOcr && (await this.byOcr(window, withOcr === true ? {} : withOcr));
    if (text) yield text;
  }

  /**
   * The same, for finding a target. Chromium gives no tree between two pages, and OCR would then take the title of a tab for
   * a link. So a window that had a page earlier in the call is given time to show the next.
   */
  async *readingsOnceLoaded(window: Window, thrift: true | Thrift): AsyncGenerator<WindowText> {
    if (this.screen.scope.exclusionOf(window)) return;
    let isRead = false;
    for await (const reading of this.readings(window, false)) {
      isRead = true;
      yield reading;
    }
    const mayBeLoading = !isRead && this.#failed.size === 0 && this.#withPage.delete(window.id);
    const loaded = mayBeLoading && (await this.screen.progress.poll(LOADING_MS, () => this.best(window, false), 100));
    if (loaded) yield loaded;
    const drawn = await this.byOcr(window, thrift === true ? {} : thrift);
    if (drawn) yield drawn;
  }

  async byOcr(window: Window, thrift: Thrift = {}): Promise<WindowText | undefined> {
    const pixels = await this.shootWindow(window, 'wholly');
    return pixels && this.readPixels(pixels.shot, { ...pixels, ...thrift });
  }

  /** Reads the front window for `passing` alone. A failure is thrown, and leaves no trace in the call. */
  async glance(signal: AbortSignal): Promise<void> {
    if (this.passing) this.passing.readAt = this.screen.progress.now();
    const window = await this.screen.front();
    for (const reader of window && !this.screen.scope.exclusionOf(window) ? this.#readers : []) {
      if (!this.#failed.has(SOURCE_NAMES[reader.source]) && (await this.#read(reader, window!, signal))) return;
    }
  }

  async best(window: Window, withOcr: boolean | Thrift): Promise<WindowText | undefined> {
    for await (const text of this.readings(window, withOcr)) return text;
    return undefined;
  }

  /** One part of a window, in view or not, by the first reader that has it. */
  async part(window: Window, part: Part, source?: Source): Promise<WindowText | undefined> {
    for (const reader of this.screen.scope.exclusionOf(window) ? [] : this.#readers) {
      if (this.#failed.has(SOURCE_NAMES[reader.source]) || (source && reader.source !== source)) continue;
      const reading = await this.#attempt(
        'That part of the window',
        async (signal) => reader.readPart?.(window, part, signal),
        PART_MS,
      );
      if (reading) return this.#masked({ ...reading, source: reader.source });
    }
    return undefined;
  }

  /** What lies in an area around an element, where a reader can tell that whole and sooner than all of the window. */
  async around(window: Window, ref: string, area: Rect): Promise<WindowText | undefined> {
    for (const reader of this.screen.scope.exclusionOf(window) ? [] : this.#readers) {
      const reading = await this.#attempt(SOURCE_NAMES[reader.source], async (signal) =>
        reader.readAround?.(window, ref, area, signal),
      );
      if (reading && !reading.cut) return this.#masked({ ...reading, source: reader.source });
    }
    return undefined;
  }

  /** A reading with all that says `text` beyond its cut. It stays `cut` only if more of that may be left. */
  async beyondCut(window: Window, reading: WindowText, text: string): Promise<WindowText> {
    const part = reading.cut && (await this.part(window, { text }, reading.source));
    return part ? { ...reading, elements: withPart(reading.elements, part.elements), cut: part.cut } : reading;
  }

  /** A reading with what OCR finds in the areas that it left unread. A mark that gave no text is a nameless image. */
  async filled(window: Window, reading: WindowText): Promise<WindowText> {
    const areas = reading.source === 'ocr' ? [] : (reading.unread ?? []);
    const pixels = areas.length > 0 ? await this.shootWindow(window, 'wholly') : undefined;
    const area = pixels && intersect(snap(areas.reduce(union)), pixels.shot.area);
    if (!area) return reading;
    // What the reader has given is painted over, so that OCR spends no time on it.
    const given = areas.reduce((rest, hole) => rest.flatMap((rect) => subtract(rect, snap(hole))), [area]);
    const masks = given.map((rect) => ({ rect, why: 'ungranted' as const }));
    const found = await this.readPixels(
      masked(area, cropShot(pixels.shot, area).bitmap, masks),
      { parts: areas },
      FILL_MS,
    );
    if (!found) return reading;
    const elements = withPixels(reading.elements, withIcons(found), areas);
    return { ...reading, elements, unread: undefined, shot: pixels.shot };
  }

  /** The page's own text, with what matches a CSS selector marked. Undefined for a window that is no page. */
  async selected(window: Window, selector: string): Promise<WindowText | undefined> {
    for (const reader of this.screen.scope.exclusionOf(window) ? [] : this.#readers) {
      if (reader.source !== 'page') continue;
      const reading = await this.#attempt(SOURCE_NAMES.page, (signal) => reader.read(window, signal, selector));
      if (reading) return this.#masked({ ...reading, source: 'page' });
    }
    return undefined;
  }

  /** The element that keys would go to, where a reader can tell. */
  focused(window: Window): Promise<Element | undefined> {
    return this.#firstAnswer(window, (reader, signal) => reader.focused(window, signal));
  }

  /** The element that a click would act on, where a reader can tell. */
  async at(window: Window, point: Point): Promise<Element | undefined> {
    const { progress, frames } = this.screen;
    const question = JSON.stringify([window.id, point, frames.epoch]);
    const last = this.#lastHit;
    if (last?.question === question && progress.now() - last.at < SAME_MOMENT_MS) return last.element;
    const element = await this.#firstAnswer(window, (reader, signal) => reader.at(window, point, signal));
    this.passing?.noteAim(point, progress.now());
    this.#lastHit = { question, element, at: progress.now() };
    return element;
  }

  /** An element as it is now. Undefined if it has gone. */
  refresh(window: Window, ref: string): Promise<Element | undefined> {
    return this.#firstAnswer(window, (reader, signal) => reader.refresh(window, ref, signal));
  }

  /** As `Reader.mirror`. */
  mirror(window: Window, ref: string, signal: AbortSignal): MirroredText {
    const { scope, progress } = this.screen;
    const readers = scope.exclusionOf(window) ? [] : this.#readers;
    const [mirrored] = readers.flatMap((reader) => reader.mirror?.(window, ref, signal) ?? []);
    return async () => {
      const text = mirrored && (await progress.bounded(mirrored, READ_MS));
      return text && scope.withoutPrivateTitles(text);
    };
  }

  /** `extent` is `wholly` for what lies under the live view too, which takes longer, or else the part that is needed. */
  shootWindow({ id }: Window, extent?: 'wholly' | Rect): Promise<WindowShot | undefined> {
    const { screen } = this;
    const shoot = async (): Promise<WindowShot | undefined> => {
      const { subject: window, displays, covered } = await screen.scene({ of: 'window', id });
      if (!window) return undefined;
      const moment = this.#moment;
      if (covered) return { shot: await screen.shoot(window), window, parts: [window.bounds], moment };
      const own = [window, ...(await screen.popupsOf(window))];
      const parts = own.map(({ bounds }) => bounds);
      const area = intersect(parts.reduce(union), displays.map(({ bounds }) => bounds).reduce(union))!;
      const shot = await screen.shoot((typeof extent === 'object' && intersect(area, extent)) || area);
      return { shot: extent === 'wholly' ? await screen.uncover(shot, own) : shot, window, parts, moment };
    };
    return this.#attempt(SOURCE_NAMES.ocr, shoot, OCR_MS);
  }

  /** OCR. `near` reads only the lines around a point, which is much quicker. */
  readPixels(
    shot: Shot,
    of: Partial<WindowShot> & Thrift & { near?: Point } = {},
    ms = OCR_MS,
  ): Promise<WindowText | undefined> {
    const belongs = (box: Rect): boolean => of.parts?.some((part) => contains(part, centre(box))) ?? true;
    // The title is in every result anyway, and would compete with a button of the same name.
    const isTitle = ({ text, box }: Element): boolean =>
      of.window !== undefined && centre(box).y < of.window.bounds.y + TITLE_BAR && fold(text) === fold(of.window.title);
    const { progress, frames } = this.screen;
    if (of.window) frames.readByOcr = of.window.id;
    const readWith = async (options: Wishes): Promise<WindowText> => {
      const { lines, icons, left, limits } = await recognise(this.#ocr, shot, options);
      for (const limit of limits) progress.limits.add(limit);
      const elements = inBlocks(lines.filter((line) => belongs(line.box) && !isTitle(line)));
      const own = left.filter(belongs);
      const unread = [...icons.filter(belongs), ...own];
      return this.#masked({ source: 'ocr', shot, elements, unread, ...(own.length > 0 && { left: own }) });
    };
    const read = async (signal: AbortSignal): Promise<WindowText> => {
      const labels = of.labels && (await readWith({ signal, longest: of.labels.length }));
      if (labels?.left && of.labels!.suffice(labels.elements)) return labels;
      const enough = new AbortController();
      const cancel = of.mayStop ? progress.clock.after(ENOUGH * ms, () => enough.abort()) : undefined;
      const text =
        labels && !labels.left
          ? labels
          : await readWith({ signal, near: of.near, enough: enough.signal }).finally(cancel);
      if (text.left) {
        if (!of.mayStop) throw new Error('the window has too many pieces of text');
        progress.limits.add(whatWasLeft(text.left, shot.area));
      } else if (of.window && of.moment && !of.near && isDeepStrictEqual(shot.area, of.shot?.area)) {
        const outsideMenus = text.elements.filter(
          ({ box }) => !of.parts?.slice(1).some((menu) => contains(menu, centre(box))),
        );
        this.passing?.note(of.window.id, { ...text, elements: outsideMenus }, ...of.moment);
      }
      return text;
    };
    return this.#attempt(SOURCE_NAMES.ocr, read, ms);
  }

  /** OCR of one part of a shot. */
  async readArea(shot: Shot, wanted: Rect, of?: Partial<WindowShot>): Promise<WindowText | undefined> {
    const area = intersect(snap(wanted), shot.area);
    return area && this.readPixels(cropShot(shot, area), of);
  }

  get #moment(): WindowShot['moment'] {
    return [this.screen.progress.now(), this.screen.frames.epoch];
  }

  async #read(reader: Reader, window: Window, signal: AbortSignal): Promise<WindowText | undefined> {
    const moment = this.#moment;
    const reading = await reader.read(window, signal);
    const text = reading && this.#masked({ ...reading, source: reader.source });
    if (!text) return undefined;
    if (text.url !== undefined) this.#withPage.add(window.id);
    this.screen.frames.readMs = this.screen.progress.now() - moment[0];
    this.passing?.note(window.id, text, ...moment);
    return text;
  }

  #masked(text: WindowText): WindowText {
    for (const container of containersOf(text.elements))
      container.text = this.screen.scope.withoutPrivateTitles(container.text);
    return { ...text, elements: text.elements.map((element) => this.#maskedElement(element)) };
  }

  #maskedElement(given: ReadElement): ReadElement {
    const { scope } = this.screen;
    const element = given.guess ? { ...given, guess: scope.withoutPrivateTitles(given.guess) } : given;
    const [text, value] = [
      scope.withoutPrivateTitles(element.text),
      element.value && scope.withoutPrivateTitles(element.value),
    ];
    return text === element.text && value === element.value
      ? element
      : { ...element, text, value, glyphs: undefined, range: undefined };
  }

  async #firstAnswer(
    window: Window,
    ask: (reader: Reader, signal: AbortSignal) => Promise<Element | undefined>,
  ): Promise<Element | undefined> {
    if (this.screen.scope.exclusionOf(window)) return undefined;
    for (const reader of this.#readers) {
      const element = await this.#attempt(SOURCE_NAMES[reader.source], (signal) => ask(reader, signal));
      if (element) return this.#maskedElement(element);
    }
    return undefined;
  }

  /** A source that fails is a named limit, is not asked again in this call, and leaves the word to the next. */
  async #attempt<T>(
    source: string,
    read: (signal: AbortSignal) => Promise<T | undefined>,
    ms = READ_MS,
  ): Promise<T | undefined> {
    const { progress } = this.screen;
    if (this.#failed.has(source)) return undefined;
    this.#underWay++;
    try {
      return await progress.bounded(read, ms).finally(() => this.#underWay--);
    } catch (error) {
      if (error instanceof Blocked || isOwnFault(error) || progress.signal.aborted) throw error;
      this.#failed.add(source);
      progress.limits.add(`${source} could not be read: ${explain(error)}.`);
      return undefined;
    }
  }
}

/** The elements of a reading and, if that is by OCR, each mark that gave no text as a nameless image. */
export function withIcons({ source, elements, unread = [] }: WindowText): ReadElement[] {
  if (source !== 'ocr') return elements;
  return inReadingOrder([
    ...elements,
    ...unread.map((box): ReadElement => ({ role: 'image', text: '', box, visible: box, ocr: true })),
  ]);
}

export function noteUnreadText(progress: Progress, reading: WindowText): void {
  if (withIcons(reading).some(mayBeWords))
    progress.limits.add(
      'OCR could not read some marks that may be words. Text has them as [unread], and a picture shows them.',
    );
}

function whatWasLeft(left: Rect[], area: Rect): string {
  const all = left.reduce(union);
  const [from, to] = [all.y, bottom(all)].map((y) => Math.round((100 * (y - area.y)) / area.height));
  const place = `between ${from}% and ${to}% of the way down`;
  return `OCR stopped with lines left unread: ${left.length}, ${place}. Look again to read on, or look at a region.`;
}
