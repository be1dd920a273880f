// Where no event tells that a program has caught up, whether its threads sleep does.
import { readdirSync, readFileSync } from 'node:fs';
import { holdsWithin } from './wait.ts';

/** The folders in /proc of a process's threads. None for a process that has ended. */
export function threadsOf(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`);
  } catch {
    return [];
  }
}

export const mainThreadOf = (pid: number): string => `/proc/${pid}/task/${pid}`;

/** Empty for a thread that has ended. */
export function readThread(thread: string, file: string): string {
  try {
    return readFileSync(`${thread}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

export const isAwake = (thread: string): boolean => /\) [RD] /.test(readThread(thread, 'stat'));

/** Whether a signal or a debugger has stopped the process. */
export const isStopped = (pid: number): boolean => /\) [Tt] /.test(readThread(mainThreadOf(pid), 'stat'));

/** The main threads of the processes that this one has started, and of theirs. */
export function descendantsOf(pid: number): string[] {
  const children = threadsOf(pid).flatMap((thread) => readThread(thread, 'children').match(/\d+/g) ?? []);
  return children.map(Number).flatMap((child) => [mainThreadOf(child), ...descendantsOf(child)]);
}

/** Waits until each thread has been seen asleep, and gives those that were within `ms`. */
export async function thoseThatRest(threads: string[], ms: number, signal?: AbortSignal): Promise<string[]> {
  let awake = threads;
  await holdsWithin(ms, () => (awake = awake.filter(isAwake)).length === 0, signal);
  return threads.filter((thread) => !awake.includes(thread));
}
