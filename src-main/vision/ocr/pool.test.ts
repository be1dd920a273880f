import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Pool } from './pool.ts';

function start(options = {}) {
  const pool = new Pool({
    entry: join(import.meta.dirname, '../../../test-support/ocr/stand-in-worker.ts'),
    size: 1,
    ...options,
  });
  onTestFinished(() => {
    vi.useRealTimers();
    return pool.close();
  });
  return pool;
}

test.each([
  ['throw', /failed \(Error: out of memory\)/],
  ['exit', /ended with code 7/],
])('a worker that meets %s gives a clear error, and the next job gets a fresh one', async (name, message) => {
  const pool = start();
  const first = await pool.run('thread', []);
  const [failing, waiting] = [pool.run(name, []), pool.run('thread', [])];
  await expect(failing).rejects.toThrow(message);
  expect(await waiting).toBeGreaterThan(first);
});

test('a worker that hangs is replaced', async () => {
  const pool = start();
  vi.useFakeTimers();
  const first = await pool.run('thread', []);
  const hung = pool.run('hang', []);
  vi.advanceTimersByTime(30_000);
  await expect(hung).rejects.toThrow('gave no answer in 30 s');
  expect(await pool.run('thread', [])).toBeGreaterThan(first);
});

test('a worker is kept while in use, and ends after an idle minute', async () => {
  const pool = start();
  vi.useFakeTimers();
  const first = await pool.run('thread', []);
  for (const _ of [1, 2]) {
    vi.advanceTimersByTime(59_000);
    expect(await pool.run('thread', [])).toBe(first);
  }
  vi.advanceTimersByTime(60_000);
  expect(await pool.run('thread', [])).toBeGreaterThan(first);
});

test('warming starts the workers that are missing, and keeps those that run', async () => {
  const pool = start({ size: 2 });
  vi.useFakeTimers();
  const threads = () => Promise.all([pool.run('thread', []), pool.run('thread', [])]);
  const first = await pool.run('thread', []);
  const run = vi.spyOn(pool, 'run');
  pool.warm();
  expect(await run.mock.results[0].value).toBeGreaterThan(first);
  const both = await threads();
  vi.advanceTimersByTime(59_000);
  pool.warm();
  vi.advanceTimersByTime(59_000);
  expect(await threads()).toEqual(both);
});

test('an urgent job goes first, and an aborted one never runs', async () => {
  const pool = start();
  const order = [];
  const stop = new AbortController();
  const note = (name, turn) => pool.run('thread', [], turn).then(() => order.push(name));
  const jobs = [note('running'), note('waiting'), note('urgent', { urgent: true })];
  const aborted = pool.run('exit', [], { signal: stop.signal });
  stop.abort(new Error('Stop'));
  await expect(aborted).rejects.toThrow('Stop');
  await Promise.all(jobs);
  expect(order).toEqual(['running', 'urgent', 'waiting']);
});

test('closing fails the running job, the waiting ones and all later ones', async () => {
  const pool = start();
  const jobs = Promise.allSettled([pool.run('hang', []), pool.run('thread', [])]);
  await pool.close();
  expect((await jobs).map(({ reason }) => reason.message)).toEqual(['OCR is closed.', 'OCR is closed.']);
  await expect(pool.run('thread', [])).rejects.toThrow('OCR is closed.');
});
