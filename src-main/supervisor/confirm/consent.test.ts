import { expect, test } from 'vitest';
import { createWorld, elementOf, treeOf } from '../../../test-support/supervisor/world.ts';
import { Consent } from './consent.ts';

const window = { id: '1', title: 'Chat', kind: 'normal', pid: 7 };
const send = { window, operation: 'press', risk: 'send', label: 'Send', point: { x: 9, y: 9 }, text: 'Hello' };
const ok = { window, operation: 'press', risk: 'delete', label: 'OK', question: 'delete a?' };
const command = { window, operation: 'type', risk: 'other', text: '$ rm a\n' };
const item = { window, operation: 'press', risk: 'delete', label: 'Move to Trash', inMenu: true };
const enter = { window, operation: 'return', risk: 'send', field: 'field Message' };
const save = { window, operation: 'ctrl+s', risk: 'overwrite' };
const remove = { window, operation: 'delete', risk: 'delete' };

test.each([
  [true, 'Return for a Send button', send, { window, operation: 'return', risk: 'send', text: 'Hello' }],
  [true, 'a typed newline for it', send, { window, operation: 'type', risk: 'send', text: 'Hello\n' }],
  [true, 'the Delete key for a menu item', item, { window, operation: 'delete', risk: 'delete' }],
  [true, 'Return for a typed command', command, { window, operation: 'return', risk: 'other', text: '$ rm a ' }],
  [true, 'the same key without its declared risk', enter, { ...enter, risk: undefined }],
  [true, 'the same key where the focus is unknown', enter, { window, operation: 'return' }],
  [true, 'the same key in another composer', enter, { ...enter, field: 'field Reply' }],
  [true, 'Return in another field of the form', enter, { window, operation: 'return', field: 'field Name' }],
  [true, 'a shortcut from the find box', save, { window, operation: 'ctrl+s', field: 'search' }],
  [false, 'Delete in a field', remove, { window, operation: 'delete', field: 'field Name' }],
  [false, 'Return in the address bar', enter, { window, operation: 'return', field: 'search' }],
  [false, 'another command', command, { ...command, text: '$ ls\n' }],
  [false, 'plain typing', command, { window, operation: 'type', text: 'abc' }],
  [false, 'another window', send, { ...send, window: { id: '2' } }],
  [false, 'the OK of another question', ok, { ...ok, question: 'delete b?' }],
  [false, 'a harmless OK', ok, { window, operation: 'press', label: 'OK' }],
  [
    false,
    'Return on another button',
    { ...send, enters: true },
    { window, operation: 'press', label: 'Back', enters: true },
  ],
  [false, 'Cancel', ok, { window, operation: 'press', label: 'Cancel' }],
])('that a denial covers it is %s of %s', (covered, _what, denied, next) => {
  const consent = new Consent();
  consent.deny(denied);
  expect(consent.isDenied(next)).toBe(covered);
});

test('an unused yes to a menu item holds once, for 60 s', () => {
  const consent = new Consent();
  consent.keepUnused(item, 0);
  expect(consent.takeUnused({ ...item, label: 'Delete' }, 1)).toBe(false);
  expect(consent.takeUnused(item, 60_000)).toBe(false);
  expect([consent.takeUnused(item, 59_000), consent.takeUnused(item, 59_000)]).toEqual([true, false]);
});

test.each([
  [{}, 'Kim\t500000\n'],
  [{ password: true }, 'Kim\t•••'],
])('a declared risk before a field with %j is shown as %j, and a no to it holds', async (kind, shown) => {
  const fields = [elementOf('field', 'Name', { focused: true, value: '' }), elementOf('field', 'Next', kind)];
  const world = createWorld({ readers: [treeOf({ e: fields })] });
  const agent = await world.operator();
  const step = { action: 'type', text: 'Kim\t500000\n' };
  const call = agent.do([{ ...step, risk: 'pay' }]);
  await world.clock.advance(1_000);
  expect(world.prompt()).toMatchObject({ step: { text: shown }, evidence: { text: shown } });
  await world.answer(false);
  await world.finish(call);
  await world.finish(agent.look());
  expect([(await world.finish(agent.do([step]))).block?.reason, world.input()]).toEqual(['denied', []]);
});
