// Reads a clause as a name, or as a verb and its objects, and weighs the two apart by the classes of their words.
import type { Model, WordClass } from './model.ts';
import { englishPhrases, is, koreanPhrases, termsIn, termsOf, type Phrase, type Term } from './phrases.ts';
import { isKorean, type Word } from './words.ts';

/** Why a clause is not known to be harmless. */
export type Doubt =
  /** Its verb may do harm to this object. */
  | 'deed'
  /** Its verb does nothing until a person picks where, if the label ends in "…". */
  | 'choice'
  /** Its verb stands alone, and on a button may end a form. */
  | 'submit'
  /** A word was never seen, or a name may hide a deed. */
  | 'words';

/** A name has no verb. */
interface Sentence {
  verb?: Term;
  phrases: Phrase[];
  isNegated?: boolean;
}

/** The gravest comes first, and counts for a word that has several. */
const VERBS = ['acts', 'twoway', 'alters', 'changes', 'shapes', 'opens', 'looks'] as const;
const NOUNS: WordClass[] = ['dire', 'grave', 'plain', 'tame', 'page', 'record', 'quality', 'state'];
/** These turn a verb into another, as in "Check out" and "Copy over". */
const PARTICLES = new Set(['out', 'off', 'over', 'away', 'through']);
/** These links say whom or where a deed reaches. */
const TOWARDS = new Set(['to', 'into', 'onto', 'for', 'as', 'via', '로', '에', '에게']);
/** After one of these, the noun before it was a verb: "Snapshot all", "Index now". */
const OF_COMMANDS = new Set(['all', 'now', 'selected', 'it', 'me', 'them', 'my', 'everything', 'again']);

const ALL = /^(all|every|모든|모두|전체|전부)$/;

const verbClassOf = (term: Term) => VERBS.find((one) => is(term, one));
const isNoun = (term: Term): boolean => is(term, ...NOUNS);
const isDeed = (term: Term): boolean => is(term, 'acts') && !isNoun(term);
const isGrave = (term: Term): boolean => is(term, 'dire', 'grave', 'event') || isDeed(term);
const isSeen = (term: Term): boolean => term.classes.size > 0 && !is(term, 'guessed');
/** An adjective is no thing: "Set offline" tells what something becomes. */
const isThing = (term: Term): boolean => isSeen(term) && (term.classes.size > 1 || !is(term, 'quality'));
const isPlainWord = (term: Term): boolean => !isGrave(term) && !OF_COMMANDS.has(term.text);
const isSlight = (term: Term): boolean => is(term, 'tame', 'state') && !isGrave(term);
const isOwn = (term: Term): boolean => isSlight(term) || is(term, 'local', 'own');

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
  if (hasAlarm(rest, model)) return verb ? 'deed' : 'words';
  if (isNegated) return verb && verbClassOf(verb) && !is(verb, 'keeps') ? undefined : 'deed';
  if (phrases.some(reachesOthers)) return verb ? 'deed' : 'words';
  if (isForEveryone(sentence) || triesSending(sentence)) return verb ? 'deed' : 'words';
  if (!verb) return isPlainName(phrases) ? undefined : doubtOfName(rest);
  // The bar of a phone's form is a menu too, and Create ends that form.
  if (phrases.length === 0 && is(verb, 'submits')) return is(verb, 'makes', 'produces') ? 'words' : 'submit';
  if (is(verb, 'rewrites') && phrases.some(isMany)) return 'words';
  if (is(verb, 'loads') && rest.some((one) => is(one, 'initial'))) return 'deed';

  const untaught = phrases.filter(
    ({ modifiers }, i) => !model.mildPairs.has(pairs[i]!) || !modifiers.every(keepsPairMild),
  );
  if (phrases.length > 0 && untaught.length === 0) return undefined;
  if (hasAlarm([verb], model) || rest.some(({ text }) => PARTICLES.has(text))) return 'deed';
  // 가입 열기 lets people in, where 가입 목록 열기 shows a list.
  if (is(verb, 'admits') && phrases.some(({ link, object }) => link === '' && is(object, 'entry'))) return 'deed';
  // With a goal, 이동 only goes there.
  if (is(verb, 'goes') && phrases.length === 1 && goalOf(phrases)) return undefined;
  if (opensForm(verb, phrases)) return rest.some((one) => is(one, 'dire')) ? 'deed' : undefined;
  const doubt = doubtOfVerb(verb, untaught) ?? doubtOfObjects(verb, untaught);
  return doubt === 'deed' && is(verb, 'chooses') && !rest.some(isGrave) ? 'choice' : doubt;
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
  return objects.every(isMild) ? undefined : 'words';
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

/** "Close the current file" is as mild as "Close file", and "Close all files" is not. */
const keepsPairMild = (term: Term): boolean =>
  isSlight(term) || (is(term, 'quality') && !isGrave(term) && !ALL.test(term.text) && !OF_COMMANDS.has(term.text));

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
      return isDire ? 'deed' : undefined;
    case 'shapes':
      if (isDire) return 'deed';
      return objects.some(isGrave) ? 'choice' : undefined;
    case 'changes':
      if (rest.some(isGrave)) return 'deed';
      return objects.length > 0 && objects.every(isThing) ? undefined : 'words';
    case 'alters':
      if (rest.some((one) => isGrave(one) || ALL.test(one.text))) return 'deed';
      return objects.length > 0 && objects.every(isSlight) ? undefined : 'deed';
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

