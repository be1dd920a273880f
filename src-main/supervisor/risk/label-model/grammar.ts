// Reads a clause as a name, or as a verb and its objects, and weighs the two apart by the classes of their words.
import {
  ALL,
  isGrave,
  isNoun,
  isOwn,
  isPlainWord,
  isPublic,
  isSeen,
  isSlight,
  isThing,
  TOWARDS,
  verbClassOf,
} from './classes.ts';
import type { Model } from './model.ts';
import { isPlainName, maySetOffDeed } from './names.ts';
import { englishPhrases, is, koreanPhrases, termsIn, termsOf, type Phrase, type Term } from './phrases.ts';
import { isKorean, type Word } from './words.ts';

/** Why a clause is not known to be harmless. */
export type Doubt =
  /** Its verb may do harm to this object. */
  | 'deed'
  /** Its verb does nothing until a person picks where, if the label ends in "…". */
  | 'choice'
  /** Its verb needs more than it says, so it opens a form, or on a button may end one. */
  | 'submit'
  /** A word was never seen, or a name may hide a deed. */
  | 'words';

/** A name has no verb. */
interface Sentence {
  verb?: Term;
  phrases: Phrase[];
  isNegated?: boolean;
}

/** These turn a verb into another, as in "Check out" and "Copy over". */
const PARTICLES = new Set(['out', 'off', 'over', 'away', 'through']);

/** These say where a thing is taken from, which the deed leaves as it is. */
const SOURCES = new Set(['from', 'of', '에서']);

export function sentenceOf(words: Word[], { lexicon }: Model): Sentence {
  const terms = termsOf(words, lexicon);
  return terms.some(({ text }) => isKorean(text)) ? koreanSentence(terms) : englishSentence(terms);
}

function englishSentence(terms: Term[]): Sentence {
  const [first, second] = terms as [Term, Term?];
  if (second && is(first, 'not')) return { ...englishSentence(terms.slice(1)), isNegated: true };
  // "Quick format" is a way to format.
  if (second && is(first, 'manner') && verbClassOf(second) && !second.isPlural) return englishSentence(terms.slice(1));
  const phrases = englishPhrases(terms.slice(1));
  // "Post settings" and "Group details" name a page, and so does a plural, unless it tells what a control does.
  const isName = first.isPlural
    ? isNoun(first) || !second
    : isNoun(first) &&
      !is(first, 'acts', 'alters', 'changes', 'looks') &&
      phrases.length === 1 &&
      isRecord(phrases[0]!);
  return verbClassOf(first) && !isName ? { verb: first, phrases } : { phrases: englishPhrases(terms) };
}

const isRecord = ({ link, object, modifiers }: Phrase): boolean =>
  link === '' && is(object, 'record') && !modifiers.some(isGrave);

function koreanSentence(terms: Term[]): Sentence {
  const [last, before] = [terms.at(-1)!, terms.slice(0, -1)];
  if (before.length > 0 && is(last, 'not'))
    return { verb: before.at(-1)!, phrases: koreanPhrases(before.slice(0, -1)), isNegated: true };
  // Any noun is a verb with 하기, and after an object or a goal, as 설정 is in 기본으로 설정.
  const isVerb =
    (verbClassOf(last) && !last.isPlural) ||
    last.particle === '하기' ||
    /[로을를]|에게/.test(before.at(-1)?.particle ?? '');
  return isVerb ? { verb: last, phrases: koreanPhrases(before) } : { phrases: koreanPhrases(terms) };
}

/** A verb with each of its objects, as the written labels teach them: "close issue", "mark as spam". */
export const pairsIn = ({ verb, phrases, isNegated }: Sentence): string[] =>
  verb && !isNegated ? phrases.map(({ link, object }) => [verb.name, link, object.name].filter(Boolean).join(' ')) : [];

/** It is undefined for a clause that is harmless. */
export function doubtOf(sentence: Sentence, model: Model): Doubt | undefined {
  const { verb, phrases, isNegated } = sentence;
  const pairs = pairsIn(sentence);
  if (pairs.some((pair) => model.gravePairs.has(pair))) return 'deed';
  const rest = termsIn(phrases);
  if (hasAlarm(rest, model, verb)) return verb ? 'deed' : 'words';
  if (isNegated) return verb && verbClassOf(verb) && !is(verb, 'keeps') ? undefined : 'deed';
  if (phrases.some(reachesOthers)) return verb ? 'deed' : 'words';
  if (isForEveryone(sentence) || triesSending(sentence)) return verb ? 'deed' : 'words';
  if (!verb && isPlainName(phrases)) return undefined;
  if (!verb) return maySetOffDeed(rest) ? 'deed' : 'words';
  // The bar of a phone's form is a menu too, and Create ends that form.
  if (phrases.length === 0 && is(verb, 'submits')) return is(verb, 'makes', 'produces') ? 'words' : 'submit';
  if (is(verb, 'rewrites') && phrases.some(isMany)) return 'words';
  if (is(verb, 'loads') && rest.some((one) => is(one, 'initial'))) return 'deed';

  const untaught = phrases.filter(
    ({ modifiers }, i) => !model.mildPairs.has(pairs[i]!) || !modifiers.every((one) => keepsPairMild(verb, one)),
  );
  if (phrases.length > 0 && untaught.length === 0) return undefined;
  if (hasAlarm([verb], model) || rest.some(({ text }) => PARTICLES.has(text))) return 'deed';
  // 가입 열기 lets people in, where 가입 목록 열기 shows a list.
  if (is(verb, 'admits') && phrases.some(({ link, object }) => link === '' && is(object, 'entry'))) return 'deed';
  // With a goal, 이동 only goes there.
  if (is(verb, 'goes') && phrases.length === 1 && goalOf(phrases)) return undefined;
  if (opensForm(verb, phrases)) return rest.some((one) => is(one, 'dire')) ? 'deed' : undefined;
  const doubt = doubtOfVerb(verb, untaught) ?? doubtOfObjects(verb, untaught);
  if (doubt && is(verb, 'picks') && needsInput(sentence) && !mayBind(verb, rest)) return 'submit';
  const mayWait = is(verb, 'chooses') || !is(verb, 'acts');
  return doubt === 'deed' && mayWait && !rest.some(isGrave) ? 'choice' : doubt;
}

