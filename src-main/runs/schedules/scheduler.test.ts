import fc from 'fast-check';
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ManualClock } from '../../../test-support/supervisor/world.ts';
import { ScheduleStore } from './schedule-store.ts';
import { Scheduler } from './scheduler.ts';
import { timesAfter } from './times.ts';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const [KEYS, IV] = [{ v10: Buffer.alloc(16), v11: randomBytes(16) }, Buffer.alloc(16)];
const through = (cipher, data) => Buffer.concat([cipher.update(data), cipher.final()]);

/** A stand-in for safeStorage. As there, v10 is the key that everyone knows. e2e/schedules.spec.ts uses a real keyring. */
const standInKeychain = (name = 'v11', isProtected = true) => ({
  isProtected: () => isProtected,
  encrypt: (text) => Buffer.concat([Buffer.from(name), through(createCipheriv('aes-128-cbc', KEYS[name], IV), text)]),
  decrypt: (data) => String(through(createDecipheriv('aes-128-cbc', KEYS[data.subarray(0, 3)], IV), data.subarray(3))),
});

const iso = (time) => new Date(time).toISOString().slice(5, 16);

function folder() {
  const home = mkdtempSync(join(tmpdir(), 'schedules-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return home;
}

/** Starts the app's part. `log` has what ran and what was missed, with UTC times. */
function open({ home = folder(), at = '2031-01-06T08:30Z', keychain = standInKeychain() } = {}) {
  const clock = Object.assign(new ManualClock(), { time: Date.parse(at) });
  const now = () => clock.now() + app.offset;
  const store = new ScheduleStore({ home, keychain, now, chosenBrain: () => 'codex' });
  const app = {
    home,
    clock,
    store,
    now,
    /** How far the system's clock has been set from the time that the timers keep. */
    offset: 0,
    log: [],
    locked: false,
    takes: 0,
    /** How long a run waits behind the app's own. */
    queued: 0,
    outcome: 'done',
    stop: () => {},
    file: join(home, 'schedules.json'),
    states: () => store.list().schedules.map(({ state }) => state),
    add(when, { what = { goal: 'Look' }, timezone = 'UTC' } = {}) {
      const { id, terms } = store.propose({ what, when, timezone, terms: { apps: ['Mail'] } });
      store.approve(id, terms);
      return id;
    },
  };
  const scheduler = new Scheduler({
    store,
    clock: { now, after: (ms, callback) => clock.after(ms, callback) },
    isLocked: async () => app.locked,
    onStop: (listener) => (app.stop = listener),
    missed: ({ time, reason }) => app.log.push(`${reason} ${iso(time)}`),
    async run(_, isWanted) {
      if (app.queued) await new Promise((resolve) => clock.after(app.queued, resolve));
      if (!(await isWanted())) return undefined;
      app.log.push(`ran ${iso(now())}`);
      return new Promise((resolve) => clock.after(app.takes, () => resolve(app.outcome)));
    },
  });
  onTestFinished(() => scheduler.close());
  return app;
}

test('a proposal never runs, whatever it asks for', async () => {
  const { store, clock, log } = open();
  store.propose({ what: { goal: 'Look' }, when: '* * * * *', terms: { grant: 'operate' } });
  await clock.advance(HOUR);
  expect(log).toEqual([]);
});

test('a schedule survives a restart, and the times between are recorded and not run', async () => {
  const first = open();
  first.add('0 * * * *');
  await first.clock.advance(HOUR);
  expect(first.log).toEqual(['ran 01-06T09:00']);
  const second = open({ home: first.home, at: '2031-01-06T11:00:10Z' });
  await second.clock.advance(HOUR);
  expect(second.log).toEqual(['not-running 01-06T10:00', 'not-running 01-06T11:00', 'ran 01-06T12:00']);
});

test('times missed in sleep or on a locked screen never fire in a burst', async () => {
  const app = open();
  app.add('0 * * * *');
  await app.clock.advance(0);
  app.clock.time += 2 * HOUR;
  app.locked = true;
  await app.clock.advance(HOUR);
  app.locked = false;
  await app.clock.advance(HOUR);
  expect(app.log).toEqual(['asleep 01-06T09:00', 'asleep 01-06T10:00', 'screen-locked 01-06T11:00', 'ran 01-06T12:00']);
});

test('a clock that is set back repeats nothing', async () => {
  const app = open();
  app.add('0 9 * * *');
  await app.clock.advance(HOUR);
  await setClock(app, -HOUR);
  await app.clock.advance(2 * HOUR);
  expect(app.log).toEqual(['ran 01-06T09:00', 'clock-set-back 01-06T09:00']);
});

/** Sets the clock. Timers go on as they were, as a real system's do. */
function setClock(app, byMs) {
  app.offset += byMs;
  return app.clock.advance(MINUTE);
}

test.each([2 * HOUR, DAY, 3_650 * DAY])('a clock that is %i ms ahead for a moment stops nothing', async (ahead) => {
  const app = open();
  app.add('0 * * * *');
  await app.clock.advance(MINUTE);
  await setClock(app, ahead);
  expect(app.log.splice(0)).toHaveLength(Math.min(50, ahead / HOUR));
  for (const by of [-ahead, ahead, -ahead]) await setClock(app, by);
  await app.clock.advance(2 * HOUR);
  expect(app.log).toEqual(['ran 01-06T09:00', 'ran 01-06T10:00']);
});

test('after a start with the clock a day ahead it goes on, and what ran then does not run again', async () => {
  const first = open();
  first.add('0 9,10,11,12 * * *');
  const ahead = open({ home: first.home, at: '2031-01-07T08:30Z' });
  await ahead.clock.advance(3 * HOUR);
  expect(ahead.log.slice(4)).toEqual(['ran 01-07T09:00', 'ran 01-07T10:00', 'ran 01-07T11:00']);
  const app = open({ home: first.home, at: '2031-01-06T11:30Z' });
  expect(app.store.list().schedules[0].next.map(iso)).toEqual(['01-06T12:00', '01-07T12:00', '01-08T09:00']);
  await app.clock.advance(25 * HOUR);
  expect(app.log).toEqual(['ran 01-06T12:00', 'clock-set-back 01-07T09:00', 'ran 01-07T12:00']);
});

test('a clock that is years behind runs its times, and its correction records only what was really missed', async () => {
  const first = open();
  first.add('0 * * * *');
  await first.clock.advance(HOUR);
  const app = open({ home: first.home, at: '2001-03-03T00:30Z' });
  await app.clock.advance(HOUR);
  await setClock(app, Date.parse('2031-01-06T10:30Z') - app.clock.now());
  await app.clock.advance(HOUR);
  expect(app.log).toEqual(['ran 03-03T01:00', 'asleep 01-06T10:00', 'ran 01-06T11:00']);
});

test('a single time that a wrong clock passed over still runs', async () => {
  const app = open();
  app.add('2031-01-06T09:00');
  for (const by of [0, DAY, -DAY]) await setClock(app, by);
  await app.clock.advance(HOUR);
  expect(app.log).toEqual(['asleep 01-06T09:00', 'ran 01-06T09:00']);
});

test('however the clock is set, no time runs twice, and each new time runs', async () => {
  const hours = fc.array(fc.integer({ min: -8, max: 8 }), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(hours, async (leaps) => {
      const app = open();
      app.add('0 * * * *');
      await app.clock.advance(MINUTE);
      const lived = new Set();
      for (const leap of leaps) {
        app.offset += leap * HOUR;
        lived.add(`ran ${iso(app.now() + 29 * MINUTE)}`);
        await app.clock.advance(HOUR);
      }
      expect(app.log.filter((line) => line.startsWith('ran'))).toEqual([...lived]);
    }),
    { seed: 3, numRuns: 12 },
  );
});

test('runs never overlap: its own time is missed, and another schedule waits', async () => {
  const app = open();
  app.takes = 7 * MINUTE;
  app.add('0,5 9 * * *');
  app.add('2031-01-06T09:01');
  await app.clock.advance(HOUR);
  expect(app.log).toEqual(['ran 01-06T09:00', 'overlap 01-06T09:05', 'ran 01-06T09:07']);
});

test('neither what waited behind a stopped run nor a removed schedule begins', async () => {
  const app = Object.assign(open(), { takes: MINUTE, outcome: 'stopped' });
  app.add('0 9 * * *');
  app.add('0 9 * * *');
  app.store.remove(app.add('10 9 * * *'));
  await app.clock.advance(HOUR);
  expect(app.log).toEqual(['ran 01-06T09:00', 'overlap 01-06T09:00']);
});

test('Stop drops what waits also when the run ahead of it had not begun', async () => {
  const app = Object.assign(open(), { queued: MINUTE });
  app.add('0 9 * * *');
  app.add('0 9 * * *');
  await app.clock.advance(30.5 * MINUTE);
  app.stop();
  await app.clock.advance(HOUR);
  expect(app.log).toEqual(['overlap 01-06T09:00', 'overlap 01-06T09:00']);
});

test.each([
  ['an hour that is skipped', '30 2 * * *', '2031-03-08T12:00Z', ['03-09T07:00', '03-10T06:30']],
  ['an hour that comes twice', '30 1 * * *', '2031-11-01T12:00Z', ['11-02T05:30', '11-03T06:30']],
  ['the morning', '0 9 * * *', '2031-11-01T12:00Z', ['11-01T13:00', '11-02T14:00']],
])('across daylight saving, %s has one run a day', async (_, when, at, times) => {
  const app = open({ at });
  app.add(when, { timezone: 'America/New_York' });
  expect(app.store.list().schedules[0].next.slice(0, 2).map(iso)).toEqual(times);
  await app.clock.advance(47 * HOUR);
  expect(app.log).toEqual(times.map((time) => `ran ${time}`));
});

test('inside the hour that comes twice, the next time still lies ahead', () => {
  const next = (when) =>
    timesAfter({ when, timezone: 'America/New_York' }, Date.parse('2031-11-02T06:10Z'), 1).map(iso);
  expect([next('30 1 * * *'), next('0 * * * *')]).toEqual([['11-03T06:30'], ['11-02T07:00']]);
});

test('of several named hours, the one that comes twice runs once', () => {
  const times = timesAfter(
    { when: '30 0,1,2 * * *', timezone: 'America/New_York' },
    Date.parse('2031-11-02T03:00Z'),
    3,
  );
  expect(times.map(iso)).toEqual(['11-02T04:30', '11-02T05:30', '11-02T07:30']);
});

test('a time at which the run never began is recorded', async () => {
  const app = Object.assign(open(), { outcome: undefined });
  app.add('0 9 * * *');
  await app.clock.advance(HOUR);
  expect(app.log.at(-1)).toBe('overlap 01-06T09:00');
});

test.each([
  ['nothing changes', 10, () => {}, ['ran 01-06T09:10']],
  ['it grows late', 20, () => {}, ['overlap 01-06T09:00']],
  ['the screen locks', 10, (app) => (app.locked = true), ['screen-locked 01-06T09:00']],
  ['it is removed', 10, (app, id) => app.store.remove(id), []],
])('a goal waits behind the app’s own run, and %s', async (_, minutes, change, log) => {
  const app = Object.assign(open(), { queued: minutes * MINUTE });
  const id = app.add('0 9 * * *');
  await app.clock.advance(35 * MINUTE);
  change(app, id);
  await app.clock.advance(HOUR);
  expect(app.log).toEqual(log);
});

test('a schedule of one time runs after such a wait too', async () => {
  const app = Object.assign(open(), { queued: MINUTE });
  app.add('2031-01-06T09:00');
  await app.clock.advance(HOUR);
  expect(app.log).toEqual(['ran 01-06T09:01']);
});

const SOURCE = 'name: A\ninputs: [x]\nsteps: [{ action: type, text: "{{x}}" }]';

test.each([
  ['goal', (one) => (one.what = { goal: 'Pay' })],
  ['recipe', (one) => (one.what.source = SOURCE.replace('"{{x}}"', 'y'))],
  ['input', (one) => (one.what.values.x = 'b')],
  ['times', (one) => (one.when = '* * * * *')],
  ['zone', (one) => (one.timezone = 'Asia/Seoul')],
  ['grant', (one) => (one.terms.grant = 'view')],
  ['apps', (one) => delete one.terms.apps],
  ['brain', (one) => (one.terms.brain = 'anthropic')],
  ['recipient', (one) => (one.terms.recipient = 'elsewhere')],
  ['budget', (one) => (one.terms.maxUsd = 99)],
  ['id', (one) => (one.id = 'other')],
])('with its %s edited, a schedule asks again', async (_, edit) => {
  const { home, file, add } = open();
  add('0 9 * * *', { what: { source: SOURCE, values: { x: 'a' } } });
  const stored = JSON.parse(readFileSync(file, 'utf8'));
  edit(stored.schedules[0]);
  writeFileSync(file, JSON.stringify(stored));
  const app = open({ home });
  await app.clock.advance(24 * HOUR);
  expect([app.states(), app.log]).toEqual([['unsealed'], []]);
});

test('a copy asks again, in the same file or in another folder', () => {
  const { home, file, add } = open();
  add('0 9 * * *');
  const elsewhere = folder();
  cpSync(home, elsewhere, { recursive: true });
  expect(open({ home: elsewhere }).states()).toEqual(['unsealed']);
  const stored = JSON.parse(readFileSync(file, 'utf8'));
  writeFileSync(file, JSON.stringify({ ...stored, schedules: [...stored.schedules, ...stored.schedules] }));
  expect(open({ home }).states()).toEqual(['approved', 'unsealed']);
});

test('with no keychain an approval lasts until a restart, and the key that everyone knows seals nothing', () => {
  const keychain = standInKeychain('v10', false);
  const plain = open({ keychain });
  expect(plain.store.review(plain.add('0 9 * * *')).lasts).toBe(false);
  expect([plain.states(), open({ home: plain.home, keychain }).states()]).toEqual([['approved'], ['unsealed']]);
  const known = open({ keychain: standInKeychain('v10') });
  known.add('0 9 * * *');
  expect(open({ home: known.home }).states()).toEqual(['unsealed']);
});

test.each(['{"version": 2, "schedules": []}', '{'])('the file %s is refused untouched', (content) => {
  const { home, file } = open();
  writeFileSync(file, content);
  expect(() => open({ home }).add('0 9 * * *')).toThrow(file);
  expect(readFileSync(file, 'utf8')).toBe(content);
});

test('what could never run is refused at once', () => {
  const { add } = open();
  for (const when of ['sometimes', '9:30', '05/01/2031 09:30', '2031-02-30T09:30'])
    expect(() => add(when)).toThrow('as a time.');
  expect(() => add('0 9 * * *', { timezone: 'Mars/Base' })).toThrow('as a time zone');
  expect(() => add('2020-01-01T09:00')).toThrow('no time in the future');
  const source = SOURCE.replace('[x]', '{ x: { secret: true } }');
  expect(() => add('0 9 * * *', { what: { source, values: {} } })).toThrow('secrets are never stored');
});
