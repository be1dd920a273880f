import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { programFinder } from './program.ts';

test('a program that is installed later is found on the login shell’s PATH, which is asked for once', async () => {
  const home = mkdtempSync(join(tmpdir(), 'program-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  writeFileSync(join(home, '.profile'), 'PATH="$HOME:$PATH"; echo asked >> "$HOME/asked"');
  const find = programFinder('model', { HOME: home, SHELL: '/bin/sh' }, []);
  await expect(find()).rejects.toThrow('not installed');
  writeFileSync(join(home, 'model'), '', { mode: 0o700 });
  expect((await find()).path).toBe(join(home, 'model'));
  expect(readFileSync(join(home, 'asked'), 'utf8')).toBe('asked\n');
});
