// Mends the small slips of OCR.
import type { Model } from './model.ts';
import { isKorean, wordsOf } from './words.ts';

/** What OCR gives, and what may have stood there. */
const LOOKALIKES = [
  [/0/g, 'o'],
  [/[1|!I]/g, 'l'],
  [/[1|!l]/g, 'i'],
  [/5/g, 's'],
  [/rn/g, 'm'],
  [/cl/g, 'd'],
  [/vv/g, 'w'],
] as const;
/** In letters, or in the parts of Korean syllables. A shorter word is one slip away from too many others. */
const SHORTEST = 5;

/** Only words that were never seen are changed. A guess leads only to a verb, so a wrong one hides no command. */
export function mendSlips(label: string, { vocabulary, foreign, verbs }: Model): string {
  const isKnown = (word: string): boolean => wordsOf(word, vocabulary).every(({ known }) => known);
  const joined = label
    // OCR sets Korean syllables apart, and takes an icon beside a Korean label for a letter.
    .replaceAll(/(?<=(?:^| )[가-힣]) (?=[가-힣](?: |$))/g, '')
    .replace(/^(\p{L}+) (\p{L}{1,3})(?= |$)/u, (both, a: string, b: string) =>
      verbs.has((a + b).toLowerCase()) ? a + b : both,
    );
  return joined.replaceAll(/[가-힣]+|[\d|!]*[a-z][a-z\d|!]*/gi, (word, index: number) => {
    if (foreign.has(word.toLowerCase()) || (!/[\d|!]/.test(word) && isKnown(word))) return word;
    const readings = LOOKALIKES.map(([from, to]) => word.replaceAll(from, to).toLowerCase());
    // The verb is the last Korean word, or one of the first two English ones.
    const isHead = isKorean(word)
      ? !isKorean(joined.slice(index + word.length))
      : joined.slice(0, index).split(' ').length <= 2;
    return readings.find((one) => vocabulary.has(one)) ?? (isHead ? nearVerb(word, verbs) : undefined) ?? word;
  });
}

function nearVerb(word: string, verbs: ReadonlySet<string>): string | undefined {
  const letters = word
    .toLowerCase()
    .replace(/(?<=..)하기$/, '')
    .normalize('NFD');
  if (letters.length < SHORTEST) return undefined;
  return verbs.values().find((verb) => isOneSlipApart(letters, verb.normalize('NFD')));
}

function isOneSlipApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const tail = Math.max(a.length, b.length) - same - 1;
  return a.slice(a.length - tail) === b.slice(b.length - tail);
}
