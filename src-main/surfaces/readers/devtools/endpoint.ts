import { execFile } from 'node:child_process';
import { readFile, readlink, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Window } from '../../surface.ts';
import { CHROME_FAMILY } from '../mac-apps.ts';

/** Where each browser keeps its profiles by default, below the system's folder for settings. */
const DEFAULT_FOLDERS =
  process.platform === 'darwin'
    ? ['Google/Chrome', 'Google/Chrome Beta', 'Chromium', 'Microsoft Edge', 'BraveSoftware/Brave-Browser']
    : ['google-chrome', 'google-chrome-beta', 'chromium', 'microsoft-edge', 'BraveSoftware/Brave-Browser'];

export interface Endpoint {
  url: string;
  /** When the browser opened it. */
  since: number;
}

/** From macOS 27, a browser's profile is closed to other apps. */
const CLOSED =
  'To read pages through DevTools, turn Chaperone on in System Settings > Privacy & Security > Full Disk Access, and reopen it.';

/** The DevTools address that this process has written into its own profile, if it has. The host is always loopback. */
export async function endpointOf(
  { pid, app }: Pick<Window, 'pid' | 'app'>,
  env: NodeJS.ProcessEnv,
): Promise<Endpoint | undefined> {
  let isClosed = false;
  const nothing = ({ code }: NodeJS.ErrnoException): string => {
    isClosed ||= code === 'EPERM';
    return '';
  };
  for (const folder of [...namedFolders(await commandLine(pid)), ...defaultFolders(env)]) {
    // A running browser keeps a link in its profile that reads "host-pid".
    const owner = await readlink(join(folder, 'SingletonLock')).catch(nothing);
    if (!owner.endsWith(`-${pid}`)) continue;
    const file = join(folder, 'DevToolsActivePort');
    isClosed = false;
    const content = await readFile(file, 'utf8').catch(nothing);
    const [, port, path] = /^(\d{1,5})\n(\/devtools\/browser[\w/-]*)\s*$/.exec(content) ?? [];
    if (port && path) return { url: `ws://127.0.0.1:${port}${path}`, since: (await stat(file)).mtimeMs };
    break;
  }
  if (isClosed && CHROME_FAMILY.test(app)) throw new Error(CLOSED);
  return undefined;
}

const read = (file: string) => readFile(file, 'utf8').catch(() => '');

async function commandLine(pid: number): Promise<string> {
  if (process.platform === 'linux') return (await read(`/proc/${pid}/cmdline`)).replaceAll('\0', ' ');
  const listing = promisify(execFile)('/bin/ps', ['-ww', '-o', 'args=', '-p', String(pid)]);
  return listing.then(
    ({ stdout }) => stdout.trim(),
    () => '',
  );
}

/** A command line keeps no quotes, so the folder's name may end at any space. */
function namedFolders(command: string): string[] {
  const words = /.*--user-data-dir=(.+?)(?: --|$)/.exec(command)?.[1]?.split(' ') ?? [];
  return words.map((_, index) => words.slice(0, index + 1).join(' '));
}

function defaultFolders({ HOME = '', XDG_CONFIG_HOME = join(HOME, '.config') }: NodeJS.ProcessEnv): string[] {
  const settings = process.platform === 'darwin' ? join(HOME, 'Library/Application Support') : XDG_CONFIG_HOME;
  return DEFAULT_FOLDERS.map((folder) => join(settings, folder));
}
