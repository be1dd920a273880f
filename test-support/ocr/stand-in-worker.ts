// A stand-in for the worker, which does what the name of a job says.
import { parentPort, threadId } from 'node:worker_threads';

parentPort!.on('message', ({ name }) => {
  if (name === 'throw') throw new Error('out of memory');
  if (name === 'exit') process.exit(7);
  if (name === 'hang') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  parentPort!.postMessage(threadId);
});
