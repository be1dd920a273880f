import { expect, test } from 'vitest';
import { elementOf, windowOf } from '../../../test-support/supervisor/world.ts';
import { enterBehind } from './enter-behind.ts';

test.each([
  ['ctrl', ['end', 'mod+backspace', 'new']],
  ['cmd', ['mod+a', 'new']],
])('where mod is %s, an old password is replaced by keys that work there', async (mod, expected) => {
  const sent = [];
  const send = async (what) => void sent.push(what);
  const field = elementOf('field', 'Password', { ref: 'field', password: true, focused: true });
  const filling = { window: windowOf('e'), field, text: 'new', mod, press: send, keyboard: { type: send }, fields: {} };
  await enterBehind(filling, { requireKeys: async () => {}, standIn: () => {} });
  expect(sent).toEqual(expected);
});
