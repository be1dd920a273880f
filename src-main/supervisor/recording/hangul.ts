// What can be told of Korean text from the number of keys that it took.
import type { Log } from './log.ts';

/** In Unicode's order: the middle and last letters of a syllable that take two keys on the two-set layout. */
const TWO_KEYS = { middle: [9, 10, 11, 14, 15, 16, 19], last: [3, 5, 6, 9, 10, 11, 12, 13, 14, 15, 18] };

export function keysFor(text: string): number {
  let count = 0;
  for (const character of text) {
    const index = character.codePointAt(0)! - 0xac_00;
    const [middle, last] = [Math.floor(index / 28) % 21, index % 28];
    const doubled = Number(TWO_KEYS.middle.includes(middle)) + Number(TWO_KEYS.last.includes(last));
    count += /[가-힣]/.test(character) ? 2 + Number(last > 0) + doubled : 1;
  }
  return count;
}

/**
 * A value whose field went in mid-syllable, as the screen has gone on to show it from the turn `since`: in the name of a
 * new folder, say. Its last syllable may have changed, if the whole then takes as many `keys` as were pressed.
 */
export function completed(value: string, keys: number, since: number, log: Log): string | undefined {
  const word = new RegExp(`(?<!\\p{L})${RegExp.escape(value.slice(0, -1))}[가-힣]{1,2}(?!\\p{L})`, 'gu');
  const later = [...log.firstSeen].flatMap(([text, turn]) => (turn >= since && text.match(word)) || []);
  const shown = new Set(
    later.filter(
      (text) => text.startsWith(value) || (value.length > 1 && keysFor(value) < keys && keysFor(text) === keys),
    ),
  );
  return shown.size === 1 ? [...shown][0] : undefined;
}
