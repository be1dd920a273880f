// Electron's entry. One executable has several roles, and each loads only its own code.
import { PROBE } from '../src-shared/probes.ts';
import { DISCLAIM } from './disclaim.ts';
import { PRACTICE } from './practice/flag.ts';
import { packaged } from './self.ts';
import { CLI, cliWords, foreignArgument, ownArguments } from './switches.ts';
import { RELEASE, releaseHeld } from './watchdog/release.ts';

const args = process.argv.slice(1);

/** A role's flag is allowed in a packaged app because it stands here. The first that is given wins. */
const ROLES: Record<string, () => Promise<void>> = {
  // Chromium starts only once this module has run, so a command needs no display, profile or lock.
  [CLI]: async () => (await import('./cli/in-app.ts')).runInApp(cliWords(args)),
  [PRACTICE]: async () => (await import('./practice/window.ts')).runPractice(),
  [RELEASE]: () => releaseHeld().finally(() => process.exit()),
  ...(process.platform === 'darwin' && {
    [DISCLAIM]: async () =>
      (await import('./surfaces/desktop/macos/become.ts')).become(args.slice(args.indexOf('--') + 1)),
    [PROBE]: async () => {
      const { probe } = await import('./surfaces/desktop/macos/probes.ts');
      process.exit((await probe(Number(args[args.indexOf(PROBE) + 1] ?? 0))) ? 0 : 1);
    },
  }),
};

// This comes before Chromium would open a debugging port or start a page.
const foreign = packaged ? foreignArgument(args, Object.keys(ROLES), process.platform) : undefined;
if (foreign !== undefined) {
  console.error(`Chaperone refuses the argument ${JSON.stringify(foreign)}. Commands go after "${CLI} --".`);
  process.exit(2);
}

const role = Object.entries(ROLES).find(([flag]) => ownArguments(args).includes(flag));
if (role) await role[1]();
else (await import('./index.ts')).runApp();
