import { createBirpc, type BirpcReturn } from 'birpc';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { LentClipboard } from '../../surface.ts';
import type { ClipboardKeeper } from './clipboard-keeper.ts';

/**
 * The clipboard of the display that DISPLAY names. Its owner has to be a worker, which starts at the first paste: Electron
 * reads the clipboard on the main thread, and would wait there for itself.
 */
export function x11Clipboard(): LentClipboard & { close(): Promise<void> } {
  let worker: Worker | undefined;
  let running: BirpcReturn<ClipboardKeeper, object> | undefined;

  function keeper(): BirpcReturn<ClipboardKeeper, object> {
    if (running) return running;
    const started = (worker = new Worker(new URL(`clipboard-worker${extname(import.meta.url)}`, import.meta.url)));
    const remote = createBirpc<ClipboardKeeper, object>(
      {},
      { post: (message) => started.postMessage(message), on: (receive) => started.on('message', receive) },
    );
    started.on('error', (error: Error) => {
      running = undefined;
      remote.$close(error);
    });
    started.unref();
    return (running = remote);
  }

  return {
    offer: (text) => keeper().offer(text),
    wasRead: ({ pid }, ms) => keeper().wasRead(pid, ms),
    async textSelectedBy(select, ms) {
      await keeper().watchSelection();
      await select();
      return keeper().selectedText(ms);
    },
    giveBack: () => keeper().giveBack(),
    close: async () => void (await worker?.terminate()),
  };
}