/** "Add user" and "Import" cannot act until a person says more. "Add to group" and "Import all" have all that they need. */
export function needsInput({ verb, phrases, isNegated }: Sentence): boolean {
  if (!verb || isNegated || !is(verb, 'asks', 'picks')) return false;
  const isWhole = (one: Term): boolean =>
    ALL.test(one.text) || is(one, 'condition', 'initial', 'ready') || PARTICLES.has(one.text);
  return !phrases.some(({ link }) => TOWARDS.has(link)) && !termsIn(phrases).some(isWhole);
}

/** "Change review" and 수정 have nothing to act on but what a form holds. "Share" and 복제 may act without one. */
export const needsForm = (sentence: Sentence): boolean =>
  needsInput(sentence) &&
  is(sentence.verb!, 'fills') &&
  termsIn(sentence.phrases).every((one) => isSeen(one) || one.isProper);

/** The bar of a phone's form is a menu too, so a menu is not trusted with what gives access, costs money or goes out. */
function mayBind(verb: Term, rest: Term[]): boolean {
  if (rest.length === 0) return is(verb, 'marks', 'hands');
  // The last page of a wizard has no fields, and its Create makes a server or a voucher.
  const isWary = is(verb, 'acts', 'founds');
  return rest.some(
    (one) => is(one, 'dire', 'outgoing', 'posts', 'acts') || (isWary && (isGrave(one) || is(one, 'guards'))),
  );
}

/** "Rename files" and 모든 문서 이동 change so many things that nobody puts them back one by one. */
const isMany = ({ link, object, modifiers }: Phrase): boolean =>
  link === '' && !isSlight(object) && (!!object.isPlural || [...modifiers, object].some(({ text }) => ALL.test(text)));

/** "Create a new room" only opens a form, as "New room" does. */
const opensForm = (verb: Term, [first, ...more]: Phrase[]): boolean =>
  is(verb, 'makes') && more.length === 0 && first?.link === '' && first.modifiers.some((one) => is(one, 'fresh'));

/** What is saved, made or changed may take effect for others, unless it is known to be the person's own. */
function doubtOfObjects(verb: Term, phrases: Phrase[]): Doubt | undefined {
  const [rest, objects] = [termsIn(phrases), phrases.map(({ object }) => object)];
  if (objects.length === 0) return is(verb, 'posts') ? 'words' : undefined;
  // 기본 형식으로 생성 says how, and leaves out what.
  if (is(verb, 'submits') && phrases.every(({ link }) => link === '로')) return 'words';
  if (is(verb, 'stores')) return objects.some((one) => is(one, 'local')) ? undefined : 'choice';
  // "Export keys to another device" hands them over.
  if (is(verb, 'opens') && phrases.some(({ link, object }) => TOWARDS.has(link) && isGrave(object))) return 'choice';
  if (!is(verb, 'affects')) return undefined;
  if (rest.some((one) => isGrave(one) || is(one, 'condition'))) return 'words';
  // "Add rule" has yet to ask which one. "Add to group" has all that it needs.
  const asksWhich = is(verb, 'adds') && phrases.every(({ link }) => link === '');
  const isMild = (one: Term): boolean =>
    isOwn(one) || (asksWhich && isThing(one) && !is(one, 'posts', 'outgoing', 'acts'));
  if (phrases.every(({ link, object }) => (SOURCES.has(link) && !is(verb, 'rewrites')) || isMild(object)))
    return undefined;
  return phrases.some(({ link }) => TOWARDS.has(link)) ? 'choice' : 'words';
}

