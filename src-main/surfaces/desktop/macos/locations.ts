import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { SYSTEM_LIBRARIES, type Libraries } from './native/library.ts';

const BUNDLE_ID = 'app.chaperone.desktop';

/** Where everything outside this process is found. */
export interface Locations {
  libraries: Libraries;
  commands: Record<'activeWin' | 'open' | 'osascript' | 'screencapture' | 'tccutil', string>;
  /** Folders that hold installed apps, and single apps. */
  apps: string[];
  lockFile: string;
  temp: string;
}

export function systemLocations(): Locations {
  // The account's own record names this folder, so no environment variable can move it.
  const { homedir } = userInfo();
  return {
    libraries: SYSTEM_LIBRARIES,
    commands: {
      activeWin: activeWinProgram(import.meta.dirname),
      open: '/usr/bin/open',
      osascript: '/usr/bin/osascript',
      screencapture: '/usr/sbin/screencapture',
      tccutil: '/usr/bin/tccutil',
    },
    apps: [
      '/System/Applications',
      '/System/Library/CoreServices/Finder.app',
      '/System/Library/CoreServices/Applications',
      '/Applications',
      join(homedir, 'Applications'),
    ],
    lockFile: join(homedir, 'Library/Application Support', BUNDLE_ID, 'desktop.lock'),
    temp: tmpdir(),
  };
}

/** The build puts the program beside the bundle's folder. In a packaged app it can only run from outside the archive. */
export function activeWinProgram(bundleFolder: string): string {
  return join(bundleFolder.replace('/app.asar/', '/app.asar.unpacked/'), '../active-win/main');
}
