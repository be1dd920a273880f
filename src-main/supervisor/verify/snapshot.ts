import { union } from '../../../src-shared/geometry.ts';
import type { Window } from '../../surfaces/surface.ts';
import { foldLookalikes } from '../../vision/text/fold.ts';
import type { Answer } from '../answer.ts';
import { hitsIn } from '../screen/hits.ts';
import type { ScreenText, Source, WindowShot, WindowText } from '../screen/text.ts';

/** How often a text stands in a window: anywhere, in view, and as a whole label. */
export interface Tally {
  all: number;
  inView: number;
  whole: number;
}

/** One moment of a window. The readers are asked at once, and OCR later, only for what they did not cover. */
export class Snapshot {
  readonly #text: ScreenText;
  readonly #readings: WindowText[];
  readonly #pixels: WindowShot | undefined;
  readonly #ocr = new Map<boolean, Promise<WindowText | undefined>>();

  /** `wanted` is also looked for beyond where a reading is cut: if it was not found before that, or `isCounted`. */
  static async of(text: ScreenText, window: Window | undefined, wanted: string, isCounted = false): Promise<Snapshot> {
    if (!window || text.screen.scope.exclusionOf(window)) return new Snapshot(text, [], undefined);
    const readings = await Array.fromAsync(text.readings(window, false), (each) =>
      isCounted || hitsIn(each.elements, wanted).length === 0 ? text.beyondCut(window, each, wanted) : each,
    );
    const spares = text.screen.isSlowToCapture && !needsPixels(readings);
    return new Snapshot(
      text,
      readings,
      spares ? undefined : await text.shootWindow(window, needsPixels(readings) ? 'wholly' : undefined),
    );
  }

  private constructor(text: ScreenText, readings: WindowText[], pixels: WindowShot | undefined) {
    this.#text = text;
    this.#readings = readings;
    this.#pixels = pixels;
  }

  /** The window holds more, out of view, than any reader could search. */
  get isCut(): boolean {
    return this.#readings.length > 0 && this.#readings.every(({ cut }) => cut);
  }

  /** The sources that have something to say of this moment, best first. */
  get sources(): Source[] {
    return [...this.#readings.map(({ source }) => source), ...(needsPixels(this.#readings) ? ['ocr' as const] : [])];
  }

  /**
   * By `source`, or by the best there is where that one did not answer. Undefined if none did. `later` is a snapshot that
   * this is compared with, whose OCR may have covered more.
   */
  async tally(text: string, source: Source, later: Snapshot = this): Promise<Tally | undefined> {
    const reading = await this.#reading(source, later.#readings.length === 0);
    if (!reading) return undefined;
    const hits = hitsIn(reading.elements, text);
    return {
      all: hits.length,
      inView: hits.filter(({ element }) => element.visible).length,
      whole: hits.filter(({ rank }) => rank === 0).length,
    };
  }

  /** Whether the text stands in what was read: in view, or `anywhere`. What lies beyond a cut is not counted. */
  async has(text: string, where: 'in view' | 'anywhere'): Promise<Answer> {
    let answer: Answer = 'no';
    for (const source of this.sources) {
      const reading = await this.#reading(source, false);
      if (!reading) answer = 'unknown';
      const elements = reading?.elements.filter(({ visible }) => visible || where === 'anywhere') ?? [];
      if (hitsIn(elements, text).length > 0) return 'yes';
      // A text has not gone because OCR has misread a letter of it this time.
      const wanted = reading?.source === 'ocr' && foldLookalikes(text);
      if (wanted && foldLookalikes(elements.map((line) => line.text).join('')).includes(wanted)) return 'yes';
    }
    return answer;
  }

  /** The nodes that have the text, where a reader gave them. */
  refsOf(text: string): string[] {
    return this.#readings.flatMap(({ elements }) => hitsIn(elements, text).flatMap(({ element }) => element.ref ?? []));
  }

  async #reading(source: Source, wholly: boolean): Promise<WindowText | undefined> {
    const pixels = this.#pixels;
    const byPixels = source === 'ocr' && (pixels || needsPixels(this.#readings));
    const quick = byPixels ? undefined : (this.#readings.find((each) => each.source === source) ?? this.#readings[0]);
    if (quick || !pixels) return quick;
    const unread = wholly ? [] : this.#readings.flatMap((each) => each.unread ?? []);
    const isWhole = unread.length === 0;
    if (!this.#ocr.has(isWhole)) {
      this.#ocr.set(
        isWhole,
        this.#text.readArea(pixels.shot, isWhole ? pixels.shot.area : unread.reduce(union), pixels),
      );
    }
    return this.#ocr.get(isWhole);
  }
}

const needsPixels = (readings: WindowText[]): boolean =>
  readings.length === 0 || readings.some(({ unread }) => unread?.length);

/** Whether the text stands somewhere that it did not before. */
export const hasRisen = (now: Tally, before: Tally): boolean =>
  now.all > before.all || now.inView > before.inView || now.whole > before.whole;
