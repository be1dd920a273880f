import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import type { Rect } from '../../../src-shared/geometry.ts';
import { disclaimed } from '../../disclaim.ts';
import { Refused } from '../surface.ts';

/** Every tab is this large, with one pixel to a point. */
export const VIEWPORT: Rect = { x: 0, y: 0, width: 1280, height: 800 };

/** macOS can send a running app's links and Dock clicks to our hidden copy of it, so the everyday browser comes last. */
const MAC_APPS = ['Google Chrome for Testing', 'Chromium', 'Google Chrome'];
const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser'];

const PREFERENCES = {
  // Preloading would reach a site before its request could be judged.
  net: { network_prediction_options: 2 },
  // Chromium hands these to the person's mail program without asking.
  policy: { url_blocklist: ['mailto:*', 'news:*', 'snews:*'] },
  credentials_enable_service: false,
};

/**
 * Each window would start two pages of its own for the address bar's suggestions, which take longer than all the rest.
 * These are switched off as in chrome://flags, since --disable-features would replace Playwright's list.
 */
const LOCAL_STATE = { browser: { enabled_labs_experiments: ['webui-omnibox-popup@2', 'webui-omnibox-aim-popup@2'] } };

/**
 * When its pipe closes, as it does if the app is killed, Chromium sends the requests that were held before it quits. So it
 * is started by this script, which stands in the pipe and kills it instead. Playwright makes the script the leader of a
 * process group, which holds the browser and nothing else.
 */
const starterOf = (browser: string): string => `#!/bin/sh
pipe="$0.pipe"
rm -f "$pipe" && mkfifo -m 600 "$pipe" && exec 5<>"$pipe" 6<"$pipe" && rm "$pipe" || exit 1
cat <&3 >&5 &
copier=$!
{ ${browser} "$@" 3<&6 5>&- 6<&-; kill $copier; } &
wait $copier
[ $? -gt 128 ] || kill -s KILL -- -$$
wait
`;

/** The starter, and the variables that give it the browser's command, so that no path is ever read as shell code. */
export function starterFor(browser: string): { script: string; env: Record<string, string> } {
  // The browser has Playwright's two pipes besides its standard files.
  const words = disclaimed(browser, [], 5).flat();
  const env = Object.fromEntries(words.map((word, index) => [`CHAPERONE_BROWSER_${index}`, word]));
  const command = Object.keys(env).map((name) => `"$${name}"`);
  return { script: starterOf(command.join(' ')), env };
}

function findBrowser(): string {
  const inApps = (app: string): string[] =>
    ['/Applications', join(homedir(), 'Applications')].map((folder) => join(folder, `${app}.app/Contents/MacOS`, app));
  const onPath = (command: string): string[] =>
    (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, command));
  const places = process.platform === 'darwin' ? MAC_APPS.flatMap(inApps) : COMMANDS.flatMap(onPath);
  const found = places.find((path) => existsSync(path));
  if (found) return found;
  throw new Refused(
    'no-permission',
    'The background browser needs Google Chrome or Chromium, and neither is installed.',
    'no-browser',
  );
}

/**
 * Starts the person's Chrome on a profile of ours. Playwright talks to it over a pipe, and it is killed when that
 * closes, so it does not outlive the app even if the app is killed.
 */
export async function launch(
  profile: string,
  downloadsPath: string,
  visible: boolean,
  moreArguments: string[],
  proxy: object,
): Promise<BrowserContext> {
  const starter = starterFor(findBrowser());
  const env = { ...process.env, ...starter.env };
  const executablePath = join(profile, 'start.sh');
  const { chromium } = await import('playwright-core');
  await mkdir(join(profile, 'Default'), { recursive: true, mode: 0o700 });
  await writeFile(join(profile, 'Default/Preferences'), JSON.stringify({ ...PREFERENCES, proxy }), { mode: 0o600 });
  await writeFile(join(profile, 'Local State'), JSON.stringify(LOCAL_STATE));
  await writeFile(executablePath, starter.script, { mode: 0o700 });
  // A kept profile is for sign-ins. It must not bring back an earlier task's tabs, or serve pages without a request.
  for (const part of ['Sessions', 'Service Worker']) {
    await rm(join(profile, 'Default', part), { recursive: true, force: true });
  }
  return chromium.launchPersistentContext(profile, {
    executablePath,
    env,
    downloadsPath,
    headless: !visible,
    // Chromium's sandbox cannot start as root.
    chromiumSandbox: process.getuid?.() !== 0,
    viewport: { width: VIEWPORT.width, height: VIEWPORT.height },
    deviceScaleFactor: 1,
    serviceWorkers: 'block',
    args: ['--disable-gpu', '--disable-smooth-scrolling', '--mute-audio', ...moreArguments],
    // The app has its own way to end, which closes the browser.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
}
