// Each way to install, starting from a fresh clone of the last commit.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../test-support/app/app.ts';
import { expect, test } from '../../test-support/app/fixtures.ts';
import { doMainJob, runIn } from '../../test-support/app/installed.ts';

const FETCH_MS = 300_000;

/** What `npm run` sets, such as its project's folder, would follow us into the other projects. */
for (const name of Object.keys(process.env)) if (name.startsWith('npm_')) delete process.env[name];

async function clone(desktop) {
  await runIn(desktop.folder, 'git', 'clone', '--quiet', ROOT, 'clone');
  return join(desktop.folder, 'clone');
}

/** Fetching Electron needs this machine's network settings, such as its certificates. */
const environment = (desktop) => ({ ...process.env, ...desktop.env });

test('`npm pack`’s tarball, installed globally, does the main job', async ({ desktop, person }) => {
  const source = await clone(desktop);
  await runIn(source, 'npm', 'pack');
  const tarball = readdirSync(source).find((name) => name.endsWith('.tgz'))!;
  const prefix = join(desktop.folder, 'my tools');
  await runIn(desktop.folder, 'npm', 'install', '--global', '--prefix', prefix, join(source, tarball));
  await doMainJob(desktop, person, join(prefix, 'bin/chaperone'), environment(desktop), FETCH_MS);
});

test('an install from git does the main job', async ({ desktop, person }) => {
  const project = join(desktop.folder, 'my project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  await runIn(project, 'npm', 'install', `git+${pathToFileURL(await clone(desktop)).href}`);
  await doMainJob(desktop, person, join(project, 'node_modules/.bin/chaperone'), environment(desktop), FETCH_MS);
});

test('`npm run package`’s archive does the main job', async ({ desktop, person }) => {
  const source = await clone(desktop);
  await runIn(source, 'npm', 'run', 'package');
  const archives = readdirSync(join(source, 'dist')).filter((name) => name.endsWith('.tar.gz'));
  expect(archives).toHaveLength(1);
  await runIn(desktop.folder, 'tar', '-xzf', join(source, 'dist', archives[0]));
  await doMainJob(desktop, person, join(desktop.folder, 'Chaperone/resources/bin/chaperone'));
});
