/** Time is injected, so that the rules can be tested without sleeping. */
export interface Clock {
  /** In milliseconds. It runs on while the computer sleeps, so grants expire then too. */
  now(): number;
  /** Milliseconds since the epoch, as the computer's clock has them. */
  date(): number;
  /** Returns a function that cancels. */
  after(ms: number, callback: () => void): () => void;
  /** Lets other work on this thread run, such as Stop. */
  breathe(): Promise<void>;
}

/** More than the two clocks differ by between two readings, unless one was set. */
const SET_BACK_MS = 50;

export const systemClock: Clock = {
  now: () => Date.now(),
  date: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
  breathe: () => new Promise((resolve) => setImmediate(resolve)),
};

/** A clock whose `now` goes on evenly when the computer's clock is set back, so that no wait or refusal lasts for longer. */
export function steadyClock(): Clock {
  const behind = (): number => performance.now() - Date.now();
  // The even time stands still in sleep, and then the date gains on it. Only what the date loses is made up for.
  let [last, lost] = [behind(), 0];
  function now(): number {
    const gap = behind();
    if (gap - last > SET_BACK_MS) lost += Math.round(gap - last);
    last = gap;
    return Date.now() + lost;
  }
  return { ...systemClock, now };
}

/** Waits for whatever `start` sets up, which is torn down however the wait ends. */
export async function waitFor<T>(signal: AbortSignal, start: (resolve: (value: T) => void) => () => void): Promise<T> {
  signal.throwIfAborted();
  const { promise, resolve, reject } = Promise.withResolvers<T>();
  const abort = (): void => reject(signal.reason);
  signal.addEventListener('abort', abort);
  const cancel = start(resolve);
  try {
    return await promise;
  } finally {
    cancel();
    signal.removeEventListener('abort', abort);
  }
}

export function sleep(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  return waitFor(signal, (resolve) => clock.after(ms, resolve));
}

/** Work that was given a deadline has outlasted it. */
export class NoAnswer extends Error {}

/** Runs `work`, but returns at the deadline or on abort even if the work hangs and ignores its signal. */
export async function within<T>(
  clock: Clock,
  ms: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const late = new AbortController();
  const either = AbortSignal.any([signal, late.signal]);
  const outcome = await waitFor<PromiseSettledResult<T>>(either, (resolve) => {
    void Promise.allSettled([work(either)]).then(([settled]) => resolve(settled));
    return clock.after(ms, () => late.abort(new NoAnswer(`no answer in ${ms / 1000} s`)));
  });
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}
