import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseRecipe } from './format.ts';
import { changedLines, mendRecipe } from './mend.ts';

const click = (text, more = {}) => ({ action: 'click', at: { text }, ...more });
const fill = (label, text) => ({ action: 'fill', at: { text: label }, text });
const FOCUS = { action: 'focus', window: 'Shop' };
const SAVE = { action: 'key', key: 'mod+s' };

/** The recipe stops at step `at`, from 1, having been played with who=Lee. A brain then takes the steps `taken`. */
function mend(steps, at, taken, { reason = 'not-found', outputs = undefined } = {}) {
  const source = stringify({ name: 'A', inputs: { who: 'Kim', pin: { secret: true } }, steps });
  const result = { steps: { done: at - 1 }, block: { step: at, reason }, outputs };
  const after = mendRecipe(
    { source, values: new Map([['who', 'Lee']]), result },
    {
      finishing: stringify({ name: 'B', steps: [{ action: 'focus', window: 'Browser' }, ...taken] }),
      hasSwitched: false,
    },
  );
  return after && parseRecipe(after).steps;
}

test('only the steps that differ change, and they keep their inputs and their risk', () => {
  const kept = click('Next', { expect: { text: 'Done' } });
  const steps = [FOCUS, fill('Name', 'Dear {{who}}'), kept, click('Send', { risk: 'send' }), SAVE];
  const taken = [
    fill('Full name', 'Dear Lee'),
    { action: 'click', at: { text: 'Next', role: 'button' } },
    click('Post'),
    { action: 'key', key: 'Ctrl+S' },
  ];
  expect(mend(steps, 2, taken)).toEqual([
    FOCUS,
    fill('Full name', 'Dear {{who}}'),
    kept,
    click('Post', { risk: 'send' }),
    SAVE,
  ]);
});

test('a risk stays where a step of another kind takes the place of the one that had it', () => {
  const enter = { action: 'key', key: 'return' };
  expect(mend([FOCUS, click('Go', { risk: 'pay' })], 2, [enter])).toEqual([FOCUS, { ...enter, risk: 'pay' }]);
  expect(mend([FOCUS, click('Go', { risk: 'pay' })], 2, [click('Amount'), enter]).at(-1).risk).toBe('pay');
});

test('a step that the brain had to add comes before the one that broke', () => {
  expect(mend([FOCUS, click('{{who}}')], 2, [click('Close'), click('Lee')])).toEqual([
    FOCUS,
    click('Close'),
    click('{{who}}'),
  ]);
});

test('a target that was one of several is narrowed as the brain narrowed it', () => {
  const near = (text) => ({ action: 'click', at: { text: 'Edit', near: text } });
  expect(mend([FOCUS, click('Edit')], 2, [near('Lee')], { reason: 'ambiguous' })).toEqual([FOCUS, near('{{who}}')]);
});

test('a step that went out stays, without the expectation that failed', () => {
  const steps = [FOCUS, click('Add', { expect: { text: 'Added' } }), SAVE];
  expect(mend(steps, 2, [SAVE], { reason: 'no-effect' })).toEqual([FOCUS, click('Add'), SAVE]);
});

test('secrets and readings stay, and what was read is not written in as text', () => {
  const read = { action: 'read', at: { text: 'Sum' }, into: 'sum' };
  const steps = [FOCUS, click('Open'), fill('PIN', '{{pin}}'), read, fill('Total', '{{sum}}')];
  expect(mend(steps, 2, [click('Show'), fill('Amount', '4,800')])).toEqual([
    FOCUS,
    click('Show'),
    fill('PIN', '{{pin}}'),
    read,
    fill('Amount', '{{sum}}'),
  ]);
});

test('in a loop, the later rounds that the brain played are not added', () => {
  const round = [click('Archive'), click('Next')];
  const steps = [FOCUS, { repeat: [click('File away'), click('Next')], max: 5 }];
  expect(mend(steps, 3, [...round, ...round, ...round])).toEqual([FOCUS, { repeat: round, max: 5 }]);
});

test('nothing is offered where the brain took the same steps, or a reading broke', () => {
  expect(mend([FOCUS, click('Open'), SAVE], 2, [click('Open'), SAVE])).toBeUndefined();
  expect(mend([FOCUS, { action: 'read', at: { text: 'Sum' }, into: 'sum' }, SAVE], 2, [click('Go')])).toBeUndefined();
});

test('the difference lists both recipes', () => {
  const [before, after] = [click('Open'), click('Show')].map((step) => stringify({ name: 'A', steps: [FOCUS, step] }));
  expect(changedLines(before, after).map(({ change }) => change)).toEqual(['same', 'removed', 'added']);
});

test('a step in a sheet’s new row goes on following that row', () => {
  const next = { action: 'read', at: { text: 'A1:C1' }, nextRow: true, into: 'row' };
  const inCell = (cell, text) => ({ action: 'fill', at: { text: cell, role: 'cell' }, text });
  const steps = [FOCUS, next, inCell('A{{row}}', '{{who}}')];
  const taken = [inCell('B7', 'Lee'), inCell('C7', '7')];
  expect(mend(steps, 3, taken, { outputs: { row: '7' } }).slice(2)).toEqual([
    inCell('B{{row}}', '{{who}}'),
    inCell('C{{row}}', '7'),
  ]);
});
