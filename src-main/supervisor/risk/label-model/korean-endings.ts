// Finds the entry of a Korean word behind its particle or ending.

/** Particles, and endings that leave a verb's meaning as it is. The longest come first. */
export const ENDINGS = (
  '해주십시오 하겠습니다 하십시오 해주세요 해보세요 하실래요 으로부터 시키기 합니다 하세요 할게요 할래요 해보기 하거나 에서만 에서는 로부터 ' +
  '들에게 들을 들의 하기 하지 하다 하여 해서 에서 에게 으로 부터 까지 처럼 마다 보다 에는 에도 에만 별로 을 를 이 가 은 는 에 로 의 와 과 만 들 별 순 용'
).split(' ');
/** These make an adjective of a noun, or report what has happened: 저장된, 복사되었습니다. */
const PARTICIPLE = /^(..+)(된|됨|한|할|될|하는|되는|중|중인|적인|되지|되었습니다|됐습니다|되었음)$/;
/** A native verb is listed with 기. These stand in its place in a command: 닫음, 지움, 지웁니다. */
const OF_COMMAND = inParts('음 ᆷ 으세요 세요 으십시오 십시오 습니다 ᆸ니다');
/** And these before a noun: 닫은, 불러올, 숨기는. */
const BEFORE_NOUN = inParts('는 은 을 ᆫ ᆯ');

/** An ending may be the last consonant of a syllable, so it is sought among the parts of syllables. */
function inParts(endings: string): RegExp {
  return new RegExp(`(${endings.normalize('NFD').replaceAll(' ', '|')})$`);
}

/** It is "-된" for any form that stands before a noun or reports a state. */
export function koreanEntry(text: string, vocabulary: ReadonlySet<string>): string | undefined {
  if (vocabulary.has(text)) return text;
  const ending = ENDINGS.find((one) => text.endsWith(one) && vocabulary.has(text.slice(0, -one.length)));
  if (ending) return text.slice(0, -ending.length);
  if (vocabulary.has(PARTICIPLE.exec(text)?.[1] ?? '')) return '-된';
  // Too many a syllable is the form of some verb by chance.
  if (text.length < 2) return undefined;
  return nativeVerb(text, OF_COMMAND, vocabulary) ?? (nativeVerb(text, BEFORE_NOUN, vocabulary) && '-된');
}

/** A stem drops its ㄹ before some endings, as 만들기 does in 만듭니다. */
function nativeVerb(text: string, endings: RegExp, vocabulary: ReadonlySet<string>): string | undefined {
  const parts = text.normalize('NFD');
  const stem = parts.replace(endings, '');
  if (stem === parts || stem === '') return undefined;
  return [stem, `${stem}ᆯ`].map((one) => `${one.normalize('NFC')}기`).find((one) => vocabulary.has(one));
}
