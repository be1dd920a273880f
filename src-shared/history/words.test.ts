import { expect, test } from 'vitest';
import { createMessages } from '../messages/index.ts';
import { Words } from './words.ts';

const words = new Words(createMessages().getFixedT('en'), 'en', false);

test.each([
  [{ kind: 'app', name: 'Chaperone' }, 'Nothing went to a model or a client.'],
  [{ kind: 'app', name: 'Codex', recipient: 'OpenAI' }, 'Sent to “Codex → OpenAI”. Pictures: 1. Texts: 1.'],
  [{ kind: 'mcp', name: 'Chaperone' }, 'Sent to “Chaperone”. Pictures: 1. Texts: 1.'],
])('the receipt of %j says %j', (to, total) => {
  expect(words.receiptTotals({ receipt: [{ to, frame: { picture: {} } }] })).toEqual([total]);
});

test('a Confirm is told with its outcome, in which no value can pass for another field', () => {
  const fields = [{ label: 'Note', value: 'Hi\nTo: boss' }, { label: 'Password' }];
  const outcome = { destination: 'POST shop.example/orders', fields, items: ['a'], itemCount: 3, isPartial: true };
  const facts = words.facts({ type: 'answered', question: { kind: 'confirm', risk: 'delete', evidence: { outcome } } });
  expect(facts.map(({ text }) => text)).toEqual([
    'Let the agent delete these 3 items?',
    'POST shop.example/orders',
    '3 items\n• a\nand 2 more',
    'Note: Hi\n    To: boss\nPassword: (not shown)',
    expect.stringContaining('This is not all'),
  ]);
});

test('a recipe’s time has no part for a model', () => {
  const times = words.times({ time: { modelMs: 1_000, toolMs: 2_000, humanMs: 4_000 }, played: {} });
  expect(times.map(({ label, text }) => `${label} ${text}`)).toEqual(['Tool 3 sec', 'You 4 sec']);
});

test('what a model was told of a block is marked as English, and nothing else is', () => {
  const facts = words.facts({ type: 'blocked', culprit: 'Mail', next: 'Look again.' });
  expect(facts.map(({ text, isEnglish }) => [text, isEnglish])).toEqual([
    ['Mail', undefined],
    ['Look again.', true],
  ]);
});
