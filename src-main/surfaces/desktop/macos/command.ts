import { execFile } from 'node:child_process';
import { basename } from 'node:path';

const MOST_OUTPUT = 64 * 2 ** 20;

/** Runs a program without a shell and gives its output. It has ended by the time that this settles. */
export function runCommand(
  path: string,
  args: string[],
  timeoutMs: number,
  signal?: AbortSignal,
  { input, env, name = basename(path) }: { input?: string; env?: NodeJS.ProcessEnv; name?: string } = {},
): Promise<string> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = execFile(
      path,
      args,
      { cwd: '/', env, maxBuffer: MOST_OUTPUT, timeout: timeoutMs, killSignal: 'SIGKILL' },
      (error, out, errors) => {
        signal?.removeEventListener('abort', kill);
        if (signal?.aborted) return reject(signal.reason);
        if (!error) return resolve(out);
        const why = error.killed ? `did not answer within ${timeoutMs} ms` : `failed: ${errors.trim() || error.code}`;
        reject(new Error(`${name} ${why}`));
      },
    );
    // A program that ends without reading its input says why by itself.
    child.stdin?.on('error', () => {}).end(input);
    // execFile's own `signal` reports before the program has ended, which could still write a file after that.
    const kill = (): boolean => child.kill('SIGKILL');
    signal?.addEventListener('abort', kill);
  });
}
