import { expect, test } from 'vitest';
import { defaultSettings } from '../settings.ts';
import { describeProblems } from './describe.ts';
import { createMessages, MESSAGES, systemLanguage } from './index.ts';

const flatten = (messages, path = '') =>
  Object.entries(messages).flatMap(([key, value]) =>
    typeof value === 'string' ? [[path + key, value]] : flatten(value, `${path}${key}.`),
  );

const placeholders = (messages) =>
  Object.fromEntries(flatten(messages).map(([key, text]) => [key, (text.match(/{{.*?}}|<.*?>/g) ?? []).sort()]));

test('both languages have the same keys and placeholders', () => {
  expect(placeholders(MESSAGES.ko)).toEqual(placeholders(MESSAGES.en));
});

test('every Korean message is in Korean', () => {
  expect(flatten(MESSAGES.ko).filter(([, text]) => !/\p{Script=Hangul}/u.test(text))).toEqual([]);
});

test('a name that looks like a message stays text', () => {
  const name = '$t(common.stop) {{name}} <b>';
  expect(createMessages().t('tray.holder', { name })).toContain(name);
});

test.each([
  [['ko-KR', 'en-US'], 'ko'],
  [['en-KR', 'ko-KR'], 'en'],
  [['ja', 'ko'], 'ko'],
  [['kok-IN'], 'en'],
  [[], 'en'],
])('a system that prefers %j gets %s', (preferred, language) => {
  expect(systemLanguage(preferred)).toBe(language);
});

test('the person is told of a leap of the clock, and of a Stop shortcut that does not work', () => {
  const settings = defaultSettings(false);
  const problems = (state) =>
    describeProblems(createMessages().t, { settings, stopShortcut: settings.stopShortcut, ...state });
  expect(problems({})).toEqual([]);
  expect(problems({ clockLeapDays: 365 })).toEqual([expect.stringContaining('365 days later')]);
  expect(problems({ stopShortcut: undefined })).toEqual([expect.stringContaining('No Stop shortcut works')]);
  expect(problems({ stopShortcut: 'ctrl+alt+q' })).toEqual([expect.stringContaining('Ctrl+Alt+Q stops everything')]);
});
