import { expect, test } from 'vitest';
import { carriedOver, seenToAppear, titleOfDialog } from './expectations.ts';
import { Inputs } from './inputs.ts';

function typed(text) {
  const inputs = new Inputs();
  return { inputs, written: inputs.typed(text, undefined) };
}

test('what was concealed becomes an input with no default, and Tab and the last Return stay keys', () => {
  const { inputs, written } = typed('ann\t•••\n');
  expect(written).toBe('{{text}}\t{{secret}}\n');
  expect(Object.fromEntries(inputs.all)).toEqual({ text: { default: 'ann' }, secret: { secret: true } });
});

test.each([
  ['shoes', { text: '{{text}}' }],
  ['Results: 2', { text: 'Results' }],
  ['Saved', { text: 'Saved' }],
  ['Red shoes', undefined],
  ['408', undefined],
  ['Hello •••', undefined],
])('after typing "shoes", expecting %j becomes %j', (text, kept) => {
  expect(carriedOver({ text }, typed('shoes').inputs)).toEqual(kept);
});

test('of what appeared, only words that no input decides are expected', () => {
  const lines = ['Sandals', '[link Boots]', 'Found 2 for shoes'];
  const seen = { changes: lines.map((line) => `+ ${line}`), before: '', after: lines.join('\n') };
  expect(seenToAppear(seen, typed('shoes').inputs, false)).toBe('Found');
  expect(seenToAppear({ ...seen, before: 'Found 9' }, typed('shoes').inputs, false)).toBeUndefined();
});

test.each([
  ['Rename 12 Files', { title: 'Rename' }],
  ['Export as MP3', { title: 'Export as MP3' }],
  ['', undefined],
])('a dialog that is titled "%s" is awaited by %j', (title, awaited) => {
  expect(titleOfDialog(title, new Inputs())).toEqual(awaited);
});
