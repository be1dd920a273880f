import { expect, test } from 'vitest';
import { parseDo, parseLook } from './parse.ts';

const stepsOf = (steps) => parseDo({ frameId: 'd1', steps }).steps;
const CLICK = { action: 'click', at: { text: 'Save' } };

test.each([
  [JSON.stringify([CLICK]), CLICK],
  [CLICK, CLICK],
  [[{ action: 'click', at: '{"text":"Save","role":null}' }], CLICK],
  [[{ action: 'click', at: 'Save' }], CLICK],
  [[{ action: 'click', at: '7' }], { action: 'click', at: { text: '7' } }],
  [[{ action: 'click', at: '[10, 20]', count: '2' }], { action: 'click', at: [10, 20], count: 2 }],
  [[{ ...CLICK, key: null, text: '', risk: '', to: null, expect: { text: null, gone: '', changed: false } }], CLICK],
  [[{ action: 'click', at: { text: 'Save', near: '', nth: null, mark: null, selector: null } }], CLICK],
  [[{ action: 'fill', at: null, text: '' }], { action: 'fill', text: '' }],
  [[{ action: 'type', text: '{"a": null}' }], { action: 'type', text: '{"a": null}' }],
])('steps sent as %j have their one meaning', (given, meant) => {
  expect(stepsOf(given)).toEqual([meant]);
});

test.each([
  [[{ action: 'click', at: '10, 20' }]],
  [[{ action: 'click', at: '{"text": "Save"' }]],
  [[{ action: 'click', at: { text: '' } }]],
  [[{ action: 'click', at: {} }]],
  [[{ action: 'wait', expect: 'Saved' }]],
  [[{ action: 'fill', text: null }]],
  [[{ action: 'type', text: '' }]],
  ['click Save'],
])('steps sent as %j are refused', (given) => {
  expect(() => stepsOf(given)).toThrow(expect.objectContaining({ reason: 'invalid' }));
});

test('a look takes blank and encoded fields, and an empty list of apps never becomes all apps', () => {
  const given = { task: 'Read', window: '', find: null, marks: 'true', apps: '["Mail"]', until: '{"text":"Done"}' };
  expect(parseLook(given)).toEqual({ task: 'Read', marks: true, apps: ['Mail'], until: { text: 'Done' } });
  for (const apps of [[], '[]', [null], ['']]) expect(() => parseLook({ apps })).toThrow('apps');
});

test('the field that Gemini CLI adds to every tool is passed over', () => {
  expect(parseLook({ task: 'Read', wait_for_previous: false })).toEqual({ task: 'Read' });
  expect(parseDo({ frameId: 'd1', steps: [CLICK], wait_for_previous: true })).toEqual({
    frameId: 'd1',
    steps: [CLICK],
  });
});
