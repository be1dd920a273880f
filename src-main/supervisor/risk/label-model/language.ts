// Tells English and Korean from every other language.
import { spellingFeatures } from './features.ts';
import { score, type Model } from './model.ts';
import { isKorean, namesIn, wordsOf, type Word } from './words.ts';

/** How English the spelling of a word never seen must be, in log-odds: beside a word of English alone, and otherwise. */
const [BESIDE_ENGLISH, BESIDE_BORROWED] = [-2, 2];
/** French and Spanish have most of the English words with these endings too. */
const LATIN = /(ion|ment|[ae]nce|ble|al|ure|ive|or|ant|ent)$/;

/** Most European verbs end in one of these, and follow a borrowed noun, as in "Image flashen". */
const FOREIGN_VERB = /(en|[aei]r|[aeio])$/;

/** French and Italian join an article to its noun, as in "Charger l'extension". */
const ELISION = /\b([ldnsj]|qu|dell|all)'[a-z]{2}/i;

/** No other language borrows these words, and what follows them may be any name. */
const ONLY_LOOKS = /^(show|hide|edit|manage|choose|browse|sort by|go to|about|learn|what|how|why) /i;

/** This takes plain text. */
export function isReadable(label: string, model: Model): boolean {
  if (/(?![a-zA-Z가-힣])[\p{L}\p{M}¿¡]/u.test(label)) return false;
  if (isKorean(label)) return true;
  if (ELISION.test(label)) return false;
  if (/^(a ?(-|to) ?z|z ?(-|to) ?a)$/i.test(label)) return true;

  const names = namesIn(label);
  const words = wordsOf(label, model.vocabulary).filter(
    ({ text, known }) => /^[a-z]./.test(text) && (known || !names.includes(text)),
  );
  const isForeign = ({ text }: Word): boolean => model.foreign.has(text);
  const isOnlyEnglish = (word: Word): boolean =>
    !!word.known && !model.borrowed.has(word.known) && !LATIN.test(word.known) && !isForeign(word);
  // A foreign verb stands first or last, so what lies between two English words is a name.
  const ends = [words[0], words.at(-1)];
  if (
    ends.every((word) => word?.known && !isForeign(word)) &&
    isOnlyEnglish(words[0]!) &&
    !FOREIGN_VERB.test(words[0]!.text.replace(/e$/, ''))
  )
    return true;
  if (words.every(isForeign) || words.some((word) => isForeign(word) && !word.known)) return false;
  if (words.every(({ known }) => known)) return true;

  if (ONLY_LOOKS.test(label)) return true;

  // Spelling alone never makes a label English.
  if (!words.some(({ known }) => known)) return false;
  const unseen = words.filter(({ known }) => !known);
  const spelling = ({ text }: Word): number => score(model.spelling, spellingFeatures(text));
  if (words.some(isOnlyEnglish)) return unseen.every((word) => spelling(word) > BESIDE_ENGLISH);
  return unseen.every((word) => spelling(word) > BESIDE_BORROWED && !FOREIGN_VERB.test(word.text));
}
