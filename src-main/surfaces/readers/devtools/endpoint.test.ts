import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import * as files from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { devtoolsTransport } from './devtools.ts';
import { endpointOf } from './endpoint.ts';

vi.mock('node:fs/promises', { spy: true });

const CHROME = { pid: process.pid, app: 'Google Chrome' };
const GOOD = '9222\n/devtools/browser/a-1';

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-profile-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function profile(folder, owner, content) {
  mkdirSync(folder, { recursive: true });
  symlinkSync(`host-${owner}`, join(folder, 'SingletonLock'));
  writeFileSync(join(folder, 'DevToolsActivePort'), content);
}

test.each([
  [process.pid, GOOD, 'ws://127.0.0.1:9222/devtools/browser/a-1'],
  [`1${process.pid}`, GOOD, undefined],
  [process.pid, '9222\n@elsewhere.invalid/devtools/browser', undefined],
  [process.pid, '', undefined],
])('takes only a well-formed file in the profile that the process holds: %#', async (owner, content, url) => {
  const HOME = scratch();
  profile(join(HOME, '.config/chromium'), owner, content);
  expect((await endpointOf(CHROME, { HOME }))?.url).toBe(url);
});

test('finds a profile that the command line names, with a space in it', async () => {
  const folder = join(scratch(), 'my profile');
  const child = spawn('sh', ['-c', 'read line', 'sh', `--user-data-dir=${folder}`, 'page.html']);
  onTestFinished(() => void child.kill());
  profile(folder, child.pid, GOOD);
  expect(await endpointOf({ ...CHROME, pid: child.pid }, { HOME: folder })).toBeDefined();
});

// The refusal stands in for that of macOS 27.
test.each(['readlink', 'readFile'])('says what to allow when %s may not enter the profile', async (refused) => {
  const HOME = scratch();
  profile(join(HOME, '.config/chromium'), process.pid, GOOD);
  vi.mocked(files[refused]).mockRejectedValue(Object.assign(new Error('operation not permitted'), { code: 'EPERM' }));
  onTestFinished(() => void vi.mocked(files[refused]).mockReset());
  const transport = devtoolsTransport(() => true, { HOME });
  expect(await transport.run({ ...CHROME, app: 'Notes' })).toBeUndefined();
  await expect(transport.run(CHROME)).rejects.toThrow('Full Disk Access');
  expect(await transport.run(CHROME)).toBeUndefined();
});
