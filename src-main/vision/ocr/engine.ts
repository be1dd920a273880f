// Tesseract's English and Korean models, ready to read.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { Decoder, type Seen } from './decode.ts';
import type { Grey } from './grey.ts';
import { Network, STEP } from './network.ts';
import { prepare, type Preparation } from './prepare.ts';
import { parseModel, type Model } from './traineddata.ts';

export type Language = 'eng' | 'kor';

/** Reads the ink of one line. `left` and `right` are its columns. */
export type Engine = (ink: Grey, language: Language, preparation: Preparation) => Seen[];

export function loadEngine(): Engine {
  const readers = { eng: readerOf(loadModel('eng')), kor: readerOf(loadModel('kor')) };
  return (ink, language, preparation) => readers[language](ink, preparation);
}

export function loadModel(language: Language): Model {
  const path = `@tesseract.js-data/${language}/4.0.0_best_int/${language}.traineddata.gz`;
  return parseModel(gunzipSync(readFileSync(createRequire(import.meta.url).resolve(path))));
}

function readerOf(model: Model) {
  const [network, decoder, { height }] = [new Network(model), new Decoder(model), model];
  return (ink: Grey, preparation: Preparation): Seen[] => {
    const { turned, toColumn } = prepare(ink, height, preparation);
    // A character's ink reaches about a step beyond those at which a network names it.
    return decoder
      .decode(network.run(turned))
      .map((seen) => ({ ...seen, left: toColumn(STEP * (seen.left - 1)), right: toColumn(STEP * (seen.right + 1)) }));
  };
}
