#!/usr/bin/env node
// The command line under Node, in a checkout, an npm install, or a packaged Mac app whose own executable cannot start.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { appCommand } from './app-command.ts';
import { runCli } from './cli.ts';
import { exitWith } from './exit.ts';
import { CANNOT_START, type AppCommand } from '../gateway/launch.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** Electron is fetched when it is first needed. Another process does it, so that an MCP client still hears progress. */
function findElectron(): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [join(root, 'scripts/setup/find-electron.js')], (error, path, said) => {
      if (error) reject(new Error(CANNOT_START + said.trim().split('\n').at(-1)));
      else resolve(path);
    }).stderr!.pipe(process.stderr);
  });
}

async function findApp(): Promise<AppCommand> {
  if (root.endsWith('/app.asar.unpacked/')) return appCommand(join(root, '../../MacOS/Chaperone'), []);
  return appCommand(await findElectron(), [root]);
}

await exitWith(await runCli(process.argv.slice(2), findApp));
