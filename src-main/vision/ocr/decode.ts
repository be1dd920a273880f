// Turns a network's scores into characters. A network gives an output for a few steps, and blanks between outputs.
import { SCORE_UNIT, type Scores } from './network.ts';
import type { Model } from './traineddata.ts';

/** A character as a model saw it. */
export interface Seen {
  text: string;
  left: number;
  right: number;
  /** From 0 to 1. */
  confidence: number;
  /** Whether the model saw a space before it. */
  startsWord: boolean;
}

/** What an output spells. A syllable is a first consonant, a vowel and a last consonant, which may be empty. */
const [WHOLE, FIRST, VOWEL, LAST] = [0, 1, 2, 3];
/** For each of those, the stage that a syllable must be at before it and the stage that it leaves. At 0, none is open. */
const STAGE_BEFORE = [0, 0, 1, 2];
const STAGE_AFTER = [0, 1, 2, 0];

/** In natural logarithms below a step's best score: an output that is less likely counts for nothing. */
const UNLIKELY = 8 / SCORE_UNIT;

/** A model is surer than it is right, so its probabilities are raised to this power, as Tesseract does. */
const DOUBT = 2.25;
/** What is left of the confidence in a syllable that the model was not trained on. */
const RARE = 0.8;

interface Run {
  code: number;
  first: number;
  last: number;
}

/** A way through the steps so far. */
interface Path {
  score: number;
  stage: number;
  /** The output at its last step. */
  code: number;
  before?: Path;
}

export class Decoder {
  readonly #blank: number;
  readonly #texts: string[] = [];
  readonly #kinds: number[] = [];
  /** The characters that the model was trained on. It can also spell other syllables from their letters. */
  readonly #known: Set<string>;

  constructor({ blank, characters }: Model) {
    this.#blank = blank;
    this.#known = new Set(characters.map(({ text }) => text));
    for (const { text, codes } of characters) {
      for (const [i, code] of codes.entries()) {
        this.#texts[code] = codes.length === 1 ? text : text.normalize('NFD').charAt(i);
        this.#kinds[code] = codes.length === 1 ? WHOLE : [FIRST, VOWEL, LAST][i]!;
      }
    }
  }

  /** `left` and `right` are in steps. */
  decode(scores: Scores): Seen[] {
    const likely = this.#likelyOutputs(scores);
    const runs = this.#bestRuns(likely);
    const seen: Seen[] = [];
    let startsWord = false;
    for (const [i, { code, first, last }] of runs.entries()) {
      const [text, confidence] = [this.#texts[code]!, this.#confidenceOf(runs, i, likely)];
      if (STAGE_BEFORE[this.#kinds[code]!] !== 0) {
        const open = seen.at(-1)!;
        open.text = (open.text + text).normalize('NFC');
        open.right = last + 1;
        open.confidence = Math.min(open.confidence, confidence);
      } else if (text !== ' ') seen.push({ text, left: first, right: last + 1, confidence, startsWord });
      startsWord = text === ' ';
    }
    return seen
      .filter(({ text }) => !/[\u1100-\u11ff]/.test(text))
      .map((one) => (this.#known.has(one.text) ? one : { ...one, confidence: one.confidence * RARE }));
  }

  /** For each step, the probabilities of the blank and of the few outputs that have any. */
  #likelyOutputs({ steps, stride, values }: Scores): Map<number, number>[] {
    const count = this.#kinds.length;
    return Array.from({ length: steps }, (_, step) => {
      const start = step * stride;
      let [best, total] = [values[start]!, 0];
      for (let code = 1; code < count; code++) if (values[start + code]! > best) best = values[start + code]!;
      const outputs = new Map<number, number>();
      for (let code = 0; code < count; code++) {
        if (values[start + code]! < best - UNLIKELY && code !== this.#blank) continue;
        const weight = Math.exp((values[start + code]! - best) * SCORE_UNIT);
        outputs.set(code, weight);
        total += weight;
      }
      for (const [code, weight] of outputs) outputs.set(code, weight / total);
      return outputs;
    });
  }

  /** The likeliest way through the steps on which every syllable has its three parts in order. */
  #bestRuns(likely: Map<number, number>[]): Run[] {
    const blank = this.#blank;
    let paths: Path[] = [{ score: 0, stage: 0, code: blank }];
    for (const outputs of likely) {
      const next: Path[] = [];
      for (const [code, probability] of outputs) {
        const kind = this.#kinds[code]!;
        for (let stage = 0; stage < 3; stage++) {
          if (code !== blank && stage !== STAGE_AFTER[kind]) continue;
          const needed = code === blank ? stage : STAGE_BEFORE[kind];
          let before: Path | undefined;
          for (const path of paths) {
            const leads = path.stage === needed || (path.code === code && code !== blank);
            if (leads && (!before || path.score > before.score)) before = path;
          }
          if (before) next.push({ score: before.score + Math.log(probability), stage, code, before });
        }
      }
      paths = next;
    }

    const runs: Run[] = [];
    let path = paths.reduce((a, b) => (b.score > a.score ? b : a));
    for (let step = likely.length - 1; path.before; step--, path = path.before) {
      const run = runs.at(-1);
      if (run?.code === path.code && run.first === step + 1) run.first = step;
      else if (path.code !== blank) runs.push({ code: path.code, first: step, last: step });
    }
    return runs.reverse();
  }

  /** An output is as sure as it is at its best step, unless a rival is strong at a step between its neighbours. */
  #confidenceOf(runs: Run[], i: number, likely: Map<number, number>[]): number {
    const [before, run, after] = [runs[i - 1], runs[i]!, runs[i + 1]];
    const own = [this.#blank, run.code, before?.code, after?.code];
    let [peak, least] = [0, 1];
    for (let step = (before?.last ?? -1) + 1; step < (after?.first ?? likely.length); step++) {
      let rivals = 0;
      for (const [code, probability] of likely[step]!) {
        if (code === run.code) peak = Math.max(peak, probability);
        else if (!own.includes(code) && this.#texts[code] !== ' ') rivals += probability;
      }
      least = Math.min(least, 1 - rivals);
    }
    return Math.min(peak, least) ** DOUBT;
  }
}
