import koffi from 'koffi';
import { once } from 'node:events';
import { closeSync, readdirSync, readlinkSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startDetached } from './start-detached.ts';

test.runIf(process.platform === 'linux')('a program holds none of our files, and a missing one is told', async () => {
  // Node would mark a pipe of its own to be closed by an exec. Electron does not.
  const ends = new Int32Array(2);
  koffi.load('libc.so.6').func('int pipe(void *)')(ends);
  const child = startDetached('sleep', ['30']);
  onTestFinished(() => (child.kill(), ends.forEach((end) => closeSync(end))));
  const folder = `/proc/${child.pid}/fd`;
  const held = () => [...new Set(readdirSync(folder).map((name) => readlinkSync(`${folder}/${name}`)))];
  await expect.poll(held).toEqual(['/dev/null']);
  await expect(once(startDetached('no-such-program', []), 'spawn')).rejects.toMatchObject({ code: 'ENOENT' });
});
