import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { copyErrorsToFile } from './error-log.ts';

function open() {
  const home = mkdtempSync(join(tmpdir(), 'log-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const printed = vi.fn();
  const output = { error: printed };
  copyErrorsToFile(output, home);
  return { home, output, printed, logged: () => readFileSync(join(home, 'errors.log'), 'utf8') };
}

test('an error is logged with its stack, and without keys or terminal codes', () => {
  const { output, logged } = open();
  output.error('It broke.', new Error('sk-abcdefghijklmnop1234 \u001b[2J'));
  expect(logged()).toMatch(/^\d{4}-\S+ It broke\. Error: •••.*\n +at .*error-log\.test\.ts/);
  expect(logged()).not.toContain('\u001b');
});

test('the log stays small and private, and keeps the latest entries', () => {
  const { home, output, logged } = open();
  for (let i = 0; i < 100; i++) output.error(`entry ${i}`, '한'.repeat(20_000));
  const files = readdirSync(home).map((name) => statSync(join(home, name)));
  expect(files.map(({ size, mode }) => [size <= 256_000, mode & 0o777])).toEqual([
    [true, 0o600],
    [true, 0o600],
  ]);
  expect(logged()).toContain('entry 99');
});

test('an error is still printed when the log cannot be written', () => {
  const { home, output, printed } = open();
  rmSync(home, { recursive: true });
  output.error('It broke.');
  expect(printed).toHaveBeenCalledWith('It broke.');
});
