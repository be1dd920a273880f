import { expect, test } from 'vitest';
import { wordsAt } from './words.ts';

/** Each letter is 10 points wide, and each line 20 high. */
function pageOf(value: string) {
  async function range(start: number, end: number) {
    const lines = value.slice(0, start).split('\n');
    return { x: 10 * lines.at(-1).length, y: 20 * (lines.length - 1), width: 10 * (end - start), height: 20 };
  }
  return { role: 'field', text: '', multiline: true, value, range, box: { x: 0, y: 0, width: 400, height: 400 } };
}

const page = pageOf('We meet on Monday\nWe eat at noon\nWi-Fi password: hunter2');

test.each([
  ['on a word', 120, 10, { place: 'on', word: 'Monday', phrase: 'We meet on Monday' }],
  ['on a word that stands twice', 5, 30, { place: 'on', word: undefined, phrase: undefined }],
  ['beside a line', 300, 30, { place: 'beside', phrase: 'We eat at noon' }],
  ['below the text', 50, 300, { place: 'below' }],
  ['in a line with a password', 20, 50, undefined],
])('a click %s', async (_, x, y, words) => {
  expect(await wordsAt(page, { x, y })).toEqual(words);
});
