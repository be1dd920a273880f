// The entry of a worker thread. A job that throws ends the thread, and the pool starts a fresh one.
import { parentPort } from 'node:worker_threads';
import { Jobs } from './jobs.ts';

const jobs = new Jobs();

parentPort!.on('message', async ({ name, args }: { name: keyof Jobs; args: unknown[] }) => {
  parentPort!.postMessage(await Reflect.apply(jobs[name], jobs, args));
});
