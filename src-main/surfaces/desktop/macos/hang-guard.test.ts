// These run against a stand-in for macOS, in a process of their own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { inProcess } from '../../../../test-support/macos/in-process.ts';
import { compileMac } from '../../../../test-support/macos/mac.ts';
import { hangFile, lastHang } from '../../../setup/hang.ts';

const openMac = compileMac();

test.each([
  [{ hangsIn: 'CGEventPost' }, 'is ended', [null, 'SIGKILL'], expect.stringContaining('return from CGEventPost.')],
  [{}, 'lives on, though it is busy elsewhere', [0, null], undefined],
])('with %j the app %s', async (scene, _, ending, told) => {
  const stand = await openMac();
  const home = stand.mac.folder;
  const { command, args } = inProcess(
    stand,
    scene,
    `const mark = (await macos('hang-guard.ts')).guardAgainstHangs(${JSON.stringify(hangFile(home))}, { ticks: 20, tickMs: 100 });
    const desktop = await (await macos('index.ts')).openMacos({ locations, mark, mouse: {} });
    await desktop.key('shift', true);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2_500);`,
  );
  expect(await once(spawn(command, args, { stdio: 'inherit' }), 'exit')).toEqual(ending);
  expect(lastHang(home)).toEqual(told);
});
