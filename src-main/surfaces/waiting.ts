import { addAbortListener } from 'node:events';
import { Refused } from './surface.ts';

/** Stops waiting for `work` when the signal aborts. The work itself is left to end by its own time limit. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/** Stops waiting for `work` after `ms`, with an error that says `why`. */
export function within<T>(ms: number, why: string, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Refused('not-responding', why)), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
