// macOS lends an app's permissions to every process that it starts. A program that is not ours must have none of them.
import { appArguments } from './self.ts';

/** Starts the executable only to become another program, which answers for its own permissions. */
export const DISCLAIM = '--disclaim';

/**
 * What to start in place of a program that is not ours. It keeps the process id, the environment, and as many open files
 * as `descriptors` says. Only the Mac app has permissions to withhold.
 */
export function disclaimed(path: string, args: string[], descriptors = 3): [path: string, args: string[]] {
  if (process.platform !== 'darwin' || process.type !== 'browser') return [path, args];
  return [process.execPath, [...appArguments, DISCLAIM, '--', String(descriptors), path, ...args]];
}
