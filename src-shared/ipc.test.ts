import { expect, test } from 'vitest';
import { CHANNELS, checkRequest } from './ipc.ts';

const answer = { promptId: 'p1', yes: true };

test('only the prompt window may answer', () => {
  expect(checkRequest('prompt:answer', 'prompt', answer)).toEqual(answer);
  for (const sender of ['live', 'main'])
    expect(() => checkRequest('prompt:answer', sender, answer)).toThrow('may not use');
});

test('only the main window may change settings', () => {
  expect(checkRequest('settings:change', 'main', { theme: 'dark' })).toEqual({ theme: 'dark' });
  for (const sender of ['live', 'prompt'])
    expect(() => checkRequest('settings:change', sender, {})).toThrow('may not use');
});

test.each(Object.keys(CHANNELS))('a page that is not ours may not use %s', (channel) => {
  expect(() => checkRequest(channel, undefined, undefined)).toThrow('may not use');
});

test.each([
  ['prompt:answer', 'prompt', { promptId: 'p1', yes: 'no' }],
  ['prompt:answer', 'prompt', { yes: true }],
  ['prompt:drawn', 'prompt', { promptId: 'p1', height: -1, question: '' }],
  ['live:move', 'live', { x: NaN, y: 0 }],
  ['settings:change', 'main', { allowEverything: true }],
  ['settings:change', 'main', { stopShortcut: 'ctrl+c' }],
])('%s from %s refuses %j', (channel, sender, payload) => {
  expect(() => checkRequest(channel, sender, payload)).toThrow(expect.objectContaining({ name: 'ZodError' }));
});
