// Installs what is missing, builds, and opens the app. Without a display it runs "Try it" on a private one.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { DESKTOP, DRESS, installDebianPackages, RUNTIME } from './setup/debian.js';
import { installElectron } from './setup/electron.js';
import { macBundle } from './setup/mac-bundle.js';
import { installModules } from './setup/modules.js';
import { root, run } from './setup/run.js';

const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
if (!hasDisplay) console.log('There is no display, so "Try it" will run on a private one, with a simulated person.');

installModules();
installDebianPackages(hasDisplay ? RUNTIME : [...RUNTIME, ...DESKTOP, ...DRESS]);
const electron = installElectron();
run(process.execPath, ['scripts/build.js']);

if (hasDisplay) {
  // Chromium will not start its sandbox as root.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  delete process.env.ELECTRON_RUN_AS_NODE;
  const args = [...sandbox, ...process.argv.slice(2)];
  if (process.platform === 'darwin') openOnMac(resolve(macBundle(electron), '../../..'), args);
  else run(electron, [root, ...args]);
} else {
  run(electron, ['e2e/demo.ts'], { ELECTRON_RUN_AS_NODE: '1' });
}

/**
 * A child would have the terminal's permissions. What `open` starts has its own.
 * @param {string} bundle
 * @param {string[]} args
 */
function openOnMac(bundle, args) {
  console.log('Quit Chaperone from its menu bar icon; Ctrl-C leaves it running.');
  const tty = spawnSync('/usr/bin/tty', { stdio: ['inherit', 'pipe', 'ignore'], encoding: 'utf8' });
  const output = tty.status === 0 ? ['--stdout', tty.stdout.trim(), '--stderr', tty.stdout.trim()] : [];
  run('/usr/bin/open', ['-n', '-W', '-a', bundle, ...output, '--args', ...args]);
}