/** A word of harm is a plain noun only before the name of a record, as in "Password reset history". */
function hasAlarm(terms: Term[], { alarms }: Model): boolean {
  return terms.some((term, i) => {
    const isAlarm =
      term.name === '?' && isKorean(term.text)
        ? alarms.values().some((one) => term.text.includes(one))
        : alarms.has(term.text) || (alarms.has(term.name) && !isNoun(term));
    const next = terms[i + 1];
    return isAlarm && !(next && is(next, 'record') && (isKorean(term.text) ? isSeen(term) : i > 0));
  });
}

const reachesOthers = ({ link, object, modifiers }: Phrase): boolean =>
  link === '에게' ||
  (link === 'without' && !isSlight(object)) ||
  is(object, 'everywhere') ||
  (TOWARDS.has(link) && [object, ...modifiers].some((one) => is(one, 'audience')));

/** A first word that has no class may be a verb that sets off the deed after it, as in "Expedite the backup". */
const doubtOfName = ([first, ...rest]: Term[]): Doubt =>
  first!.classes.size === 0 && !isKorean(first!.text) && rest.some((one) => is(one, 'acts', 'event'))
    ? 'deed'
    : 'words';

/** "Inactive" and 비활성 may bring that state about, 댓글 may post one, and 스냅샷 may take one. */
export function mayBeBareCommand(terms: Term[]): boolean {
  const last = terms.at(-1)!;
  return (
    is(last, 'condition') ||
    (is(last, 'event') && !last.isPlural && terms.some(({ text }) => isKorean(text))) ||
    (terms.length === 1 && is(last, 'posts') && !last.isPlural)
  );
}

function isPlainName(phrases: Phrase[]): boolean {
  const terms = termsIn(phrases);
  if (terms.some(({ text }) => isKorean(text))) return isKoreanName(terms);
  return !mayBeBareCommand(terms) && isEnglishName(phrases);
}

/** No form tells a Korean name from a command, so it must be harmless as each command that it could be. */
function isKoreanName(terms: Term[]): boolean {
  const [last, before] = [terms.at(-1)!, terms.slice(0, -1)];
  // The verb is left out: 새 토큰 makes one, as "New token" does.
  if (is(terms[0]!, 'fresh') && isNoun(last) && !is(last, 'quality')) return !terms.some((one) => is(one, 'dire'));
  if (mayBeBareCommand(terms)) return false;
  if (last.isPlural) return true;
  // The verb stands first: 동기화 폴더 may be "Sync folder" word for word.
  if (before.length === 1 && isDeed(before[0]!) && !is(last, 'page', 'record')) return false;
  // 장치 없음 reports a lack, and 서버 배치 may deploy a server.
  if (is(last, 'lacks')) return !before.some((one) => is(one, 'dire', 'keeps'));
  if (is(last, 'quality', 'handles') && before.some(isGrave)) return false;
  // The last word is the verb: 계정 설정 names a page, but IP 주소 설정 sets a value.
  if (is(last, 'marks') && before.slice(-1).some((one) => is(one, 'dire', 'record')) && !before.every(isOwn))
    return false;
  return isNoun(last);
}

/** It ends in a noun, and starts with a word that cannot be its verb. */
function isEnglishName(phrases: Phrase[]): boolean {
  const [{ link, object, modifiers }] = phrases as [Phrase];
  const terms = termsIn(phrases);
  // "As spam" and "Funds to wallet" leave their verb out.
  if (phrases.some((one) => TOWARDS.has(one.link) && one.link !== 'for' && !isSlight(one.object))) return false;
  // "With defaults" ends a command that its menu began.
  if (link === 'with' && !isSlight(object)) return false;
  const first = modifiers[0];
  if (!first) return isNoun(object) ? link !== '' || !is(object, 'event') || !!object.isPlural : !!object.isPlural;
  if (link === '' && !isNoun(first)) return false;
  const mayBeVerb = link === '' && !first.isPlural && !first.isProper && !is(first, 'quality', 'guessed');
  if (mayBeVerb && OF_COMMANDS.has(terms[1]!.text)) return false;
  // "Cleanup images" and "Queue jobs" start with a noun that is a verb too.
  const mayBeObject = (object.isPlural || is(object, 'quality')) && !is(object, 'page', 'record', 'tame');
  if (mayBeVerb && mayBeObject && is(first, 'event', 'handles')) return false;
  if (object.isPlural) return true;
  // "Seed database" and "Disk format" are commands, and "Account closed" declares one done.
  if (mayBeVerb && isGrave(object) && !isGrave(first)) return false;
  if (is(object, 'quality', 'twoway', 'changes', 'guessed') && !is(object, 'page') && modifiers.some(isGrave))
    return false;
  return !is(object, 'acts', 'event') && (isNoun(object) || is(object, 'looks', 'opens', 'shapes'));
}
