import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

/** Checks a project in which each of these files imports the types of one other. */
function check(files) {
  const project = mkdtempSync(join(tmpdir(), 'imports-'));
  onTestFinished(() => rmSync(project, { recursive: true }));
  for (const [file, target] of Object.entries(files)) {
    const name = target.endsWith('.ts') ? `./${relative(dirname(file), target)}` : target;
    mkdirSync(join(project, dirname(file)), { recursive: true });
    writeFileSync(join(project, file), ['import type { A }', 'from', `'${name}';`].join(' '));
  }
  return spawnSync(process.execPath, [join(import.meta.dirname, 'check-imports.js'), project], { encoding: 'utf8' });
}

test('imports that run one way pass', () => {
  const { status, stdout } = check({
    'e2e/a.spec.ts': 'test-support/a.ts',
    'test-support/a.ts': 'src-main/runs/a.ts',
    'src-main/runs/a.ts': 'src-main/brains/a.ts',
    'src-main/brains/a.test.ts': 'test-support/a.ts',
  });
  expect([status, stdout]).toEqual([0, expect.stringContaining('4 files')]);
});

test.each([
  [{ 'src-shared/a.ts': 'src-shared/b.ts', 'src-shared/b.ts': 'src-shared/a.ts' }, 'files import in a circle'],
  [{ 'e2e/a.ts': 'e2e/b.ts', 'e2e/b.ts': 'e2e/c.ts', 'e2e/c.ts': 'e2e/a.ts' }, 'a.ts → e2e/b.ts → e2e/c.ts → e2e/a.ts'],
  [{ 'src-main/cli/a.ts': 'src-main/self.ts', 'src-main/self.ts': 'src-main/cli/b.ts' }, 'folders import in a circle'],
  [{ 'src-main/index.ts': 'test-support/a.ts' }, 'may not import test-support/a.ts'],
  [{ 'src-renderer/a.ts': 'e2e/a.ts' }, 'may not import e2e/a.ts'],
  [{ 'src-shared/a.ts': 'src-shared/b.test.ts' }, 'may not import src-shared/b.test.ts'],
  [{ 'test-support/a.ts': 'e2e/a.ts' }, 'may not import e2e/a.ts'],
  [{ 'test-support/a.ts': 'src-main/runs/a.test.ts' }, 'may not import src-main/runs/a.test.ts'],
  [{ 'src-main/brains/a.ts': 'src-main/runs/a.ts' }, 'may not import src-main/runs/a.ts'],
  [{ 'src-shared/a.ts': 'node:fs' }, 'may not import node:fs'],
  [{ 'src-main/new/a.ts': 'zod' }, 'has no rule'],
])('%j fails', (files, fault) => {
  expect(check(files)).toMatchObject({ status: 1, stderr: expect.stringContaining(fault) });
});
