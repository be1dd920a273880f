import { extname } from 'node:path';
import type { Reader } from '../reader.ts';
import { lazyReader } from './lazy.ts';
import type { Transport } from './page/page-reader.ts';
import { TreeReader } from './tree/tree-reader.ts';

/** The macOS worker keeps the elements that refs name, so it must outlast a prompt and a model's longest thought. */
const AX_IDLE_MS = 30 * 60_000;

export interface ReaderOptions {
  /** Whether the person lets Chaperone read their browser through DevTools. Asked anew each time. */
  devtools(this: void): boolean;
  /** The environment of the desktop to read, if that is not this process's own. */
  env?: NodeJS.ProcessEnv;
}

/** The ways to read a window on this platform, best first. None loads or connects anything until it is asked. */
export function desktopReaders({ devtools, env = process.env }: ReaderOptions): Reader[] {
  const viaDevtools = pageVia(async () => (await import('./devtools/devtools.ts')).devtoolsTransport(devtools, env));
  if (process.platform !== 'darwin') return [viaDevtools, new TreeReader(workerEntry('atspi-worker'), { env })];
  const viaAppleEvents = pageVia(async () => (await import('./apple-events/apple-events.ts')).appleEventsTransport());
  return [viaDevtools, viaAppleEvents, new TreeReader(workerEntry('ax-worker'), { env }, AX_IDLE_MS)];
}

function pageVia(transport: () => Promise<Transport>): Reader {
  return lazyReader('page', async () => (await import('./page/page-reader.ts')).pageReader(await transport()));
}

/** A worker's entry lies beside this file, both in the source and in the bundle. */
function workerEntry(name: string): URL {
  const here = import.meta.url;
  return new URL(name + extname(here), here);
}
