// Stop is answered on the main thread, and some of macOS can be asked only there. If such a call never returns, another
// thread ends the app. That is all that Stop would do: no more is sent, and the watchdogs let go of keys and end brains.
import { Worker } from 'node:worker_threads';
import type { Mark } from './native/marked.ts';

/** The window server can take some seconds while displays change. */
const PATIENCE = { ticks: 8, tickMs: 1_000 };
const NAME_BYTES = 64;

interface Watched {
  /** How often a call was entered or left, how many are under way, and a number that never changes, to sleep on. */
  counts: Int32Array;
  name: Uint8Array;
  file: string;
  patience: typeof PATIENCE;
}

/** Starts the thread, which sleeps while no call is made. It writes the name of a call that hung into `file`. */
export function guardAgainstHangs(file: string, patience = PATIENCE): Mark {
  const counts = new Int32Array(new SharedArrayBuffer(12));
  const name = new Uint8Array(new SharedArrayBuffer(NAME_BYTES));
  const workerData: Watched = { counts, name, file, patience };
  const code = `(${String(watch)})(process.getBuiltinModule('node:worker_threads').workerData)`;
  new Worker(code, { eval: true, workerData })
    .on('error', (error) => console.error('A call to macOS that hangs would now go unnoticed.', error))
    .unref();

  function leave(): void {
    Atomics.sub(counts, 1, 1);
    Atomics.add(counts, 0, 1);
  }
  return (call) => {
    name.fill(0).set(Buffer.from(call).subarray(0, NAME_BYTES));
    Atomics.add(counts, 1, 1);
    Atomics.add(counts, 0, 1);
    Atomics.notify(counts, 0);
    return leave;
  };
}

/** Runs from its own source text. It counts ticks and not time, so a Mac that slept is not taken to have hung. */
function watch({ counts, name, file, patience }: Watched): void {
  for (let ticks = 0; ticks < patience.ticks;) {
    const seen = Atomics.load(counts, 0);
    if (Atomics.load(counts, 1) === 0) Atomics.wait(counts, 0, seen);
    Atomics.wait(counts, 2, 0, patience.tickMs);
    ticks = Atomics.load(counts, 0) === seen ? ticks + 1 : 0;
  }
  try {
    process.getBuiltinModule('node:fs').writeFileSync(file, name.filter(Boolean));
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}
