import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { closeSync, existsSync, openSync, readdirSync } from 'node:fs';
import type { Stream } from 'node:stream';

const OPEN_FILES = '/proc/self/fd';

/**
 * Starts a program on Linux that may outlive Chaperone. Electron leaves its files and pipes open across an exec, and
 * whoever waits for the end of one would wait for that program too. So the program gets /dev/null in their places.
 */
export function startDetached(
  command: string,
  args: string[],
  { input, ...options }: Pick<SpawnOptions, 'cwd' | 'env'> & { input?: Stream } = {},
): ChildProcess {
  const nothing = openSync('/dev/null', 'r+');
  try {
    // The listing names its own descriptor too, which is free again for `spawn` to report a failure by.
    const open = readdirSync(OPEN_FILES).filter((name) => existsSync(`${OPEN_FILES}/${name}`));
    const stdio = Array.from({ length: Math.max(...open.map(Number)) + 1 }, (_, number) =>
      number === 0 && input ? input : open.includes(String(number)) ? nothing : 'ignore',
    );
    const child = spawn(command, args, { ...options, detached: true, stdio });
    child.unref();
    return child;
  } finally {
    closeSync(nothing);
  }
}
