// The box in which a list's entry is renamed may be in no tree. The entry that it leaves behind tells what was typed.
import type { Log } from './log.ts';
import type { Stretch } from './typing.ts';

/** In Unicode's order: the middle and last letters of a syllable that take two keys on the two-set layout. */
const TWO_KEYS = { middle: [9, 10, 11, 14, 15, 16, 19], last: [3, 5, 6, 9, 10, 11, 12, 13, 14, 15, 18] };

/** The one new entry that takes as many keys as were pressed, with or without the ending of a file's name. */
export function entryTypedIn({ window, first, nextTyping, keys }: Stretch, log: Log): string | undefined {
  if (keys.some((key) => key !== undefined && key !== 'space')) return undefined;
  const added = [...(log.entries.get(window.id) ?? [])].filter(([, turn]) => turn >= first && turn < nextTyping);
  const typed = added.flatMap(
    ([text]) => [text, text.replace(/\.\w+$/, '')].find((each) => keysFor(each) === keys.length) ?? [],
  );
  return added.length === 1 ? typed[0] : undefined;
}

function keysFor(text: string): number {
  let count = 0;
  for (const character of text) {
    const index = character.codePointAt(0)! - 0xac_00;
    const [middle, last] = [Math.floor(index / 28) % 21, index % 28];
    const doubled = Number(TWO_KEYS.middle.includes(middle)) + Number(TWO_KEYS.last.includes(last));
    count += /[가-힣]/.test(character) ? 2 + Number(last > 0) + doubled : 1;
  }
  return count;
}
