// The entry of a worker thread. A job that throws ends the thread, and the pool starts a fresh one.
import { parentPort } from 'node:worker_threads';
import { Jobs } from './jobs.ts';

const jobs = new Jobs();

parentPort!.on('message', ({ name, args }: { name: keyof Jobs; args: unknown[] }) => {
  parentPort!.postMessage(Reflect.apply(jobs[name], jobs, args));
});
