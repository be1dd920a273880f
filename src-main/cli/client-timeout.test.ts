import { expect, test } from 'vitest';
import { ClientTimeout, timeoutOption } from './client-timeout.ts';

test('Claude Desktop is answered within 45 s of its call, and a client that waits is left to', () => {
  const timeout = new ClientTimeout();
  timeout.noteName('claude-code');
  expect(timeout.patienceMs(0)).toBeUndefined();
  timeout.noteName('claude-ai');
  expect([0, 20_000, 50_000].map((elapsed) => timeout.patienceMs(elapsed))).toEqual([45_000, 25_000, 0]);
});

test('a client that cancels after a minute is taken to time out, and one that cancels at another time is not', () => {
  const timeout = new ClientTimeout();
  for (const ms of [4_000, 90_000]) timeout.noteCancel(ms);
  expect(timeout.patienceMs(0)).toBeUndefined();
  timeout.noteCancel(60_020);
  expect(timeout.patienceMs(0)).toBe(45_000);
});

test('--timeout beats the name, and takes only a number of seconds in range', () => {
  const { parseArg } = timeoutOption();
  const timeout = new ClientTimeout(parseArg('20'));
  timeout.noteName('claude-ai');
  expect(timeout.patienceMs(0)).toBe(15_000);
  for (const text of ['', '4', '60s', '60000']) expect(() => parseArg(text)).toThrow('5 to 3600 seconds');
});
