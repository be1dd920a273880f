// Serves real web apps and widgets on loopback, and opens them for a chore.
import type { Locator } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import type { Teacher } from '../../test-support/app/teacher.ts';
import { serve } from '../../test-support/browser/site.ts';
import { centreOf, openChromium } from '../../test-support/desktop/apps.ts';
import { end, until, type TestDesktop } from '../../test-support/desktop/desktop.ts';
import { frontWindowTitled, openFirefox } from '../../test-support/desktop/office.ts';

export type Take = 'shown' | 'played';

export interface Site {
  url: string;
  close(): unknown;
}

/** The rows of one take. The play has the further ones too, and all in another order. */
export const rowsIn = <Row>(take: Take, rows: Row[], further: Row[]) =>
  take === 'shown' ? rows : [...rows.slice(0, 2), ...further, ...rows.slice(2)].toReversed();

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const newFolder = (desktop: TestDesktop, files: Record<string, string> = {}) =>
  writeFiles(mkdtempSync(join(desktop.folder, 'site-')), files);

export const query = (database: string, sql: string): Record<string, string | number>[] =>
  JSON.parse(execFileSync('sqlite3', ['-json', '-cmd', '.timeout 2000', database, sql], { encoding: 'utf8' }) || '[]');

/** A free port, which is the same for both takes on a desktop. */
async function portOf(desktop: TestDesktop) {
  const file = join(desktop.folder, 'site-port');
  if (!existsSync(file)) {
    const probe = await serve({});
    probe.close();
    writeFileSync(file, new URL(probe.url).port);
  }
  return Number(readFileSync(file, 'utf8'));
}

/** Starts a server, and waits until it answers. */
export async function startServer(desktop: TestDesktop, commandFor: (port: number) => string[], env = {}) {
  const port = await portOf(desktop);
  const [command, ...args] = commandFor(port);
  const process = desktop.spawn(command, args, { LANG: 'C.UTF-8', ...env });
  let errors = '';
  process.stderr.on('data', (data) => (errors += data));
  const url = `http://127.0.0.1:${port}`;
  await until(command, () => process.exitCode !== null || fetch(url, { redirect: 'manual' }));
  if (process.exitCode !== null) throw new Error(`${command} ended: ${errors}`);
  return { url, close: () => end(process) };
}

export const startPhp = (desktop: TestDesktop, root: string, ...flags: string[]) =>
  startServer(desktop, (port) => ['php', ...flags, '-S', `127.0.0.1:${port}`, '-t', root]);

/** Serves a page with these files of Debian's JavaScript libraries. `posted` gives what was sent to /save. */
export async function serveWidget(desktop: TestDesktop, title: string, files: string[], body: string) {
  const tags = files.map((file) =>
    extname(file) === '.css' ? `<link rel="stylesheet" href="/${file}">` : `<script src="/${file}"></script>`,
  );
  const head = `<!doctype html><meta charset="utf-8"><title>${title}</title>
    <style>body { font-family: sans-serif; margin: 24px }</style>`;
  const pages = { '/': `${head}${tags.join('')}<h1>${title}</h1>${body}`, '/save': `${head}<p>Saved.</p>` };
  const library = (path: string) => {
    const file = join('/usr/share/javascript', join('/', path));
    const type = { '.css': 'text/css', '.js': 'text/javascript' }[extname(file)] ?? 'application/octet-stream';
    if (!extname(file) || !existsSync(file)) return undefined;
    return (response) => response.writeHead(200, { 'content-type': type }).end(readFileSync(file));
  };
  const routes = new Proxy(pages, { get: (known, path: string) => known[path] ?? library(path) });
  const { url, requests, close } = await serve(routes, '127.0.0.1', await portOf(desktop));
  const bodies = (): string[] => requests.filter(({ path }) => path === '/save').map((request) => request.body);
  return { url, close, bodies, posted: () => bodies().map((sent) => [...new URLSearchParams(sent)]) };
}

export async function inChromium<Served extends Site>(desktop: TestDesktop, site: Served, path = '/') {
  const bounds = { x: 0, y: 0, width: 1120, height: 720 };
  // As in many offices, the browser does not offer to save passwords.
  const args = ['--enable-automation'];
  const { id, page, close } = await openChromium(desktop, site.url + path, { accessibility: true, bounds, args });
  // With no listener, Playwright would dismiss the page's dialogs, which are the person's to answer.
  page.on('dialog', () => {});
  return { ...site, id, page, close: () => close().then(site.close) };
}

export async function inFirefox<Served extends Site>(desktop: TestDesktop, site: Served, path: string, title: string) {
  const { id, close } = await openFirefox(desktop, { url: site.url + path, title });
  return { ...site, id, close: () => close().then(site.close) };
}

/** Where an element is on the screen, once the person has turned the wheel until it is in view. */
export async function reach(teacher: Teacher, target: Locator) {
  await target.waitFor({ timeout: 20_000 });
  await target.page().waitForLoadState();
  for (let turns = 0; turns < 12; turns++) {
    const { notches, middle } = await target.evaluate((element) => {
      const { y, height } = element.getBoundingClientRect();
      const centre = y + height / 2;
      return {
        notches: centre < 10 ? -3 : centre > innerHeight - 20 ? 3 : 0,
        middle: { x: screenX + Math.round(outerWidth * 0.6), y: screenY + Math.round(outerHeight * 0.6) },
      };
    });
    if (notches === 0) return centreOf(target);
    await teacher.scroll(middle, notches);
  }
  throw new Error(`The wheel does not bring ${target} into view`);
}

export const clickOn = async (teacher: Teacher, target: Locator, count = 1) =>
  teacher.click(await reach(teacher, target), undefined, { count });

/** Opens a native list with the mouse, and clicks an option. */
export async function choose(teacher: Teacher, list: Locator, option: string) {
  await clickOn(teacher, list);
  await teacher.click(option);
}

/** Picks a file of the home folder in Chromium's file dialog, whose Open button is in the bottom right corner. */
export async function pickFile(teacher: Teacher, desktop: TestDesktop, name: string) {
  const id = await frontWindowTitled(desktop, 'Open File');
  await teacher.click('Home');
  await teacher.click(name);
  const facts = await desktop.run('xwininfo', '-id', id);
  const [x, y, width, height] = ['Absolute upper-left X', 'Absolute upper-left Y', 'Width', 'Height'].map((fact) =>
    Number(facts.split(`${fact}:`)[1].split('\n')[0]),
  );
  await teacher.click({ x: x + width - 50, y: y + height - 24 });
}
