import { createBirpc } from 'birpc';
import { parentPort } from 'node:worker_threads';
import type { Tree } from './node.ts';

/** Answers a TreeReader from inside its worker. */
export function serve<Address>(tree: Tree<Address>): void {
  createBirpc(tree, {
    post: (message) => parentPort!.postMessage(message),
    on: (receive) => parentPort!.on('message', receive),
    bind: 'functions',
  });
}
