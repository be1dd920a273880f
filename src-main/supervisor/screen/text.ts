import { centre, contains, intersect, rectToSurface, snap, toPixels, union } from '../../../src-shared/geometry.ts';
import type { Point, Rect } from '../../../src-shared/geometry.ts';
import type { Element, Reader, Reading } from '../../surfaces/reader.ts';
import type { Window } from '../../surfaces/surface.ts';
import type { Ocr } from '../../vision/ocr/types.ts';
import { fold } from '../../vision/text/fold.ts';
import { Blocked, explain, isOwnFault } from '../blocked.ts';
import type { Screen } from './screen.ts';
import { cropShot, mappingOf, scaleOf, type Shot } from './shot.ts';
import { inBlocks } from './tree.ts';

export type Source = Reader['source'] | 'ocr';

/** A window as text, by one source. */
export interface WindowText extends Reading {
  source: Source;
  /** For OCR, the pixels that were read. */
  shot?: Shot;
}

export interface WindowShot {
  shot: Shot;
  window: Window;
  /** The parts of the shot that are the window or its menus. */
  parts: Rect[];
}

const READ_MS = 5_000;
const OCR_MS = 60_000;
/** Finding a target and judging it ask what is at the same point, one straight after the other. */
const SAME_MOMENT_MS = 30;
/** In points from a window's top: where its title stands. */
const TITLE_BAR = 32;
const SOURCE_NAMES = { page: "The page's text", tree: 'The accessibility tree', ocr: 'OCR' };

/** Reads the windows that a task may see, by the best source that answers. All text of the screen passes through here. */
export class ScreenText {
  readonly screen: Screen;
  readonly #readers: Reader[];
  readonly #ocr: Pick<Ocr, 'read' | 'warm'>;
  /** The sources that have failed in this call. */
  readonly #failed = new Set<Source>();
  #lastHit: { question: string; element?: Element; at: number } | undefined;

  constructor(screen: Screen, readers: Reader[], ocr: Pick<Ocr, 'read' | 'warm'>) {
    this.screen = screen;
    this.#readers = readers;
    this.#ocr = ocr;
  }

  warmOcr(): void {
    this.#ocr.warm();
  }

  /** What each source makes of the window, best first. Slow OCR comes last, so that a caller can stop before it. */
  async *readings(window: Window, withOcr: boolean): AsyncGenerator<WindowText> {
    if (this.screen.scope.exclusionOf(window)) return;
    for (const reader of this.#readers) {
      const reading = await this.#attempt(reader.source, (signal) => reader.read(window, signal));
      if (reading) yield this.#masked({ ...reading, source: reader.source });
    }
    const pixels = withOcr && (await this.shootWindow(window, 'wholly'));
    const text = pixels && (await this.readPixels(pixels.shot, pixels));
    if (text) yield text;
  }

  async best(window: Window, withOcr: boolean): Promise<WindowText | undefined> {
    for await (const text of this.readings(window, withOcr)) return text;
    return undefined;
  }

