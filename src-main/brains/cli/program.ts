import { spawn } from 'node:child_process';
import { access, constants } from 'node:fs/promises';
import { delimiter, isAbsolute, join } from 'node:path';
import { disclaimed } from '../../disclaim.ts';
import { BrainError, type Environment } from '../brain.ts';

/** A model's command line as the person installed it, and the environment to run it in. */
export interface Program {
  path: string;
  env: Environment;
}

/** What any program needs to find its home, its keyring and the network. A key is none of that, so none gets through. */
const INHERITED =
  /^(HOME|USER|LOGNAME|TMPDIR|TZ|LANG|LC_\w+|XDG_\w+|DBUS_SESSION_BUS_ADDRESS|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_\w+|NODE_EXTRA_CA_CERTS)$/i;

/** Where installers put a command, within the home folder. The second is known to a shell only by an alias. */
const USUAL_FOLDERS = ['.local/bin', '.claude/local'];

const ANSWER_MS = 20_000;
const LAST_OUTPUT_MS = 500;

/**
 * Gives a function that looks for the program anew each time. `own` names the further variables that it is given. The
 * login shell can take seconds to start, so it is asked for its PATH only once.
 */
export function programFinder(name: string, from: Environment, own: string[]): () => Promise<Program> {
  let shellPath: Promise<string | undefined> | undefined;
  return async () =>
    findProgram(name, from, own, await (shellPath ??= from.SHELL ? loginPath(from.SHELL, from) : undefined));
}

async function findProgram(name: string, from: Environment, own: string[], shellPath?: string): Promise<Program> {
  const kept = Object.entries(from).filter(([key]) => INHERITED.test(key) || own.includes(key));
  const usual = USUAL_FOLDERS.map((folder) => from.HOME && join(from.HOME, folder));
  // An app that was started from the Dock has a bare PATH. The program needs the full one too, to find its Node.
  const folders = [from.PATH, shellPath, ...usual]
    .flatMap((path) => path?.split(delimiter) ?? [])
    .filter((folder) => isAbsolute(folder));
  const env = { ...Object.fromEntries(kept), PATH: [...new Set(folders)].join(delimiter) };
  for (const path of folders.map((folder) => join(folder, name))) {
    if (await isExecutable(path)) return { path, env };
  }
  throw new BrainError('not-installed', `The ${name} command is not installed, or is not on your shell's PATH.`);
}

export const withVariables = ({ path, env }: Program, more: Environment): Program => ({
  path,
  env: { ...env, ...more },
});

/** Runs a short command to its end. `code` is null if it could not start or did not end. */
export function ask({ path, env }: Program, args: string[]): Promise<{ code: number | null; output: string }> {
  return new Promise((resolve) => {
    // Detached, so that an interactive shell cannot take over the terminal that the app was started from.
    const child = spawn(...disclaimed(path, args), {
      env,
      cwd: '/',
      detached: true,
      timeout: ANSWER_MS,
      killSignal: 'SIGKILL',
    });
    let output = '';
    const answer = (code: number | null): void => resolve({ code, output });
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (output += text));
    child.stdin.end();
    child.on('error', () => answer(null)).on('close', answer);
    // A shell's profile can start an agent that keeps the output open for good.
    child.on('exit', (code) => setTimeout(answer, LAST_OUTPUT_MS, code).unref());
  });
}

async function loginPath(shell: string, env: Environment): Promise<string | undefined> {
  const { output } = await ask({ path: shell, env }, ['-ilc', '/usr/bin/env']);
  return /^PATH=(.*)$/m.exec(output)?.[1];
}

const isExecutable = (path: string): Promise<boolean> =>
  access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
