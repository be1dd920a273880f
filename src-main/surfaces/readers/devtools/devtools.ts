import type { Transport } from '../page/page-reader.ts';
import { Browser } from './browser.ts';
import { endpointOf } from './endpoint.ts';

/** Reaches pages of Chrome and its kin, where the person has switched DevTools on both here and in the browser. */
export function devtoolsTransport(isAllowed: () => boolean, env: NodeJS.ProcessEnv): Transport {
  // A browser that refused stays listed, so that the person is not asked again until they switch DevTools on anew.
  const browsers = new Map<number, { browser: Browser; since: number }>();

  // A failure keeps the other ways to the page from being tried in that call, so each browser's is told only once.
  const told = new Set<number>();

  function close(): void {
    for (const { browser } of browsers.values()) browser.close();
    browsers.clear();
  }

  return {
    densities: process.platform === 'darwin' ? [2, 1] : [1],
    async run(window, input, signal) {
      if (!isAllowed()) {
        close();
        return undefined;
      }
      const { pid } = window;
      const known = browsers.get(pid)?.browser;
      // Finding the address takes longer than reading the page.
      if (known?.isConnected) return known.run(window, input, signal);
      const endpoint = await endpointOf(window, env).catch((error: unknown) => {
        if (told.has(pid)) return undefined;
        told.add(pid);
        throw error;
      });
      if (!endpoint) return undefined;
      if (browsers.get(pid)?.since !== endpoint.since) {
        browsers.get(pid)?.browser.close();
        browsers.set(pid, { browser: new Browser(endpoint.url, pid), since: endpoint.since });
      }
      return browsers.get(pid)?.browser.run(window, input, signal);
    },
    close,
  };
}
