import { expect, onTestFinished, test, vi } from 'vitest';
import { steadyClock } from './clock.ts';

const DAY = 86_400_000;

test('a date that is set back stretches no wait, and time asleep still counts', () => {
  vi.useFakeTimers({ toFake: ['Date', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const clock = steadyClock();
  const [start, date] = [clock.now(), clock.date()];
  vi.setSystemTime(date - DAY);
  vi.advanceTimersByTime(500);
  expect([clock.now() - start, clock.date() - date]).toEqual([500, 500 - DAY]);
  vi.setSystemTime(date + 500);
  expect(clock.now() - start).toBe(500 + DAY);
});
