// What the models see of a clause. Training and reading share it.
import { isKorean, type Word } from './words.ts';

export interface Clause {
  /** The word that says what happens: the first in English, and the last in Korean. */
  head: Word;
  rest: Word[];
}

/** "Sign in" is another verb than "Sign", and 선택 해제 another than 해제, so each pair is one head. */
const PHRASAL = /^(\w+ (out|off|over|up|down|away|through)|(sign|log|check|opt|turn|cash|hand) (in|on)|order by)$/;
const KOREAN_PHRASAL = /^([가-힣]+ (해제|취소|함)|(다시|새로) [가-힣]+|이름 (변경|바꾸기))$/;

export function parse(words: Word[]): Clause {
  const last = words.some(({ text }) => isKorean(text)) ? words.length - 1 : -1;
  const two = last < 0 ? words.slice(0, 2) : words.slice(Math.max(0, last - 1), last + 1);
  const phrase = two.map(({ known }) => known ?? '?').join(' ');
  if (PHRASAL.test(phrase) || KOREAN_PHRASAL.test(phrase))
    return {
      head: { text: phrase, known: phrase.replace(' ', '_') },
      rest: words.filter((word) => !two.includes(word)),
    };
  const head = words[Math.max(0, last)]!;
  return { head, rest: words.filter((word) => word !== head) };
}

/** A plural is no verb, whatever its singular may be. */
export const nameOf = ({ known, isPlural }: Word): string => (isPlural ? '-s' : (known ?? '?'));

/** Some particles are kept, since they tell 기본으로 설정 (make default) from 기본 설정 (preferences), and the like. */
export const formOf = ({ text, known }: Word): string =>
  (known ?? '?') + ((text !== known && /(로|에게|에|만)$/.exec(text)?.[0]) || '');

export const pairsOf = ({ head, rest }: Clause): string[] =>
  rest.length > 0 ? rest.map((word) => `${nameOf(head)} ${formOf(word)}`) : [`${nameOf(head)} .`];

/** Only the verb and its gravest pair say what is surely risky, so no mild word lowers that. */
export const riskFeatures = (clause: Clause): string[][] => [['BIAS'], [`^${nameOf(clause.head)}`], pairsOf(clause)];

/** A word never seen is told by its length and its ends: a Korean name has a surname and three syllables. */
export function commandFeatures({ head, rest }: Clause): string[][] {
  const script = isKorean(head.text) ? 'KO' : 'EN';
  const shapeOf = ({ text }: Word): string[] =>
    isKorean(text)
      ? [`?${Math.min(text.length, 5)}`, `?${text.length}${text[0]}-`, `?-${text.at(-1)}`]
      : [`?${text.slice(0, 2)}-`, `?-${text.slice(-3)}`];
  return [
    `${script}${Math.min(rest.length, 6)}`,
    ...(head.known ? [`^${nameOf(head)}`] : [`UNSEEN${script}`, ...shapeOf(head)]),
    ...(head.known?.includes('_') ? ['PHRASAL'] : []),
    ...rest.flatMap(({ known }) => known ?? []),
  ].map((feature) => [feature]);
}

/** A word's runs of two to four letters, with its ends marked. */
export function spellingFeatures(word: string): string[][] {
  const marked = `<${word}>`;
  return [2, 3, 4].flatMap((length) =>
    Array.from({ length: Math.max(0, marked.length - length + 1) }, (_, i) => [marked.slice(i, i + length)]),
  );
}
