import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmdirSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A real file system that can be filled. Undefined where this user may not mount one. */
export function mountSmallDisk(megabytes: number) {
  if (process.platform !== 'linux') return undefined;
  const path = mkdtempSync(join(tmpdir(), 'disk-'));
  const { status, stderr } = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', path], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C' },
  });
  if (status !== 0) {
    rmdirSync(path);
    if (/permission denied|not permitted|superuser|only root/i.test(stderr)) return undefined;
    throw new Error(`mount failed: ${stderr}`);
  }
  const free = () => statfsSync(path).bavail * statfsSync(path).bsize;
  return {
    path,
    free,
    fill() {
      appendFileSync(join(path, 'filler'), Buffer.alloc(free()));
      if (free() > 0) throw new Error('The disk is not full');
    },
    unmount() {
      execFileSync('umount', ['--lazy', path]);
      rmdirSync(path);
    },
  };
}
