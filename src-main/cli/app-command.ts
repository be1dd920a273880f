import { resolve } from 'node:path';
import { homeFolder } from '../gateway/home.ts';
import { startLog, type AppCommand } from '../gateway/launch.ts';

/** How a command starts the app, given an Electron executable and what that needs to find the app. */
export function appCommand(executable: string, args: string[], platform = process.platform): AppCommand {
  if (platform !== 'darwin') {
    // Chromium will not start its sandbox as root.
    return { command: executable, args: [...args, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])] };
  }
  // A child would have the terminal's permissions. What `open` starts has its own, and still gets the environment.
  // Without -n, `open` could take a running command for the app, since both are one bundle.
  const bundle = resolve(executable, '../../..');
  const options = ['-n', '-g', '-a', bundle, '--stderr', startLog(homeFolder())];
  return { command: '/usr/bin/open', args: [...options, '--args', ...args] };
}
