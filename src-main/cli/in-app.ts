// The command line inside the app's own executable, where there is no other Node.
import { appArguments } from '../self.ts';
import { appCommand } from './app-command.ts';
import { runCli } from './cli.ts';
import { exitWith } from './exit.ts';

export async function runInApp(words: string[]): Promise<never> {
  return exitWith(await runCli(words, () => appCommand(process.execPath, appArguments)));
}
