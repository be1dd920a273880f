import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { until } from '../../desktop/desktop.ts';
import { CLI } from '../app.ts';
import type { Guide } from './guide.ts';

/** The practice window belongs to another process and an export to a browser, so each is shown in a window here. */
export async function ownPages(guide: Guide) {
  const run = (...args: string[]) => guide.desktop.run('node', CLI, 'history', ...args);
  const { id } = JSON.parse(await run('--json')).at(-1);
  await guide.app.inMain(({ BrowserWindow }) => (globalThis.viewer ??= new BrowserWindow()).loadURL('about:blank'));
  const page = await until('the window', () =>
    guide.app.electron.windows().find((each) => each.url() === 'about:blank'),
  );
  for (const language of guide.languages.toReversed()) {
    const file = join(guide.desktop.folder, `${language}.html`);
    await guide.set({ language });
    await run('export', id, '--output', file);
    const urls = { export: pathToFileURL(file).href, practice: `chaperone://app/practice.html#${language}` };
    for (const [name, url] of Object.entries(urls)) {
      await page.goto(url);
      await page.locator('h1').waitFor();
      await guide.show(name, page);
    }
  }
  await page.close();
}
