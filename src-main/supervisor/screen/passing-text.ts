// What appears during a call and has gone again by its end, such as a toast.
import { contains, grow, intersect, union, type Point } from '../../../src-shared/geometry.ts';
import type { Element, Reading } from '../../surfaces/reader.ts';
import { foldLookalikes } from '../../vision/text/fold.ts';
import { similarity } from '../../vision/text/match.ts';
import { isProse, type ReadElement } from './tree.ts';

/** More than `came` elements at once are another screen. */
const MOST = { samples: 40, came: 100, told: 8, length: 200 };
/** A message has at most this many lines. If it went with input, it may be a menu or a screen unless it is as brief. */
const MESSAGE = { lines: 8, brief: 2, beside: 12 };
/** In points. Elements this near to one another belong together. */
const NEAR = 24;
/** A line of OCR that is this like another is the same line, read differently. */
const LIKE = 0.7;

/** A reading, for as long as it stayed the same. An epoch rises with every input. */
interface Sample {
  texts: string[];
  shown: ReadElement[];
  at: number;
  firstEpoch: number;
  lastEpoch: number;
}

/** Keeps what the readings of one call said. It reads nothing itself. */
export class PassingText {
  /** When a window was last read. */
  readAt: number;
  readonly #firstEpoch: number;
  /** By window, source and page. */
  readonly #samples = new Map<string, Sample[]>();
  readonly #aims: { point: Point; at: number }[] = [];

  constructor(at: number, epoch: number) {
    this.readAt = at;
    this.#firstEpoch = epoch;
  }

  /** `at` and `epoch` are of the moment that the reading shows. One from before the last is passed over. */
  note(windowId: string, { source, url, elements }: Reading & { source: string }, at: number, epoch: number): void {
    const subject = JSON.stringify([windowId, source, url]);
    const samples = this.#samples.get(subject) ?? [];
    const last = samples.at(-1);
    this.readAt = Math.max(this.readAt, at);
    if (last && at < last.at) return;
    const texts = elements.map(({ text }) => text);
    if (last?.texts.length === texts.length && texts.every((text, index) => text === last.texts[index])) {
      last.lastEpoch = epoch;
      return;
    }
    samples.push({ texts, shown: elements.filter(({ visible }) => visible), at, firstEpoch: epoch, lastEpoch: epoch });
    if (samples.length > MOST.samples) samples.splice(MOST.samples / 2, 1);
    this.#samples.set(subject, samples);
  }

  /** What the call has aimed at is no message that it could have missed. */
  noteAim(point: Point, at: number): void {
    this.#aims.push({ point, at });
  }

  /** In the order in which they came. Of a text whose numbers changed, only the last is given. */
  gone(): string[] {
    const texts = [...this.#samples.values()].flatMap((samples) => this.#goneFrom(samples));
    return [...new Map(texts.map((text) => [shapeOf(text), text])).values()]
      .slice(-MOST.told)
      .map((text) => text.trim().slice(0, MOST.length).toWellFormed());
  }

  #goneFrom(samples: Sample[]): string[] {
    const [first, last] = [samples[0]!, samples.at(-1)!];
    if (first === last) return [];
    // The first sample may be of a page that the call itself has brought up.
    const ends = first.firstEpoch === this.#firstEpoch ? [first, last] : [last];
    const lasting = new Set(ends.flatMap(({ texts }) => texts.map(shapeOf)));
    const byOcr = ends.flatMap(({ shown }) => shown.flatMap(({ ocr, text }) => (ocr ? [foldLookalikes(text)] : [])));
    function isLasting({ text, ocr }: ReadElement): boolean {
      const folded = ocr && foldLookalikes(text);
      return lasting.has(shapeOf(text)) || (!!folded && byOcr.some((other) => similarity(folded, other) >= LIKE));
    }

    return samples.slice(0, -1).flatMap((sample, index) => {
      const earlier = new Set(samples[index - 1]?.texts);
      const came = sample.shown.filter((element) => !earlier.has(element.text) && !isLasting(element));
      return clustersOf(came.length > MOST.came ? [] : came).flatMap((cluster) => {
        const words = wordsOf(cluster);
        if (words.length === 0 || words.length > MESSAGE.lines) return [];
        const end = samples.findIndex(({ texts }, later) => later > index && !texts.includes(words[0]!));
        if (end < 0) return [];
        const box = grow(cluster.map((each) => each.box).reduce(union), cluster.length > 1 ? NEAR : 0);
        if (this.#aims.some(({ point, at }) => at >= sample.at && at <= samples[end]!.at && contains(box, point)))
          return [];
        const wentByItself = samples[end - 1]!.lastEpoch === samples[end]!.firstEpoch;
        return wentByItself || (index > 0 && words.length <= MESSAGE.brief && came.length <= MESSAGE.beside)
          ? words
          : [];
      });
    });
  }
}

/** A clock or a counter is the same text whatever it stands at. */
const shapeOf = (text: string): string => text.replaceAll(/\d[\d\s.,:]*/g, '0');

/** What a message says. A toast that a click dismisses is one button. A menu, a list or a form says nothing. */
function wordsOf(cluster: Element[]): string[] {
  if (cluster.some(({ role }) => !['text', 'heading', 'image', 'button', 'link'].includes(role))) return [];
  const worded = cluster.filter(({ text }) => /\p{L}{2}/u.test(text));
  const isOneSentence = worded.length === 1 && worded[0]!.role === 'button' && /\S \S/.test(worded[0]!.text);
  return worded.filter((element) => isOneSentence || isProse(element)).map(({ text }) => text);
}

function clustersOf(elements: Element[]): Element[][] {
  let clusters: Element[][] = [];
  for (const element of elements) {
    const reach = grow(element.box, NEAR);
    const { near = [], far = [] } = Object.groupBy(clusters, (cluster) =>
      cluster.some(({ box }) => intersect(box, reach)) ? 'near' : 'far',
    );
    clusters = [...far, [...near.flat(), element]];
  }
  return clusters;
}
