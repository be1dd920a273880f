import { expect, test } from 'vitest';
import { readBack } from './read-back.ts';

const box = { x: 0, y: 0, width: 200, height: 80 };
const field = (value) => ({ role: 'field', text: 'Notes', ref: 'notes', multiline: true, value, box, visible: box });

function afterTyping(before, after, text) {
  let now = 0;
  const progress = { now: () => now, sleep: async (ms) => void (now += ms), notes: new Set() };
  return readBack({ screen: { progress }, focused: async () => field(after) }, async () => {}, {}, field(before), text);
}

test('a text that was typed into the middle of an earlier copy is read back', async () => {
  expect(await afterTyping('One\nTwo', 'One\nOne\nTwoTwo', 'One\nTwo')).toBe('exact');
});

test('an earlier copy does not pass for a text of which only a part arrived', async () => {
  await expect(afterTyping('One\nTwo', 'One\nTwoOne', 'One\nTwo')).rejects.toThrow('Awaited the typed text');
});
