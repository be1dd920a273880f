import { expect, test } from 'vitest';
import { gainOf, insertionOf, stepsOfInsertion } from './insertion.ts';

/** The texts that a field shows as these keys are pressed between `before` and `after`. "<" is Backspace. */
function typed(before: string, keys: string, after: string) {
  const texts = [...keys].map((key) => (before = key === '<' ? before.slice(0, -1) : before + key) + after);
  const chords = [...keys].map((key) => ({ '<': 'backspace', ' ': 'space' })[key]);
  return [texts.slice(0, -1), texts.at(-1), chords] as const;
}

test.each([
  ['a word that ends as the one it replaces', 'On Monday at 3', 'On ', 'Tuesday', ' at 3', 'Tuesday'],
  ['a word that begins as the one it replaces', 'On Monday at 3', 'On ', 'March', ' at 3', 'March'],
  ['a word that begins as the next one', 'a cat', 'a ', 'calm ', 'cat', 'calm '],
  ['a slip that is corrected', 'a cat', 'a ', 'bo<ig ', 'cat', 'big '],
])('%s is put in whole', (_, old, before, keys, after, text) => {
  expect(insertionOf(old, ...typed(before, keys, after))).toEqual({ erasing: [], text });
});

test('a reading that was cut short by a key is passed over', () => {
  const [seen, value, keys] = typed('To: ', 'Kim', '\nDear all\n');
  expect(insertionOf('To: \nDear all\n', [...seen, 'To: Ki\nDear all'], value, keys).text).toBe('Kim');
});

test('old text that was erased first is erased again', () => {
  const insertion = insertionOf('Room 12 west', ...typed('Room 12', '<<7', ' west'));
  expect(stepsOfInsertion(insertion)).toEqual([
    { action: 'key', key: 'backspace', repeat: 2 },
    { action: 'type', text: '7' },
  ]);
});

test('Korean is known by what has changed, since its keys are no characters', () => {
  const keys = Array.from({ length: 5 }, () => undefined);
  expect(insertionOf('손님: 님', ['손님: 김님'], '손님: 김수님', keys)).toEqual({ erasing: [], text: '김수' });
});

test.each([
  ['the app has changed more', 'a cat', [], 'A big cat', [undefined]],
  ['a Backspace has gone past what was typed', 'a cat', ...typed('a c', 'x<<', 'at')],
  ['something was pasted', 'a cat', [], 'a big cat', ['mod+v']],
])('nothing is claimed where %s', (_, old, seen, value, keys) => {
  expect(insertionOf(old, seen, value, keys)).toBeUndefined();
});

test.each([
  ['박지\nend', '박지수\nend', '박지수\nend'],
  ['박지\nend', '박지수\n\nend', '박지수\nend'],
  ['사.txt', '사진.txt', '사진.txt'],
  ['abc', 'xbcd', undefined],
])('%j that becomes %j has gained up to %j', (before, after, value) => {
  expect(gainOf(before, after)?.value).toBe(value);
});
