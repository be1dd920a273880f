import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Connection } from './connection.ts';
import { explainSandbox } from './sandbox.ts';
import type { Hello } from './wire.ts';

/** How to start the app. */
export interface AppCommand {
  command: string;
  args: string[];
}

/** Asked only when the app must be started, since the answer may take a download. */
export type FindApp = () => AppCommand | Promise<AppCommand>;

/** Starts the app in the tray, with no window. */
export const BACKGROUND = '--background';
/** Begins the line on which the app says why it could not start. */
export const CANNOT_START = 'Chaperone cannot start: ';

const START_MS = 30_000;

export const startLog = (home: string): string => join(home, 'start.log');

/** Connects to the app, and starts it first if it is not running. */
export async function reach(home: string, hello: Omit<Hello, 'type'>, app: FindApp): Promise<Connection> {
  const running = await Connection.open(home, hello);
  if (running) return running;
  if (process.platform === 'linux' && !process.env.DISPLAY) {
    throw new Error('Chaperone is not running, and cannot be started from here because DISPLAY is not set.');
  }

  const { command, args } = await app();
  const logPath = startLog(home);
  const log = openStartLog(home);
  // MCP clients pass on no locale, and without one Chromium cannot load a preload from a folder named in Korean.
  const locale = process.platform === 'linux' && { LANG: 'C.UTF-8' };
  const env = {
    ...locale,
    ...process.env,
    CHAPERONE_HOME: home,
    CHAPERONE_TASK: undefined,
    ELECTRON_RUN_AS_NODE: undefined,
  };
  const child = spawn(command, [...args, BACKGROUND], { env, detached: true, stdio: ['ignore', 'ignore', log] });
  closeSync(log);
  child.unref();

  // An app that ends with 0 has found that another client started one first.
  let failure: string | undefined;
  child.on('error', (error) => (failure = `${CANNOT_START}${error.message}`));
  child.on('exit', (code) => {
    const said = readFileSync(logPath, 'utf8').split('\n');
    if (code !== 0) failure = said.find((line) => line.startsWith(CANNOT_START)) ?? `${CANNOT_START}see ${logPath}.`;
  });
  for (const deadline = performance.now() + START_MS; performance.now() < deadline && !failure; await sleep(25)) {
    const connection = await Connection.open(home, hello);
    if (connection) return connection;
  }
  throw new Error(failure ?? `Chaperone did not start within ${START_MS / 1000} s. See ${logPath}.`);
}

function openStartLog(home: string): number {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    return openSync(startLog(home), 'w', 0o600);
  } catch (error) {
    throw explainSandbox(error);
  }
}
