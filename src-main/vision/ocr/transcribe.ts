// Reads a line with two models: the English one has no Hangul, and the Korean one has digits but no Latin letters.
import { centre, intersect, right, union, type Rect } from '../../../src-shared/geometry.ts';
import { isHangul, type Character } from './align.ts';
import type { Engine, Language } from './engine.ts';
import type { Grey } from './grey.ts';
import { read, score, settle, TALL, textOf, type Attempt, type Reading } from './reading.ts';

/** A later attempt reads only the words that are still unsure. */
const ATTEMPTS: Attempt[] = [
  { height: 36, gamma: 1, raw: false },
  { height: 40, gamma: 1.4, raw: true },
  { height: 28, gamma: 1.6, raw: false },
];

/** A word is sure when each of its characters is at least this likely. */
const SURE = 0.75;

/** Below this after two attempts, a word is a drawing and not worth more time. */
const HOPELESS = 0.4;

type ReadAs = (language: Language, rect: Rect) => Reading;

interface Word {
  box: Rect;
  readings: Reading[];
  latest: Record<Language, Reading>;
}

const isSure = (reading: Reading) => reading.length > 0 && reading.every(({ confidence }) => confidence >= SURE);

/** The English model is often sure that syllables are capitals or signs, as in HAE for 베스트. */
function mayBeHangul(word: Word, line: Word[]): boolean {
  const text = textOf(bestOf(word));
  const isLatin = /[a-z]{2}/.test(text) && (line.length > 1 || word.box.width > 1.2 * word.box.height);
  return !isLatin && !/^[-\d.,:/()+$]+$/.test(text);
}

/** Latin followed by a Korean ending is common. These other mixtures are more often a misreading. */
const ODD_MIXTURE = /[가-힣][A-Za-z+<>]|[a-z]-[가-힣]|[A-Z가-힣]\d[-가-힣]|^[A-Z][가-힣]{2}/;

/** A reading's score with Korean favoured, since its model has ten times as many characters to be unsure between. */
function merit(reading: Reading): number {
  const text = textOf(reading);
  const heights = (kind: RegExp) => reading.filter((c) => kind.test(c.text)).map(({ box }) => box.height);
  // Syllables are taller than Latin letters in every font.
  const [syllables, letters] = [heights(/[가-힣]/), heights(TALL)];
  const isMixed = syllables.length > 0 && letters.length > 0 && /[a-z]/.test(text);
  if (isMixed && Math.max(...syllables) <= Math.max(...letters)) return 0.5 * score(reading);
  if (ODD_MIXTURE.test(text)) return 0.85 * score(reading);
  // A number often ends in a unit such as 원 or 층, which the English model takes for a sign.
  const bonus = /\d[가-힣]+$/.test(text) ? 1.08 : 1;
  return bonus * score(reading.map((c) => (isHangul(c.text) ? { ...c, confidence: 1.12 * c.confidence ** 0.6 } : c)));
}

const bestOf = ({ readings }: Word) => readings.reduce((a, b) => (merit(b) > merit(a) ? b : a), []);

const isSyllable = ({ text, confidence }: Character) => isHangul(text) && confidence > 0.5;

