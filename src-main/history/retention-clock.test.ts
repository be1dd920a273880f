import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { RetentionClock } from './retention-clock.ts';

const HOUR = 3_600_000;
let home;
beforeEach(() => void (home = mkdtempSync(join(tmpdir(), 'clock-'))));
afterEach(() => rmSync(home, { recursive: true }));

/** Starts the app's part, and gives the time that it believes at each pair of clock and uptime. All are in hours. */
function believed(readings, lastKnown = undefined) {
  const clock = new RetentionClock(home, lastKnown && lastKnown * HOUR);
  return readings.map(([now, uptime]) => clock.read(now * HOUR, uptime * HOUR) / HOUR);
}

test('it follows a night’s sleep and a clock that is set back', () => {
  expect(
    believed([
      [100, 0],
      [116, 1],
      [50, 2],
    ]),
  ).toEqual([100, 116, 50]);
});

test.each([24, 24 * 3_650])('a leap of %i hours that is corrected ages nothing', (leap) => {
  expect(
    believed([
      [100, 0],
      [100 + leap, 1],
      [102, 2],
    ]),
  ).toEqual([100, 100, 102]);
});

test('a leap is believed after a day of running, over any number of starts', () => {
  believed([[100, 0]]);
  expect(
    believed([
      [9_000, 0],
      [9_020, 20],
    ]),
  ).toEqual([100, 100]);
  expect(
    believed([
      [9_030, 0],
      [9_034, 4],
    ]),
  ).toEqual([100, 9_034]);
});

test('with nothing stored, the latest run tells when the clock was last seen', () => {
  expect(believed([[9_000, 0]], 100)).toEqual([100]);
});
