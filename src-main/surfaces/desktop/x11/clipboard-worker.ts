import { createBirpc } from 'birpc';
import { parentPort } from 'node:worker_threads';
import { ClipboardKeeper } from './clipboard-keeper.ts';

createBirpc(new ClipboardKeeper(), {
  post: (message) => parentPort!.postMessage(message),
  on: (receive) => parentPort!.on('message', receive),
  bind: 'functions',
});
