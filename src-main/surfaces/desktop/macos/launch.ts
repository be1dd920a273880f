import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Documents } from '../../surface.ts';
import { appName } from './app-name.ts';
import { runCommand } from './command.ts';
import type { Locations } from './locations.ts';

const TIMEOUT_MS = 15_000;
/** Reaches /Applications/Utilities, and the folders that makers install into. */
const DEPTH = 2;

const plain = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/\.app$/, '');

export async function openApp(locations: Locations, name: string, signal: AbortSignal): Promise<boolean> {
  const app = await appNamed(locations, name);
  if (app) await runCommand(locations.commands.open, ['-a', app], TIMEOUT_MS, signal);
  return app !== undefined;
}

/** With -g, `open` does not activate the app. */
export async function openBehind(
  { commands }: Locations,
  app: string,
  file: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  await runCommand(commands.open, ['-g', '-a', app, ...(file === undefined ? [] : [file])], TIMEOUT_MS, signal);
}

/** `defaultApp` gives the bundle that the Finder would open a file with. */
export const documentsOf = (locations: Locations, defaultApp: (path: string) => string | undefined): Documents => ({
  async appFor(file, name) {
    const path = name === undefined ? defaultApp(file) : await appNamed(locations, name);
    if (path === undefined) return undefined;
    return { name: appName(path), path, editsText: basename(path) === 'TextEdit.app' };
  },
  open: async (file, app, signal) =>
    void (await runCommand(locations.commands.open, ['-a', app.path, file], TIMEOUT_MS, signal)),
});

/** The name is only ever compared. `open -a` itself would take a path, or an app in Downloads that was never installed. */
async function appNamed(locations: Locations, name: string): Promise<string | undefined> {
  const installed = await Promise.all(locations.apps.map((path) => appsIn(path, DEPTH)));
  return installed.flat().find((path) => [basename(path), appName(path)].map(plain).includes(plain(name)));
}

export async function openUrl(locations: Locations, url: string, signal: AbortSignal): Promise<void> {
  // A parsed URL starts with its scheme, so `open` cannot take it for an option or a path.
  const parsed = URL.parse(url);
  if (!parsed) throw new Error('Only an absolute URL can be opened.');
  await runCommand(locations.commands.open, [parsed.href], TIMEOUT_MS, signal);
}

async function appsIn(path: string, depth: number): Promise<string[]> {
  if (path.endsWith('.app')) return [path];
  if (depth === 0) return [];
  // Plain files, and folders that are missing or closed to us, hold no apps.
  const names = await readdir(path).catch(() => []);
  return (await Promise.all(names.map((name) => appsIn(join(path, name), depth - 1)))).flat();
}
