import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { startDetached } from '../../start-detached.ts';
import type { Documents, InstalledApp } from '../../surface.ts';
import { readDesktopEntries } from './entries.ts';

/** xdg-open may last as long as the app that it starts, so one that has not failed by now has succeeded. */
const FAILURE_MS = 1_000;

/** What Electron, Node, npm and Chaperone put in the environment for themselves. */
const OURS = /^(ELECTRON_|CHROME_|CHAPERONE_|NODE_|npm_|ORIGINAL_XDG_|(GDK_BACKEND|NO_AT_BRIDGE|FC_FONTATIONS)$)/;

/** Browsers and Qt build an accessibility tree only if they are asked to as they start. */
const TREE_ON = { ACCESSIBILITY_ENABLED: '1', GNOME_ACCESSIBILITY: '1', QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1' };

/** Nothing makes a window manager keep the focus from a new window, so this is an ordinary start. */
export const openBehind = (app: InstalledApp, file: string | undefined, signal: AbortSignal): Promise<void> =>
  start(app, file === undefined ? [] : [file], signal);

export async function openApp(name: string, signal: AbortSignal): Promise<boolean> {
  const app = await appNamed(name);
  if (app) await start(app, [], signal);
  return app !== undefined;
}

export const documents: Documents = {
  async appFor(path, name, signal) {
    if (name !== undefined) return appNamed(name);
    const gio = async (...args: string[]): Promise<string> =>
      (await promisify(execFile)('gio', args, { signal, env: { ...personsEnvironment(), LC_ALL: 'C' } })).stdout;
    const type = /^ +standard::content-type: (\S+)$/m.exec(
      await gio('info', '-a', 'standard::content-type', path),
    )?.[1];
    const id = type && /^Default application for .*: (\S+)$/m.exec(await gio('mime', type))?.[1];
    return id ? appNamed(id) : undefined;
  },
  open: (path, app, signal) => start(app, [path], signal),
};

const appNamed = async (name: string): Promise<InstalledApp | undefined> =>
  (await readDesktopEntries()).find(({ aliases }) => aliases.includes(name.trim().toLowerCase()));

async function start(app: InstalledApp, files: string[], signal: AbortSignal): Promise<void> {
  if (!(await launch('gio', ['launch', app.path, ...files], signal)))
    throw new Error(`${app.name} is installed but did not start.`);
}

export async function openUrl(url: string, signal: AbortSignal): Promise<void> {
  // A parsed URL starts with its scheme, so xdg-open cannot take it for an option or a path.
  const address = URL.parse(url);
  if (!address) throw new Error('That is not an absolute URL.');
  if (!(await launch('xdg-open', [address.href], signal))) {
    throw new Error(`No app opened the URL. Choose a default app for ${address.protocol} links.`);
  }
}

async function launch(command: string, args: string[], signal: AbortSignal): Promise<boolean> {
  signal.throwIfAborted();
  const child = startDetached(command, args, { cwd: homedir(), env: personsEnvironment() });
  await once(child, 'spawn').catch((cause) => {
    throw new Error(`Cannot run ${command}. Install xdg-utils and GLib's command-line tools.`, { cause });
  });
  const [code] = await Promise.race([once(child, 'exit'), sleep(FAILURE_MS, [0], { signal })]);
  return code === 0;
}

function personsEnvironment(): NodeJS.ProcessEnv {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name)));
  // Electron rewrites this for its tray icon, and keeps the true value beside it.
  env.XDG_CURRENT_DESKTOP = process.env.ORIGINAL_XDG_CURRENT_DESKTOP ?? env.XDG_CURRENT_DESKTOP;
  // With no locale at all, LibreOffice garbles a file name that is not ASCII, and its window is then not known by it.
  env.LANG ||= 'C.UTF-8';
  return { ...env, ...TREE_ON };
}
