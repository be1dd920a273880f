import { spawn } from 'node:child_process';

// The shell's input closes when the process ends. It then ends its own group, so no later owner of the id is killed.
const SCRIPT = '(sleep "$1"; kill -9 "$2") & read -r _; kill 0';

/** Kills this process if it still runs after `seconds`. A timer could not: it may hang in native code, or in its exit. */
export function endWithin(seconds: number): void {
  const args = ['-c', SCRIPT, 'chaperone-deadline', String(seconds), String(process.pid)];
  // Without the shell, the process merely has no deadline.
  spawn('/bin/sh', args, { env: { PATH: '/usr/bin:/bin' }, detached: true, stdio: ['pipe', 'ignore', 'ignore'] })
    .on('error', () => {})
    .unref();
}