  /** The page's own text, with what matches a CSS selector marked. Undefined for a window that is no page. */
  async selected(window: Window, selector: string): Promise<WindowText | undefined> {
    for (const reader of this.screen.scope.exclusionOf(window) ? [] : this.#readers) {
      if (reader.source !== 'page') continue;
      const reading = await this.#attempt('page', (signal) => reader.read(window, signal, selector));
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
    this.#lastHit = { question, element, at: progress.now() };
    return element;
  }

  /** An element as it is now. Undefined if it has gone. */
  refresh(window: Window, ref: string): Promise<Element | undefined> {
    return this.#firstAnswer(window, (reader, signal) => reader.refresh(window, ref, signal));
  }

  /** `extent` is `wholly` for what lies under the live view too, which takes longer, or else the part that is needed. */
  shootWindow({ id }: Window, extent?: 'wholly' | Rect): Promise<WindowShot | undefined> {
    const { screen } = this;
    const shoot = async (): Promise<WindowShot | undefined> => {
      const { subject: window, windows, displays, covered } = await screen.scene({ of: 'window', id });
      if (!window) return undefined;
      const parts = [window, ...(await screen.popupsOf(window))].map(({ bounds }) => bounds);
      const ours = windows
        .slice(0, windows.indexOf(window))
        .filter((above) => screen.scope.exclusionOf(above) === 'own');
      const isUnderOurs =
        extent === 'wholly' && parts.length === 1 && ours.some(({ bounds }) => intersect(bounds, window.bounds));
      if (covered || isUnderOurs) return { shot: await screen.shoot(window), window, parts: [window.bounds] };
      const area = intersect(parts.reduce(union), displays.map(({ bounds }) => bounds).reduce(union))!;
      const needed = typeof extent === 'object' ? intersect(area, extent) : undefined;
      return { shot: await screen.shoot(needed ?? area), window, parts };
    };
    return this.#attempt('ocr', shoot, OCR_MS);
  }

  /** OCR. `near` reads only the lines around a point, which is much quicker. */
  readPixels(shot: Shot, of: Partial<WindowShot> & { near?: Point } = {}): Promise<WindowText | undefined> {
    const belongs = (box: Rect): boolean => of.parts?.some((part) => contains(part, centre(box))) ?? true;
    // The title is in every result anyway, and would compete with a button of the same name.
    const isTitle = ({ text, box }: Element): boolean =>
      of.window !== undefined && centre(box).y < of.window.bounds.y + TITLE_BAR && fold(text) === fold(of.window.title);
    const read = async (signal: AbortSignal): Promise<WindowText> => {
      const { lines, icons, limits } = await recognise(this.#ocr, shot, signal, of.near);
      for (const limit of limits) this.screen.progress.limits.add(limit);
      const elements = inBlocks(lines.filter((line) => belongs(line.box) && !isTitle(line)));
      return this.#masked({ source: 'ocr', shot, elements, unread: icons.filter(belongs) });
    };
    return this.#attempt('ocr', read, OCR_MS);
  }

  /** OCR of one part of a shot. */
  async readArea(shot: Shot, wanted: Rect, of?: Partial<WindowShot>): Promise<WindowText | undefined> {
    const area = intersect(snap(wanted), shot.area);
    return area && this.readPixels(cropShot(shot, area), of);
  }

  #masked(text: WindowText): WindowText {
    return { ...text, elements: text.elements.map((element) => this.#maskedElement(element)) };
  }

  #maskedElement(element: Element): Element {
    const { scope } = this.screen;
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
      const element = await this.#attempt(reader.source, (signal) => ask(reader, signal));
      if (element) return this.#maskedElement(element);
    }
    return undefined;
  }

  /** A source that fails is a named limit, is not asked again in this call, and leaves the word to the next. */
  async #attempt<T>(
    source: Source,
    read: (signal: AbortSignal) => Promise<T | undefined>,
    ms = READ_MS,
  ): Promise<T | undefined> {
    const { progress } = this.screen;
    if (this.#failed.has(source)) return undefined;
    try {
      return await progress.bounded(read, ms);
    } catch (error) {
      if (error instanceof Blocked || isOwnFault(error) || progress.signal.aborted) throw error;
      this.#failed.add(source);
      progress.limits.add(`${SOURCE_NAMES[source]} could not be read: ${explain(error)}.`);
      return undefined;
    }
  }
}

/** What OCR finds in a shot, in the surface's points. `icons` are the marks that gave no text. */
export async function recognise(
  ocr: Pick<Ocr, 'read'>,
  shot: Shot,
  signal: AbortSignal,
  near?: Point,
): Promise<{ lines: Element[]; icons: Rect[]; limits: string[] }> {
  const mapping = mappingOf(shot);
  const place = (box: Rect): Rect => rectToSurface(mapping, box);
  const found = await ocr.read(shot.bitmap, { scale: scaleOf(shot), signal, near: near && toPixels(mapping, near) });
  const lines = found.lines.map(({ text, box, glyphs }): Element => ({
    role: 'text',
    text,
    box: place(box),
    visible: place(box),
    glyphs: glyphs.map(place),
  }));
  return { lines, icons: found.unread.map(place), limits: found.limits };
}
