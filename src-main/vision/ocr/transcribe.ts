// Reads a line with two models: the English one has no Hangul, and the Korean one has digits but no Latin letters.
import { centre, intersect, right, union, type Rect } from '../../../src-shared/geometry.ts';
import { isHangul, type Character } from './align.ts';
import type { Engine, Language } from './engine.ts';
import { cut, type Grey } from './grey.ts';
import type { Preparation } from './prepare.ts';
import { read, score, settle, TALL, textOf, type Reading } from './reading.ts';
import { LABEL } from './types.ts';

type Attempt = Record<Language, Preparation>;

/** A later attempt reads only the words that are still unsure. */
const ATTEMPTS: Attempt[] = [
  { eng: { above: 0.05, below: 0.16, gamma: 1, gain: 1.6 }, kor: { above: 0.09, below: 0.09, gamma: 1, gain: 1.6 } },
  { eng: { above: 0.12, below: 0.2, gamma: 1.3, gain: 1.3 }, kor: { above: 0.14, below: 0.14, gamma: 1.3, gain: 1.5 } },
  { eng: { above: 0.1, below: 0.1, gamma: 1.5, gain: 1.3 }, kor: { above: 0.11, below: 0.11, gamma: 1.5, gain: 1.3 } },
];

/** A word is sure when each of its characters is at least this likely. */
const SURE = 0.75;

/** Below this after two attempts, a word is a drawing and not worth more time. */
const HOPELESS = 0.4;

/** In line heights: the standard deviation of a word's ink from its middle row, above which it is likelier Korean. */
const KOREAN_SPREAD = 0.207;

type ReadAs = (language: Language, rect: Rect) => Reading;

interface Word {
  box: Rect;
  readings: Reading[];
  /** The one of the most merit. */
  best: Reading;
  latest: Record<Language, Reading>;
}

const unread = (box: Rect): Word => ({ box, readings: [], best: [], latest: { eng: [], kor: [] } });

const isSure = (reading: Reading) => reading.length > 0 && reading.every(({ confidence }) => confidence >= SURE);

/** The English model is often sure that syllables are capitals or signs, as in HAE for 베스트. */
function mayBeHangul(word: Word, line: Word[]): boolean {
  const text = textOf(word.best);
  const isLatin = /[a-z]{2}/.test(text) && (line.length > 1 || word.box.width > 1.2 * word.box.height);
  return !isLatin && !/^[-\d.,:/()+$]+$/.test(text);
}

/** Latin followed by a Korean ending is common. These other mixtures are more often a misreading. */
const ODD_MIXTURE =
  /[가-힣][A-Za-z+<>]|[a-z]-[가-힣]|[A-Z가-힣]\d[-가-힣]|^[A-Z][가-힣]{2}|[가-힣]\d+[ㄱ-ㅣ]|[가-힣]\d{3,}$/;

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

function offer(word: Word, reading: Reading): void {
  word.readings.push(reading);
  if (merit(reading) > merit(word.best)) word.best = reading;
}

/** A syllable's ink fills the line from top to bottom, where that of Latin letters keeps to the middle. */
function looksKorean(ink: Grey, word: Rect, line: Rect): boolean {
  const { width, data } = cut(ink, word);
  let [total, sum, squares] = [0, 0, 0];
  for (let y = 0; y < word.height; y++) {
    let amount = 0;
    for (let x = 0; x < width; x++) amount += data[y * width + x]!;
    total += amount;
    sum += amount * y;
    squares += amount * y * y;
  }
  return Math.sqrt(squares / total - (sum / total) ** 2) > KOREAN_SPREAD * line.height;
}

const isSyllable = ({ text, confidence }: Character) => isHangul(text) && confidence > 0.5;

