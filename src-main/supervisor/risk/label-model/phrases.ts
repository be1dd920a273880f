// Cuts a clause into its verb and the phrases that say what the verb acts on.
import type { Lexicon, WordClass } from './model.ts';
import { isKorean, singularsOf, type Word } from './words.ts';

/** One word, or several that the lexicon lists together, as "look up" and 도구 모음. */
export interface Term {
  text: string;
  /** The form that stands in a pair: the singular, or the Korean stem. It is "?" for a word never seen. */
  name: string;
  classes: ReadonlySet<WordClass>;
  isPlural?: boolean;
  isProper?: boolean;
  /** The Korean ending that gives it a part in the clause. */
  particle?: string;
}

/** "to the next page" has the link "to", the object "page", and one modifier. */
export interface Phrase {
  link: string;
  object: Term;
  modifiers: Term[];
}

const LINKS = new Set('to into onto for as via without of from with by at in on per about vs when while'.split(' '));
/** In words. */
const LONGEST_ENTRY = 3;
/** The ends of English words that no command has, and the class that each gives. */
const SUFFIXES: [RegExp, WordClass][] = [
  [/...(ed|ic|ical|ional|ial|ous|able|ible|less|ful|ary|ally|ously|ively)$/, 'quality'],
  [/...(ing|ity|ness|ism|ogy|ship|ance|ence|tion|sion|ment|izer|ator|[^sui]s)$/, 'plain'],
];
/** "Reenable" and "Unprovision" are deeds, whatever their ends suggest. */
const PREFIXED = /^(?:re|un|de|auto)(...+)$/;
/** These make a noun of any Korean word: 그룹명, 작업자, 측정기. */
const KOREAN_NOUN = /^(..+)[명자률율량값일처형판표창란성점수기적력색선탭뷰칸줄층본팀실액비료권법식학망폭축면도]$/;

export const is = ({ classes }: Term, ...some: WordClass[]): boolean => some.some((one) => classes.has(one));

/** The form in which the lexicon holds an entry. Korean is spaced freely, so it is held without spaces. */
export const entryOf = (words: Word[]): string =>
  words.some(({ text }) => isKorean(text))
    ? words.map(({ text, known }) => (known && !known.startsWith('-') ? known : text)).join('')
    : words.map(({ text }) => text).join(' ');

/** The longest entries are taken first, from the end where the verb stands. */
export function termsOf(words: Word[], lexicon: Lexicon): Term[] {
  const isFromEnd = words.some(({ text }) => isKorean(text));
  const [left, terms] = [[...words], [] as Term[]];
  while (left.length > 0) {
    const take = (count: number): Word[] => (isFromEnd ? left.slice(-count) : left.slice(0, count));
    let count = Math.min(LONGEST_ENTRY, left.length);
    while (count > 1 && !formsOf(entryOf(take(count))).some((form) => lexicon.has(form))) count--;
    terms.push(termOf(take(count), lexicon));
    left.splice(isFromEnd ? -count : 0, count);
  }
  return isFromEnd ? terms.toReversed() : terms;
}

const formsOf = (entry: string): string[] => [entry, ...singularsOf(entry)];

function termOf(words: Word[], lexicon: Lexicon): Term {
  const [text, last] = [entryOf(words), words.at(-1)!];
  const singular = singularsOf(text).find((form) => lexicon.has(form));
  const listed = [...(lexicon.get(text) ?? []), ...(lexicon.get(singular ?? '') ?? [])];
  // The vocabulary holds a stem of one syllable with its particle, as in 홈으로.
  const isWhole = last.text === last.known && (listed.length > 0 || !last.text.endsWith('으로'));
  return {
    text,
    name: singular ?? (listed.length > 0 || last.known ? text : '?'),
    classes: new Set(listed.length > 0 ? listed : guessedClasses(last, lexicon)),
    isPlural: singular !== undefined,
    isProper: last.isProper,
    particle: last.particle ?? (isWhole ? undefined : /(로|에게|에서|에|을|를|하기)$/.exec(last.text)?.[0]),
  };
}

/** A word outside the lexicon is told by its form. It is never taken for a harmless verb. */
function guessedClasses({ text, known, isProper }: Word, lexicon: Lexicon): WordClass[] {
  if (text === '$') return ['dire'];
  if (known === '-된') return /[됨다음]$/.test(text) ? ['quality', 'condition'] : ['quality'];
  if (isKorean(text)) return lexicon.has(KOREAN_NOUN.exec(text)?.[1] ?? '') ? ['guessed', 'plain'] : [];
  const stem = PREFIXED.exec(text)?.[1];
  if (lexicon.get(stem ?? '')?.some((one) => ['alters', 'twoway', 'acts'].includes(one))) return ['guessed', 'acts'];
  const guess = isProper && !known ? 'plain' : SUFFIXES.find(([suffix]) => suffix.test(text))?.[1];
  return guess ? ['guessed', guess] : [];
}

/** An English link stands before its phrase. One with nothing after it, as in "Opt in", is a word like any other. */
export function englishPhrases(terms: Term[]): Phrase[] {
  const runs: { link: string; terms: Term[] }[] = [{ link: '', terms: [] }];
  for (const [i, term] of terms.entries()) {
    if (LINKS.has(term.text) && i < terms.length - 1) runs.push({ link: term.text, terms: [] });
    else runs.at(-1)!.terms.push(term);
  }
  return runs.filter((run) => run.terms.length > 0).map((run) => phraseOf(run.link, run.terms));
}

/** A Korean particle ends its phrase. */
export function koreanPhrases(terms: Term[]): Phrase[] {
  const ends = terms.flatMap(({ particle }, i) => (particle || i === terms.length - 1 ? [i + 1] : []));
  return ends.map((end, i) =>
    phraseOf(terms[end - 1]!.particle?.replace(/[을를]/, '') ?? '', terms.slice(ends[i - 1] ?? 0, end)),
  );
}

const phraseOf = (link: string, terms: Term[]): Phrase => ({
  link,
  object: terms.at(-1)!,
  modifiers: terms.slice(0, -1),
});

export const termsIn = (phrases: Phrase[]): Term[] =>
  phrases.flatMap(({ modifiers, object }) => [...modifiers, object]);
