// Cuts a label into clauses and words, and finds each word in the vocabulary.
import { koreanEntry } from './korean-endings.ts';

export interface Word {
  /** As it was written, in lower case. */
  text: string;
  /** Its entry in the vocabulary, or the ending alone for a participle of one. A word never seen has none. */
  known?: string;
  isPlural?: boolean;
  /** It has a capital within it, as "DHCP" and "GitLab" have. */
  isProper?: boolean;
  /** The Korean particle after an English word, as in "Slack에". */
  particle?: string;
}

type Vocabulary = ReadonlySet<string>;

/** A longer text is not read at all, since cutting it could drop the word that matters. */
export const LONGEST = 200;
/** These end the verb before them, and are no words of their own: 주기 is no period in 올려주기. */
const HELPING_VERB = /^[해어아여려워겨내](주기|두기|놓기|넣기|가기)$/;
const LONGEST_KOREAN_WORD = 11;
const ARTICLES = new Set(['the', 'a', 'an', 'this', 'these', 'that', 'its']);
const NAME = /\b\w+[A-Z]\w*|\b[A-Za-z]{1,4}-?\d\w*|(?<=\.)[a-z]{2,5}\b|\b\w+(?='s )|\b[A-Z]\b/g;
const KEYS_IN_BRACKETS = /(?<=\S ?)[([](((ctrl|alt|shift|cmd)\+)*(enter|esc|f\d+)\b(, ?)?)+[)\]]/gi;
const BETWEEN_CLAUSES =
  /[,;:/()[\]|+&→>]|[.!?] | [-–—·] |\b(?:and|then|or)\b| (?:및|후|후에|뒤에|또는|그리고) |(?<=[가-힣]{2})고 /;

export const isKorean = (text: string): boolean => /[가-힣]/.test(text);

/** A label without its mnemonic, shortcut and closing dots. An identifier such as "btnDelete" becomes words. */
export function plain(text: string): string {
  const whole = text
    .normalize('NFKC')
    .replaceAll(/\p{Default_Ignorable_Code_Point}/gu, '')
    .trim();
  return (/^[a-z]\w+$/.test(whole) ? whole.replaceAll(/(?<=[a-z])(?=[A-Z])|_/g, ' ') : whole)
    .replaceAll(KEYS_IN_BRACKETS, '')
    .replaceAll(/\([_&~]?[\w들]\)|(?<=\S\s+\(?)(\b(ctrl|alt|shift|cmd)\+\S+|[⌘⇧⌥⌃]\S+)/gi, '')
    .replace(/ (?=주세요|주십시오)|(?<![에게로안]) (?=하기$)/, '')
    .replace(/\bI\/O\b/, 'IO')
    .replaceAll(/[_&~](?=\p{L})/gu, '')
    .replaceAll(/[‘’`]/g, "'")
    .replaceAll(/\s+/g, ' ')
    .replace(/[. ]+$/, '');
}

/** "Save and close" is two clauses, and each must be harmless. This takes plain text. */
export function clausesOf(label: string, vocabulary: Vocabulary): Word[][] {
  const names = namesIn(label);
  return label
    .toLowerCase()
    .split(BETWEEN_CLAUSES)
    .map((clause) => wordsOf(clause, vocabulary).map((word) => ({ ...word, isProper: names.includes(word.text) })))
    .filter((words) => words.length > 0);
}

/** A name such as "SVG", "GitLab", "S3", ".eml" or "Ada's" belongs to no language, unless the label is all in capitals. */
export const namesIn = (label: string): string[] =>
  /[a-z가-힣]/.test(label)
    ? (label.match(NAME) ?? []).flatMap((name) => name.toLowerCase().match(/[a-z]+/g) ?? [])
    : [];

/** What the singular would be, if this is an English plural. */
export const singularsOf = (text: string): string[] =>
  /..[^s]s$/.test(text)
    ? [text.slice(0, -1), text.replace(/(?<=[sxh])es$/, ''), text.replace(/ies$/, 'y')].filter((one) => one !== text)
    : [];

/** Numbers are left out, and a sum of money becomes the word "$". This takes plain text. */
export function wordsOf(label: string, vocabulary: Vocabulary): Word[] {
  const particleOf = (run: string) => ['에서', '에', '로'].find((one) => label.toLowerCase().includes(run + one));
  return runsOf(label).flatMap((run) =>
    isKorean(run) ? koreanWords(run, vocabulary) : [{ ...englishWord(run, vocabulary), particle: particleOf(run) }],
  );
}

export function runsOf(label: string): string[] {
  const runs = label
    .toLowerCase()
    .replaceAll(/\b(re|un|de|e|pre|co|sub)-(?=[a-z])|'s\b/g, '$1')
    .replaceAll(/\p{Sc}|\d ?([만천]? ?원|usd|eur|krw)(?![a-z본])/gu, ' $ ')
    .replaceAll(/(?<=\d ?)x(?![a-z])/g, ' ')
    // A particle after a name or a number, as in "PDF로", is no word.
    .replaceAll(/(?<=[a-z\d'"”)}])(으로|에서|[을를이가은는에로의와과개도배용])(?![가-힣])/g, '')
    .match(/[가-힣]+|[a-z]+('[a-z]+)?|[$🗑]/gu);
  return runs?.filter((run) => !ARTICLES.has(run)) ?? [];
}

function englishWord(text: string, vocabulary: Vocabulary): Word {
  if (vocabulary.has(text)) return { text, known: text };
  const stemAmong = (...stems: string[]) => stems.find((stem) => stem.length > 2 && vocabulary.has(stem));
  const singular = stemAmong(...singularsOf(text));
  if (singular) return { text, known: singular, isPlural: true };
  const [, stem, ending] = /^(.+)(ed|ing)$/.exec(text) ?? [];
  const isParticiple = stem && stemAmong(stem, `${stem}e`, stem.replace(/(.)\1$/, '$1'), stem.replace(/i$/, 'y'));
  return isParticiple ? { text, known: `-${ending}` } : { text };
}

/** Korean is often written without spaces, so known words are taken off the end, the longest first. */
function koreanWords(run: string, vocabulary: Vocabulary): Word[] {
  for (let start = Math.max(0, run.length - LONGEST_KOREAN_WORD); start < run.length; start++) {
    // One syllable before a word may reverse it, as 비 does in 비공개.
    if (start === 1) continue;
    const text = run.slice(start);
    if (start > 0 && HELPING_VERB.test(run.slice(start - 1))) continue;
    const known = koreanEntry(text, vocabulary);
    if (start === 0 && known) return [{ text, known }];
    // An ending alone would find a verb in the last syllables of any word.
    if (known && known.length > 1 && (text.startsWith(known) || text.length > 2))
      return [...koreanWords(run.slice(0, start), vocabulary), { text, known }];
  }
  return [{ text: run }];
}
