import { app } from 'electron';
import { appArguments } from './self.ts';

/** How to start this executable again, in another role. */
export function selfCommand(): { command: string; args: string[] } {
  const sandbox = app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : [];
  return { command: process.execPath, args: [...appArguments, ...sandbox] };
}
