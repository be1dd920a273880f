// Where this copy of the app is, and what it runs on.
import { app, shell } from 'electron';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { BACKGROUND } from '../gateway/launch.ts';
import { selfCommand } from '../self-command.ts';
import { packaged, root } from '../self.ts';
import type { Health } from '../surfaces/surface.ts';
import { autostart } from './autostart.ts';
import type { Platform } from './platform.ts';
import { pick, type Program } from './program.ts';

export function cliProgram(): Program {
  if (packaged) return { command: join(process.resourcesPath, 'bin/chaperone'), args: [], env: {} };
  // A client that was not started from a terminal may have no Node on its PATH.
  return { command: process.execPath, args: [join(root, 'out/cli/chaperone.js')], env: { ELECTRON_RUN_AS_NODE: '1' } };
}

export async function openPlatform(health: () => Promise<Health>): Promise<Platform> {
  if (process.platform === 'linux') {
    const { command, args } = selfCommand();
    const inTray = { command, args: [...args, BACKGROUND], env: pick(process.env, ['CHAPERONE_HOME']) };
    return (await import('./linux.ts')).linuxPlatform(health, autostart(inTray, app.getPath('appData')));
  }
  const { Permissions } = await import('../surfaces/desktop/macos/permissions.ts');
  const { loginItem, macosPlatform } = await import('./macos.ts');
  return macosPlatform(new Permissions(), (url) => shell.openExternal(url), loginItem(app, !process.defaultApp));
}

/** The first line of a report. */
export function describeSystem(): string {
  const system = `${process.platform === 'darwin' ? 'macOS' : 'Linux'} ${process.getSystemVersion()} ${process.arch}`;
  return `Chaperone ${manifest.version} ${packaged ? 'packaged' : 'from source'}, Electron ${process.versions.electron}, ${system}`;
}