/** The characters of a line whose words have these boxes. */
export function transcribe(engine: Engine, ink: Grey, boxes: Rect[]): Reading {
  const words = boxes.map(unread);
  const line = boxes.reduce(union);
  const isLong = line.width > LABEL * line.height;
  const hasKorean = () => words.some(({ readings }) => readings.flat().some(isSyllable));
  const isKorean = ({ best }: Word) => isHangul(textOf(best)) && score(best) > 0.6;
  const isPlainlyLatin = ({ box, best }: Word) => isLong && score(best) > 0.8 && !looksKorean(ink, box, line);
  const isAllKorean = (word: Word) => isKorean(word) && /^[가-힣]+$/.test(textOf(word.best));

  for (const [round, attempt] of ATTEMPTS.entries()) {
    const readAs: ReadAs = (language, rect) => read(engine, ink, rect, language, attempt[language]);
    const isOpen = ({ best }: Word) => !isSure(best) && (round < 2 || score(best) > HOPELESS);

    if (round === 0) {
      // Both models read a label. In a long line, the likelier one goes first and mostly spares the other.
      if (isLong) readWords('kor', attempt, ({ box }) => looksKorean(ink, box, line));
      // A word of tall letters, such as Fill, can pass for one syllable.
      for (const word of words) if (word.best.length < 2) Object.assign(word, unread(word.box));
      const done = new Set(words.filter(({ readings }) => readings.length > 0));
      readWords('eng', attempt, (word) => isOpen(word) || !isAllKorean(word));
      readWords(
        'kor',
        attempt,
        (word) => !done.has(word) && ((isOpen(word) && !isPlainlyLatin(word)) || mayBeHangul(word, words)),
      );
    } else {
      readWords('eng', attempt, (word) => isOpen(word) && !isKorean(word));
      const isMixed = hasKorean();
      readWords('kor', attempt, (word) => isOpen(word) && !isPlainlyLatin(word) && (isMixed || score(word.best) < 0.6));
    }
    if (!hasKorean()) continue;
    for (const word of words.filter(isOpen)) {
      if (isAllKorean(word)) continue;
      offer(word, withEnglish(word.latest.kor, readAs));
      offer(word, withKorean(word.latest.eng, readAs));
    }
  }
  return settle(
    words.flatMap(({ best }) => best),
    ink,
  );

  /** Neighbours help a model, so until the last attempt it gets a run of words in one go, and in a label all between. */
  function readWords(language: Language, attempt: Attempt, isWanted: (word: Word) => boolean): void {
    const spans: [first: number, last: number][] = [];
    for (const [i, word] of words.entries()) {
      if (!isWanted(word)) continue;
      const span = spans.at(-1);
      if (span && attempt !== ATTEMPTS.at(-1) && (!isLong || span[1] === i - 1)) span[1] = i;
      else spans.push([i, i]);
    }
    for (const [first, last] of spans) readSpan(language, attempt, words.slice(first, last + 1));
  }

  function readSpan(language: Language, attempt: Attempt, wanted: Word[]): void {
    const own = wanted.map(({ box }) => box).reduce(union);
    // A dash or a dot means nothing without its neighbours.
    if (own.height < 0.5 * line.height && !isLong) return;
    const rect = isLong && attempt !== ATTEMPTS.at(-1) ? { ...own, y: line.y, height: line.height } : own;
    const reading = read(engine, ink, rect, language, attempt[language]);
    for (const word of wanted) {
      const share = reading
        .filter(({ box }) => centre(box).x >= word.box.x && centre(box).x < right(word.box))
        .map((character) => ({ ...character, box: intersect(character.box, word.box) ?? word.box }));
      // A reading cannot tell whether a space comes before its first character.
      if (word === wanted[0] && share[0])
        share[0].startsWord = (isLong ? word.latest.eng : word.readings[0])?.[0]?.startsWord ?? true;
      // The Korean model reads Latin letters as digits, so in a word without Hangul it yields.
      const weight = language === 'kor' && !isHangul(textOf(share)) ? 0.82 : 1;
      offer(
        word,
        share.map((character) => ({ ...character, confidence: weight * character.confidence })),
      );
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
