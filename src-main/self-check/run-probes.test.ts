// All but the last of these run against a stand-in for macOS.
import { expect, test } from 'vitest';
import { reportLine } from '../../src-shared/setup.ts';
import { inProcess } from '../../test-support/macos/in-process.ts';
import { compileMac, listed, NOTE, SCENE, signal } from '../../test-support/macos/mac.ts';
import { runProbes } from './run-probes.ts';

const openMac = compileMac();
const ROLE = `process.exit(await (await macos('probes.ts')).probe(Number(process.argv.at(-1)), locations) ? 0 : 1)`;

async function reportOf(app, silenceMs) {
  const lines = [];
  let isSafe;
  const findings = (async function* () {
    isSafe = yield* runProbes(app, signal, silenceMs);
  })();
  for await (const finding of findings) lines.push(reportLine(finding));
  return { isSafe, lines, failed: lines.filter((line) => line.startsWith('FAILED')) };
}

async function probed(scene, silenceMs) {
  const stand = await openMac();
  stand.script('osascript', 'echo none');
  const windows = [NOTE, listed(9, 2, 'Finder', -(2 ** 31) + 45, SCENE.displays[0])];
  const whole = { windows, defaultApp: '/System/Library/CoreServices/Finder.app', ...scene };
  return reportOf(inProcess(stand, whole, ROLE), silenceMs);
}

test('every probe reports, and the report names no window or app of the person’s', async () => {
  const { isSafe, lines, failed } = await probed({ countsAsOpen: true }, 60_000);
  expect([isSafe, failed, lines.length]).toEqual([true, [], 11]);
  expect(lines.at(-1)).toMatch(/^note .*counts as the open app/);
  expect(lines.join()).not.toMatch(/Plans|메모/);
});

test('a call that crashes is named, and the other probes still run', async () => {
  const { isSafe, lines, failed } = await probed({ crashesIn: 'CGSessionCopyCurrentDictionary' }, 60_000);
  expect(failed).toEqual([
    'FAILED  macOS: Displays and session: CGSessionCopyCurrentDictionary ended the process (SIGKILL)',
  ]);
  expect([isSafe, lines.length]).toEqual([false, 11]);
});

test('a call that hangs is named', async () => {
  const say = (line) => `echo '${JSON.stringify(line)}'`;
  const hang = `${say({ probe: 'Keyboard layout', index: 4 })}; ${say({ call: 'withLayout' })}; exec sleep 600`;
  const { isSafe, failed } = await reportOf(
    { command: '/bin/sh', args: ['-c', `[ "$1" = 5 ] && exit; ${hang}`] },
    2_000,
  );
  expect([isSafe, failed]).toEqual([false, ['FAILED  macOS: Keyboard layout: withLayout did not return within 2 s']]);
});

test('a process that does not start is a failure', async () => {
  expect(await reportOf({ command: '/nowhere', args: [] })).toMatchObject({
    isSafe: false,
    failed: [expect.stringContaining('ENOENT')],
  });
});

test.runIf(process.platform === 'darwin')('the real libraries answer', async () => {
  const folder = JSON.stringify(new URL('../surfaces/desktop/macos/', import.meta.url).href);
  const activeWin = JSON.stringify(`${process.cwd()}/node_modules/active-win/main`);
  const code = `const macos = (file) => import(${folder} + file);
    const locations = (await macos('locations.ts')).systemLocations();
    locations.commands.activeWin = ${activeWin};
    ${ROLE}`;
  const app = { command: process.execPath, args: ['--input-type=module', '-e', code, '--'] };
  const { isSafe, lines, failed } = await reportOf(app);
  expect([isSafe, failed, lines.length]).toEqual([true, [], 11]);
});
