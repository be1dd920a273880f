// Installs what is missing, builds, and runs the tests. `unit`, `e2e` or `bench` picks one kind; further arguments go to its runner.
import { CHORE_APPS, DESKTOP, installDebianPackages, RUNTIME, TEST_APPS } from './setup/debian.js';
import { installElectron } from './setup/electron.js';
import { installModules } from './setup/modules.js';
import { fail, run } from './setup/run.js';

// The benchmark's part `jobs` is a file of the built app's tests, which prints what each job cost.
const JOBS = ['e2e', '--config', 'e2e/jobs.config.ts', 'jobs.spec.ts'];
const CHORES = ['e2e', '--config', 'e2e/chores/playwright.config.ts'];
const words = process.argv.slice(2);
const isChores = words[0] === 'chores';
if (isChores) words.splice(0, 1, ...CHORES);
if (words[0] === 'bench' && words[1] === 'jobs') words.splice(0, 2, ...JOBS);
const [only, ...args] = words;
if (only && !['unit', 'e2e', 'bench'].includes(only)) fail('Usage: npm test [-- unit|e2e [runner arguments]]');

installModules();
installDebianPackages([...RUNTIME, ...DESKTOP, ...TEST_APPS, ...(isChores ? CHORE_APPS : [])]);
const electron = installElectron();

// Tests make private displays. Without these, none can reach the desktop of the person who runs them.
for (const name of ['DISPLAY', 'WAYLAND_DISPLAY', 'DBUS_SESSION_BUS_ADDRESS']) delete process.env[name];

if (!only || only === 'unit') {
  // Electron's own Node is the one that the code ships on.
  run(electron, ['node_modules/vitest/vitest.mjs', 'run', ...args], { ELECTRON_RUN_AS_NODE: '1' });
}
if (only !== 'unit') {
  run(process.execPath, ['scripts/build.js']);
  if (process.platform !== 'linux') console.log('What needs a private X11 display runs on Linux only.');
  else if (only === 'bench') run(electron, ['e2e/bench/speed/index.ts', ...args], { ELECTRON_RUN_AS_NODE: '1' });
  else run(process.execPath, ['node_modules/@playwright/test/cli.js', 'test', ...args]);
}