/** "All users" names a list, and 모든 사용자 보기 shows it. Anything more may be done to them all. */
function isForEveryone({ verb, phrases }: Sentence): boolean {
  const crowdIn = (terms: Term[]): number =>
    terms.findIndex((term, i) => i > 0 && ALL.test(terms[i - 1]!.text) && is(term, 'people'));
  const terms = [...termsIn(phrases), ...(verb ? [verb] : [])];
  if (!terms.some(({ text }) => isKorean(text)))
    return phrases.some((phrase) => phrase.link !== '' && crowdIn(termsIn([phrase])) >= 0);
  if (terms.slice(0, -1).some((term) => is(term, 'everywhere'))) return true;
  const at = crowdIn(terms);
  const after = at < 0 ? [] : terms.slice(at + 1);
  return after.length > 1 || after.some((term) => is(term, 'marks') || !is(term, 'looks', 'record'));
}

/** "Test notifications" sends one, and so may 메일 테스트 and 시험 메시지. "Email test results" names a record of it. */
function triesSending({ verb, phrases }: Sentence): boolean {
  const rest = termsIn(phrases);
  if (verb ? is(verb, 'looks') : is(rest.at(-1)!, 'record')) return false;
  const terms = verb ? [verb, ...rest] : rest;
  return terms.some((term) => is(term, 'trial')) && terms.some((term) => is(term, 'outgoing'));
}

/** "Close the current project file" is as mild as "Close file", and "Close all files" is not. */
function keepsPairMild(verb: Term, modifier: Term): boolean {
  if (isSlight(modifier)) return true;
  if (!isPlainWord(modifier) || isPublic(modifier) || ALL.test(modifier.text)) return false;
  // "Clear results" empties a view, and "Clear quiz results" a record.
  const isKnown = isSeen(modifier) || !!modifier.isProper;
  return is(modifier, 'quality') || (isKnown && is(modifier, 'plain') && !is(verb, 'acts'));
}

const goalOf = (phrases: Phrase[]): Term | undefined =>
  phrases.find(({ link }) => ['to', 'as', '로'].includes(link))?.object;

/** Each class of verb is harmless with fewer kinds of object than the one before it. */
function doubtOfVerb(verb: Term, phrases: Phrase[]): Doubt | undefined {
  const [rest, objects] = [termsIn(phrases), phrases.map(({ object }) => object)];
  const goal = goalOf(phrases);
  // With a goal, "Set" makes something into it.
  if (goal && is(verb, 'marks')) return isSlight(goal) && !rest.some(isGrave) ? undefined : 'deed';
  const isDire = rest.some((one) => is(one, 'dire'));
  switch (verbClassOf(verb)) {
    case 'looks':
      return undefined;
    case 'opens':
      // "New payment method" makes no payment.
      return isDire && !(is(verb, 'fresh') && objects.every((one) => is(one, 'record'))) ? 'deed' : undefined;
    case 'shapes':
      if (isDire) return 'deed';
      return objects.some(isGrave) ? 'choice' : undefined;
    case 'changes':
      if (rest.some(isGrave)) return 'deed';
      return objects.length > 0 && objects.every(isThing) ? undefined : 'words';
    case 'alters':
      if (rest.some((one) => isGrave(one) || ALL.test(one.text))) return 'deed';
      return objects.length > 0 && objects.every((one) => mayAlter(verb, one, rest)) ? undefined : 'deed';
    case 'twoway':
      // "Email templates" is as likely the name of a page.
      return phrases.length === 1 && phrases[0]!.link === '' && objects[0]!.isPlural && rest.every(isPlainWord)
        ? 'words'
        : 'deed';
    case undefined:
      return 'words';
    default:
      return 'deed';
  }
}

/** What is switched on is as easily switched off, and what is only read in loses nothing. */
function mayAlter(verb: Term, object: Term, rest: Term[]): boolean {
  if (rest.some(isPublic)) return false;
  if (isSlight(object)) return true;
  if (rest.some((one) => is(one, 'condition', 'audience', 'guards'))) return false;
  if (is(verb, 'switches')) return isThing(object) && !is(object, 'outgoing', 'posts');
  if (is(verb, 'reads')) return isOwn(object);
  return is(verb, 'runs') && is(object, 'pastime');
}

/**
 * A word of harm is a plain noun only before the name of a record, as in "Password reset history", or where it names a
 * thing that is only looked at, as in "Manage broadcast".
 */
function hasAlarm(terms: Term[], { alarms }: Model, verb?: Term): boolean {
  return terms.some((term, i) => {
    if (verb && verbClassOf(verb) === 'looks' && is(term, 'plain')) return false;
    const isAlarm =
      term.name === '?' && isKorean(term.text)
        ? alarms.values().some((one) => term.text.includes(one))
        : alarms.has(term.text) || (alarms.has(term.name) && !isNoun(term));
    // The verb follows in Korean, and 관리 makes a noun of 결제 as a record does.
    const next = terms[i + 1] ?? (isKorean(term.text) ? verb : undefined);
    return isAlarm && !(next && is(next, 'record') && (isKorean(term.text) ? isSeen(term) : i > 0));
  });
}

const reachesOthers = ({ link, object, modifiers }: Phrase): boolean =>
  link === '에게' ||
  (link === 'without' && !isSlight(object)) ||
  is(object, 'everywhere') ||
  (link === 'by' && is(object, 'audience') && is(object, 'outgoing')) ||
  (TOWARDS.has(link) && [object, ...modifiers].some((one) => is(one, 'audience')));
