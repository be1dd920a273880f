// Tells the name of a page or a thing from a command whose verb is hidden among nouns.
import { isDeed, isGrave, isNoun, isOwn, isSlight, OF_COMMANDS, TOWARDS } from './classes.ts';
import { is, termsIn, type Phrase, type Term } from './phrases.ts';
import { isKorean } from './words.ts';

/** A first word that has no class may be a verb that sets off the deed after it, as in "Expedite the backup". */
export const maySetOffDeed = ([first, ...rest]: Term[]): boolean =>
  first!.classes.size === 0 && !isKorean(first!.text) && rest.some((one) => is(one, 'acts', 'event'));

/** "Inactive" and 비활성 may bring that state about, 댓글 may post one, and 스냅샷 may take one. */
export function mayBeBareCommand(terms: Term[]): boolean {
  const last = terms.at(-1)!;
  return (
    is(last, 'condition') ||
    (is(last, 'event') && !last.isPlural && terms.some(({ text }) => isKorean(text))) ||
    (terms.length === 1 && is(last, 'posts') && !last.isPlural)
  );
}

export function isPlainName(phrases: Phrase[]): boolean {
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
  // "Image disk" and "Disk format" are commands, and "Account closed" declares one done.
  if (mayBeVerb && isGrave(object) && !isGrave(first) && is(first, 'handles', 'event', 'verbal')) return false;
  if (is(object, 'quality', 'twoway', 'changes', 'guessed') && !is(object, 'page') && modifiers.some(isGrave))
    return false;
  return !is(object, 'acts', 'event') && (isNoun(object) || is(object, 'looks', 'opens', 'shapes'));
}
