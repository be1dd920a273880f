// The background browser's surface and reader with no supervisor over them, on the real Chromium.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { createBrowser } from '../../src-main/surfaces/browser/index.ts';

export async function openSurface(sites = undefined, resolveProxy = async (_url) => 'DIRECT') {
  const folder = mkdtempSync(join(tmpdir(), 'chaperone-browser-'));
  const settings = { showBrowser: false, keepBrowserProfile: false, unpacedSites: ['127.0.0.1', 'localhost'] };
  const browser = createBrowser(folder, {
    settings: () => settings,
    downloads: folder,
    decodePng: PNG.sync.read,
    resolveProxy,
  });
  const { surface, readers } = await browser.open('test');
  await surface.start(sites);
  async function close() {
    await browser.close();
    rmSync(folder, { recursive: true, force: true });
  }
  return { surface, reader: readers[0], settings, folder, close };
}
