// These run against a stand-in for macOS. They prove how a program is started, not what macOS then lets it do.
import { spawn, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { compileStandIn } from '../test-support/macos/stand-in.ts';
import { Child } from './brains/cli/child.ts';
import { ask, programFinder } from './brains/cli/program.ts';
import { disclaimed } from './disclaim.ts';
import { starterFor } from './surfaces/browser/launch.ts';
import { findTools } from './surfaces/simulator/tools.ts';

const standIn = compileStandIn();
const BECOME = new URL('surfaces/desktop/macos/become.ts', import.meta.url).href;

/** Makes this process look like the Mac app, whose executable has only the one role. */
function asMacApp() {
  const { folder, libraries } = standIn();
  function program(name, code) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${code}\n`, { mode: 0o755 });
    return join(folder, name);
  }
  writeFileSync(
    join(folder, 'role.mjs'),
    `import { become } from '${BECOME}';
    delete process.env.ELECTRON_RUN_AS_NODE;
    become(process.argv.slice(process.argv.indexOf('--') + 1), ${JSON.stringify(libraries)});`,
  );
  const execPath = program('Chaperone', `ELECTRON_RUN_AS_NODE=1 exec '${process.execPath}' '${folder}/role.mjs' "$@"`);
  for (const [name, value] of Object.entries({ platform: 'darwin', type: 'browser', execPath })) {
    const real = Object.getOwnPropertyDescriptor(process, name) ?? { value: undefined };
    Object.defineProperty(process, name, { value, configurable: true });
    onTestFinished(() => void Object.defineProperty(process, name, real));
  }
  return { folder, program };
}

test("a brain's command line has none of our permissions, and keeps its input, words and status", async () => {
  const { program } = asMacApp();
  const code = `read -r line; echo "{\\"said\\": \\"$STAND_IN_PERMISSIONS $line $1 $2 $HOME\\"}"; exit 3`;
  const model = { path: program('model', code), env: { HOME: '/home/김' } };
  const child = new Child(model, ['--practice', '$(id) 한글'], new AbortController().signal);
  child.input.write('hello\n');
  expect(await child.next()).toEqual({ said: 'own hello --practice $(id) 한글 /home/김' });
  await expect(child.next()).rejects.toThrow('model ended without a result');
  expect(await ask(model, [])).toEqual({ code: 3, output: expect.stringContaining('own') });
});

test('nor has the login shell', async () => {
  const { folder, program } = asMacApp();
  const SHELL = program('shell', 'echo "$STAND_IN_PERMISSIONS" > "$0.had"; echo "PATH=${0%/*}"');
  program('model', '');
  expect((await programFinder('model', { SHELL }, [])()).path).toBe(join(folder, 'model'));
  expect(readFileSync(`${SHELL}.had`, 'utf8')).toBe('own\n');
});

test('nor has the browser, which keeps its two pipes', async () => {
  const { program } = asMacApp();
  const { script, env } = starterFor(
    program("Kim's $Chrome", 'read -r line <&3; echo "$STAND_IN_PERMISSIONS $line $1" >&4'),
  );
  const options = { env: { ...env, PATH: '/usr/bin:/bin' }, detached: true, stdio: Array(5).fill('pipe') };
  const { stdio } = spawn(program('start.sh', script), ['--headless'], options);
  stdio[3].write('hello\n');
  expect(await text(stdio[4])).toBe('own hello --headless\n');
  stdio[3].destroy();
});

test("nor has a tool for the Simulator that is not the system's", async () => {
  const { folder, program } = asMacApp();
  for (const name of ['xcrun', 'axe']) program(name, 'printf "$STAND_IN_PERMISSIONS"; exit $#');
  const { xcrun, axe } = await findTools({ PATH: folder }, []);
  expect([await xcrun([]), await axe([])]).toEqual(['own', 'own']);
  await expect(axe(['tap'])).rejects.toThrow('axe failed');
});

test.each([
  ['STAND_IN_NO_DISCLAIM', 'setdisclaim failed with EINVAL'],
  ['STAND_IN_OPENED_AS_APP', 'only the running app'],
])('with %s the program is not run', (name, why) => {
  const { program } = asMacApp();
  const ran = spawnSync(...disclaimed(program('model', 'echo ran'), []), { env: { [name]: '1' }, encoding: 'utf8' });
  expect(ran).toMatchObject({ status: 126, stdout: '', stderr: expect.stringContaining(why) });
});
