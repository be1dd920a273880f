import { expect, test } from 'vitest';
import { judgeWrite } from '../risk/writes.ts';
import { Causes } from './causes.ts';

const post = (url, more = {}) => ({ kind: 'request', method: 'POST', url, body: '', isNavigation: false, ...more });
const window = { id: 'one', kind: 'normal', url: 'https://mail.shop.example/' };
const safe = { effect: { window } };
const unknown = { effect: { window, isUnknown: true } };
const confirmed = (risk) => ({ effect: { window, risk }, isConfirmed: true });
const open = (url) => ({ effect: {}, opens: new URL(url) });

function after(...steps) {
  const causes = new Causes();
  for (const step of steps) causes.note(step, 0);
  return causes;
}

test.each([
  ['no step', [], 'shop.example', false],
  ['safe steps', [open(window.url), safe], 'shop.example', false],
  ['a confirmed step', [confirmed('send')], 'shop.example', true],
  ['an unknown control and safe steps', [unknown, safe, safe], 'api.example', true],
  ['an unknown control and its site again', [unknown, open('https://shop.example/')], 'shop.example', true],
  ['an unknown control and another site', [unknown, open('https://news.example/')], 'shop.example', true],
  ['an unknown control and that other site', [unknown, open('https://news.example/')], 'news.example', false],
])('after %s, whether an unclassified write asks', (_, steps, host, asks) => {
  expect(after(...steps).isSuspect(post(`https://${host}/api`), 0)).toBe(asks);
});

test.each([
  ['its own write', 'delete', post('https://shop.example/5', { method: 'DELETE' }), 0, true],
  ['a payment', 'send', post('https://shop.example/charge'), 0, false],
  ["another tab's write", 'send', post('https://shop.example/api', { windowId: 'two' }), 0, false],
  ['a write long after', 'send', post('https://shop.example/api'), 61_000, false],
])('whether a yes covers %s', (_, risk, write, now, covers) => {
  expect(after(confirmed(risk)).takeYes(write, judgeWrite(write), now)).toBe(covers);
});

test('a further write of a confirmed step asks for a minute, also after a safe step', () => {
  const write = post('https://shop.example/api');
  const causes = after(confirmed('send'));
  causes.takeYes(write, judgeWrite(write), 0);
  causes.note(safe, 1_000);
  expect([2_000, 61_000].map((now) => causes.isSuspect(write, now))).toEqual([true, false]);
});

test.each([
  ['a write to another site', post('https://other.example/repos/7/owner'), false],
  ['a change of another kind', post('https://shop.example/owner', { method: 'PUT' }), false],
  ['the sending', post('https://shop.example/send'), true],
])('whether a yes to Send that follows an unknown control covers %s', (_, write, covers) => {
  expect(after(unknown, confirmed('send')).takeYes(write, judgeWrite(write), 0)).toBe(covers);
});