/** The characters of a line whose words have these boxes. */
export function transcribe(engine: Engine, ink: Grey, boxes: Rect[]): Reading {
  const words = boxes.map((box): Word => ({ box, readings: [], latest: { eng: [], kor: [] } }));
  const { height } = boxes.reduce(union);

  for (const [round, attempt] of ATTEMPTS.entries()) {
    const readAs: ReadAs = (language, rect) => read(engine, ink, rect, language, attempt);
    const isOpen = (word: Word) => !isSure(bestOf(word)) && (round < 2 || score(bestOf(word)) > HOPELESS);
    const isKorean = (word: Word) => isHangul(textOf(bestOf(word))) && score(bestOf(word)) > 0.6;
    const hasKorean = () => words.some(({ readings }) => readings.flat().some(isSyllable));

    readWords('eng', attempt, (word) => isOpen(word) && !isKorean(word));
    readWords('kor', attempt, (word) =>
      round === 0
        ? isOpen(word) || mayBeHangul(word, words)
        : isOpen(word) && (hasKorean() || score(bestOf(word)) < 0.6),
    );
    if (!hasKorean()) continue;
    for (const word of words.filter(isOpen)) {
      if (isKorean(word) && /^[가-힣]+$/.test(textOf(bestOf(word)))) continue;
      word.readings.push(withEnglish(word.latest.kor, readAs), withKorean(word.latest.eng, readAs));
    }
  }
  return settle(words.flatMap(bestOf), ink);

  /** Neighbours help a model, so it gets the first wanted word to the last in one go, until the last attempt. */
  function readWords(language: Language, attempt: Attempt, isWanted: (word: Word) => boolean): void {
    if (attempt === ATTEMPTS.at(-1)) for (const word of words.filter(isWanted)) readSpan(language, attempt, [word]);
    else if (words.some(isWanted))
      readSpan(language, attempt, words.slice(words.findIndex(isWanted), words.findLastIndex(isWanted) + 1));
  }

  function readSpan(language: Language, attempt: Attempt, wanted: Word[]): void {
    const rect = wanted.map(({ box }) => box).reduce(union);
    // A dash or a dot means nothing without its neighbours.
    if (rect.height < 0.5 * height) return;
    const reading = read(engine, ink, rect, language, attempt);
    for (const word of wanted) {
      const share = reading
        .filter(({ box }) => centre(box).x >= word.box.x && centre(box).x < right(word.box))
        .map((character) => ({ ...character, box: intersect(character.box, word.box) ?? word.box }));
      // A reading cannot tell whether a space comes before its first character.
      if (word === wanted[0] && share[0]) share[0].startsWord = word.readings[0]?.[0]?.startsWord ?? true;
      // The Korean model reads Latin letters as digits, so in a word without Hangul it yields.
      const weight = language === 'kor' && !isHangul(textOf(share)) ? 0.82 : 1;
      word.readings.push(share.map((character) => ({ ...character, confidence: weight * character.confidence })));
      word.latest[language] = share;
    }
  }
}

const cover = (reading: Reading) => reading.map(({ box }) => box).reduce(union);

/** Puts `reading` in the place of `run`, with the space that came before it. */
const inPlaceOf = (run: Reading, reading: Reading) =>
  reading.with(0, { ...reading[0]!, startsWord: run[0]!.startsWord });

/** For a word of both scripts, such as 파일(F): keeps the syllables, and reads what is between them in English. */
function withEnglish(korean: Reading, readAs: ReadAs): Reading {
  if (!korean.some(isSyllable)) return [];
  const runs: Reading[] = [];
  for (const character of korean) {
    const run = runs.at(-1);
    if (run && isSyllable(run[0]!) === isSyllable(character)) run.push(character);
    else runs.push([character]);
  }
  return runs.flatMap((run) => {
    const isSettled = /^([가-힣]+|\d+([-,.:]\d+)+)$/.test(textOf(run)) && score(run) > 0.3;
    if (isSettled || cover(run).height < 0.5 * cover(korean).height) return run;
    // The Korean model makes digits and signs of a file's ending, and the English one drops a dot that begins its line.
    const [dot, ...ending] = run;
    const letters = /[.,]/.test(dot!.text) && run !== runs[0] && ending.length > 0 ? readAs('eng', cover(ending)) : [];
    if (/^[a-z]{2}[a-z\d]*$/.test(textOf(letters)) && score(letters) > 0.5)
      return [{ ...dot!, text: '.', confidence: score(letters) }, ...inPlaceOf(ending, letters)];
    const english = readAs('eng', cover(run));
    return score(english) > 0.9 * score(run) ? inPlaceOf(run, english) : run;
  });
}

/** The other way round, as for PDF로 or 5층: keeps the sure beginning and end, and reads the rest in Korean. */
function withKorean(english: Reading, readAs: ReadAs): Reading {
  const isDoubtful = ({ text, confidence }: Character) => confidence < SURE || /[%&#=]/.test(text);
  const start = english.findIndex(isDoubtful);
  if (start < 0) return [];
  const ending = /\(\w+\)$/.exec(textOf(english))?.[0].length ?? 0;
  const run = english.slice(start, english.length - ending);
  if (run.length === 0 || run.length === english.length) return [];
  const korean = readAs('kor', cover(run));
  return /^[가-힣]+$/.test(textOf(korean)) ? english.toSpliced(start, run.length, ...inPlaceOf(run, korean)) : [];
}
