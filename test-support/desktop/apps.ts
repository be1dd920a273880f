import { chromium, type Locator, type Page } from '@playwright/test';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Point, Rect } from '../../src-shared/geometry.ts';
import { CHROMIUM_FLAGS, end, until, type TestDesktop } from './desktop.ts';

/** A GTK 3 program with one scene for each argument. */
export const GTK_APP = join(import.meta.dirname, 'gtk-app.py');
/** A GTK 3 form with a control of each kind. */
export const GTK_FORM = join(import.meta.dirname, 'gtk-form.py');

/** Keeps a test's browser from calling home or asking questions. */
const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-dev-shm-usage',
  '--disable-extensions',
  // The parts of its frame that are web pages take as long to start as all the rest.
  '--disable-features=Translate,OptimizationHints,MediaRouter,AutofillServerCommunication,SpareRendererForSitePerProcess,' +
    'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton',
  '--disable-field-trial-config',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
  '--no-default-browser-check',
  '--no-first-run',
  '--no-pings',
  '--password-store=basic',
  '--test-type',
];

/** Waits until a window of this process has the keyboard, and gives its id as the X11 surface spells it. */
export function frontWindowOf(desktop: TestDesktop, pid: number) {
  return until(`a window of process ${pid}`, async () => {
    // Not the active window: openbox goes on naming one that has closed, and the next program gets the same id.
    const id = await desktop.run('xdotool', 'getwindowfocus');
    return Number(await desktop.run('xdotool', 'getwindowpid', id)) === pid && id;
  }) as Promise<string>;
}

/** Opens a new file in a mousepad of its own, and waits until it has the keyboard. A `server` takes later files too. */
export async function openMousepad(
  desktop: TestDesktop,
  { text = '', name = 'memo.txt', env = {}, server = false } = {},
) {
  const path = join(mkdtempSync(join(desktop.folder, 'mousepad-')), name);
  writeFileSync(path, text);
  // With a home of its own, it never offers to restore the session of one that was killed.
  const home = { XDG_DATA_HOME: `${path}.data` };
  const process = desktop.spawn('mousepad', [...(server ? [] : ['--disable-server']), '--encoding=UTF-8', path], {
    ...home,
    ...env,
  });
  const id = await frontWindowOf(desktop, process.pid!);
  await until('the file to open', async () =>
    (await desktop.run('xdotool', 'getwindowname', id)).includes(basename(path)),
  );
  return { path, id, process, saved: () => readFileSync(path, 'utf8'), close: () => end(process) };
}

interface ChromiumOptions {
  /** Exposes the page to AT-SPI. */
  accessibility?: boolean;
  bounds?: Rect;
  args?: string[];
  env?: Record<string, string>;
}

/** Shows HTML or a URL in a real, headed Chromium, and waits until it has the keyboard. It ends with the desktop. */
export async function openChromium(desktop: TestDesktop, content: string, options: ChromiumOptions = {}) {
  const { accessibility = false, bounds = { x: 0, y: 0, width: 900, height: 700 }, args = [], env = {} } = options;
  const profile = mkdtempSync(join(desktop.folder, 'chromium-'));
  const file = join(profile, 'page.html');
  const isUrl = URL.canParse(content);
  if (!isUrl) writeFileSync(file, `<!doctype html><meta charset="utf-8">${content}`);
  const flags = [
    ...CHROMIUM_FLAGS,
    ...QUIET_FLAGS,
    ...(accessibility ? ['--force-renderer-accessibility'] : []),
    `--user-data-dir=${profile}`,
    `--window-position=${bounds.x},${bounds.y}`,
    `--window-size=${bounds.width},${bounds.height}`,
    '--remote-debugging-port=0',
  ];
  const url = isUrl ? content : pathToFileURL(file).href;
  const process = desktop.spawn('chromium', [...flags, ...args, url], {
    ...(accessibility && { ACCESSIBILITY_ENABLED: '1' }),
    ...env,
  });
  const port = await until('Chromium', () => readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n')[0]);
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const page = await until('the page', () => browser.contexts()[0].pages()[0]);
  await page.waitForURL((address) => address.href !== 'about:blank');
  const id = await frontWindowOf(desktop, process.pid!);
  await painted(page);
  return {
    page,
    id,
    process,
    centre: (selector: string) => centreOf(page.locator(selector)),
    close: () => end(process),
  };
}

/** Waits until a page has drawn what it holds now. Before its first frame, Chromium also drops all input. */
export const painted = (page: Page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** The middle of an element in screen coordinates, in a Chromium or Electron window. */
export function centreOf(locator: Locator): Promise<Point> {
  return locator.evaluate((element) => {
    const box = element.getBoundingClientRect();
    // The border is as wide below the page as beside it, and all else of the window lies above.
    const border = (outerWidth - innerWidth) / 2;
    return {
      x: Math.round(screenX + border + box.x + box.width / 2),
      y: Math.round(screenY + outerHeight - innerHeight - border + box.y + box.height / 2),
    };
  });
}
