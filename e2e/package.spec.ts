import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PRACTICE, practiceSwitches, SHOWN } from '../src-main/practice/flag.ts';
import { RELEASE } from '../src-main/watchdog/release.ts';
import { ROOT } from '../test-support/app/app.ts';
import { CHROMIUM_FLAGS } from '../test-support/desktop/desktop.ts';
import { expect, test } from '../test-support/app/fixtures.ts';
import { doMainJob, runIn } from '../test-support/app/installed.ts';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
let folder: string, executable: string, chaperone: string;

// The package is built once, so these run in one worker.
test.describe.configure({ mode: 'default' });

test.beforeAll(async () => {
  test.setTimeout(240_000);
  folder = mkdtempSync(join(tmpdir(), 'chaperone-'));
  // Other tests are running from out/, so it is packaged as it is.
  await runIn(ROOT, process.execPath, 'scripts/package.js', '--dir', '--built');
  const app = join(folder, '내 앱 folder');
  cpSync(join(ROOT, 'dist/linux-unpacked'), app, { recursive: true });
  executable = join(app, 'chaperone-app');
  chaperone = join(folder, 'chaperone');
  symlinkSync('내 앱 folder/resources/bin/chaperone', join(folder, 'link'));
  symlinkSync(join(folder, 'link'), chaperone);
});

test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** Runs a program with no display. */
function run(command, args, { env = {}, input = '' } = {}) {
  const all = { PATH: '/usr/bin:/bin', HOME: folder, ...env };
  return spawnSync(command, args, { env: all, input, encoding: 'utf8', timeout: 30_000 });
}

test('the package does the main job, names the front window, and reads by tree and OCR', ({ desktop, person }) =>
  doMainJob(desktop, person, chaperone));

test('it opens its practice window', async ({ desktop }) => {
  const args = [...CHROMIUM_FLAGS, ...practiceSwitches('ko', join(desktop.folder, 'practice'))];
  const [line] = await once(desktop.spawn(executable, args).stdout, 'data');
  expect(String(line).trim()).toBe(SHOWN);
});

test('its command needs no display, reads its input and keeps its exit status', () => {
  expect(run(chaperone, ['--version'])).toMatchObject({ status: 0, stdout: `${version}\n`, stderr: '' });
  expect(run(chaperone, ['look'])).toMatchObject({ status: 1, stderr: expect.stringContaining('DISPLAY is not set') });
  expect(run(chaperone, ['do', '-'], { input: '{"a" 1}' })).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('at position 5'),
  });
  expect(run(chaperone, ['mcp'])).toMatchObject({ status: 0, stdout: '' });
});

test('its command also runs under a Node of the person’s, as it must in a sandbox on a Mac', () => {
  const command = join(executable, '../resources/app.asar.unpacked/out/cli/chaperone.js');
  expect(run(process.execPath, [command, '--version'])).toMatchObject({ stdout: `${version}\n`, stderr: '' });
  expect(run(process.execPath, [command, 'mcp'])).toMatchObject({ status: 0, stderr: '' });
});

test('a command’s words are never Chromium’s switches or a role', () => {
  for (const word of ['--remote-debugging-port=0', '--practice']) {
    expect(run(chaperone, ['stop', word])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`unknown option '${word}'`),
    });
  }
  // Electron ends at once if anything follows what looks like an address among its own arguments.
  expect(run(chaperone, ['note:', 'more'])).toMatchObject({ stderr: expect.stringContaining('unknown command') });
});

test('its fuses are set', async () => {
  const [off, on] = ['0', '1'].map((state) => state.charCodeAt(0));
  expect(await getCurrentFuseWire(executable)).toMatchObject({
    [FuseV1Options.RunAsNode]: off,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: off,
    [FuseV1Options.EnableNodeCliInspectArguments]: off,
    [FuseV1Options.OnlyLoadAppFromAsar]: on,
    [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: on,
  });
});

test('it does not run as Node, or load what NODE_OPTIONS names', () => {
  const [script, trace] = [join(folder, 'script.cjs'), join(folder, 'trace')];
  writeFileSync(script, `require('fs').writeFileSync(${JSON.stringify(trace)}, '')`);
  const args = [script, ...CHROMIUM_FLAGS, '--cli', '--', '--version'];
  for (const env of [{ ELECTRON_RUN_AS_NODE: '1' }, { NODE_OPTIONS: `--require ${script}` }]) {
    expect(run(executable, args, { env })).toMatchObject({ status: 0, stdout: `${version}\n` });
  }
  expect(existsSync(trace)).toBe(false);
});

test('it refuses debugging switches in every role, before anything listens', ({ desktop }) => {
  const switches = ['--remote-debugging-port=0', '-remote-debugging-pipe', '--inspect=0', '--js-flags=--expose-gc'];
  for (const role of [[], [PRACTICE], [RELEASE], ['--cli', 'stop']]) {
    for (const given of [...switches, '--gpu-launcher=true', '--renderer-cmd-prefix=true']) {
      const { status, stderr } = run(executable, [...CHROMIUM_FLAGS, ...role, given], { env: desktop.env });
      expect(stderr).toContain(`refuses the argument "${given}"`);
      expect(stderr).not.toContain('listening');
      expect(status).toBe(2);
    }
  }
});
