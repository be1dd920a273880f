import { existsSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { disclaimed } from '../../disclaim.ts';
import { runCommand } from '../desktop/macos/command.ts';
import { Refused } from '../surface.ts';

/** An app that is started from Finder has neither of Homebrew's folders on its PATH. */
export const USUAL_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin', '/usr/bin'];

const TIMEOUT_MS = 20_000;

/** Runs one program with these arguments, and gives what it printed. */
export type Tool = (args: string[], options?: { signal?: AbortSignal; input?: string }) => Promise<string>;

export interface Tools {
  xcrun: Tool;
  plutil?: Tool;
  defaults?: Tool;
  axe?: Tool;
}

/** Looks anew each time, so that whatever is installed meanwhile is found. Throws if there is no Xcode. */
export async function findTools(env: NodeJS.ProcessEnv, usualFolders: string[]): Promise<Tools> {
  const folders = [...(env.PATH?.split(delimiter) ?? []), ...usualFolders].filter((folder) => isAbsolute(folder));
  const find = (name: string): string | undefined => folders.map((folder) => join(folder, name)).find(existsSync);
  // An app has no locale, and without one the pasteboard tools of macOS take UTF-8 for a legacy encoding.
  const inUtf8 = { ...env, LC_ALL: 'en_US.UTF-8' };
  const toolAt =
    (path: string): Tool =>
    (args, { signal, input } = {}) => {
      // Withholding our permissions takes time, and no program of the person's can change what is in /usr/bin.
      const isSystems = dirname(path) === '/usr/bin' && !env.DEVELOPER_DIR;
      const options = { input, env: inUtf8, name: basename(path) };
      return runCommand(...(isSystems ? ([path, args] as const) : disclaimed(path, args)), TIMEOUT_MS, signal, options);
    };

  const xcrun = find('xcrun');
  if (!xcrun) throw noXcode('The iOS Simulator needs a Mac with Xcode, and there is no xcrun here.');
  const xcodeSelect = join(dirname(xcrun), 'xcode-select');
  if (existsSync(xcodeSelect)) await requireXcode(toolAt(xcodeSelect));
  const [plutil, defaults, axe] = ['plutil', 'defaults', 'axe']
    .map(find)
    .map((path) => (path ? toolAt(path) : undefined));
  return { xcrun: toolAt(xcrun), plutil, defaults, axe };
}

const noXcode = (message: string): Refused => new Refused('no-permission', message, 'no-xcode');

/** Every Mac has an xcrun. Run without developer tools, it opens a dialog that offers to install them. */
async function requireXcode(xcodeSelect: Tool): Promise<void> {
  const folder = (await xcodeSelect(['-p']).catch(() => '')).trim();
  if (existsSync(folder) && basename(folder) !== 'CommandLineTools') return;
  throw noXcode(
    'The iOS Simulator needs Xcode, which is not installed or not selected. ' +
      'Install it, open it once, and run "sudo xcode-select --switch /Applications/Xcode.app".',
  );
}
