// `chaperone record`. The file is checked first, so that nobody shows a chore that then cannot be kept.
import type { Command } from 'commander';
import { accessSync, constants, existsSync, writeFileSync } from 'node:fs';
import { dirname, extname, parse } from 'node:path';
import { plainText } from '../../src-shared/plain-text.ts';
import type { Connection } from '../gateway/connection.ts';

export function addRecordCommand(
  program: Command,
  connect: () => Promise<Connection>,
  exit: (status: number) => void,
): void {
  program
    .command('record')
    .description('ask the person to show a chore, and write it as a recipe when they stop')
    .argument('<file>', 'a new YAML file')
    .option('--name <name>', "the recipe's name, instead of the file's")
    .action(async (file: string, { name = parse(file).name }: { name?: string }, command: Command) => {
      const problem = whyNot(file);
      if (problem) command.error(plainText(`${file}: ${problem} Nothing was recorded.`));
      const connection = await connect();
      console.error('Press Start recording in Chaperone, do the chore, then press Stop recording.');
      const { source } = await connection
        .ask<{ source?: string }>('record', { name })
        .finally(() => connection.close());
      if (source === undefined) {
        console.error('No step was recorded, so no file was written.');
        return exit(1);
      }
      try {
        writeFileSync(file, source, { flag: 'wx', mode: 0o600 });
      } catch (error) {
        console.log(plainText(source));
        throw new Error(plainText(`${(error as Error).message}. The recipe is printed above instead.`), {
          cause: error,
        });
      }
      console.log(plainText(`recorded: ${name}, in ${file}`));
    });
}

function whyNot(file: string): string | undefined {
  if (existsSync(file)) return 'That file is there already. Name a new one.';
  if (extname(file).toLowerCase() === '.json') return 'A recording is written as YAML. Name a .yaml file.';
  try {
    accessSync(dirname(file), constants.W_OK);
    return undefined;
  } catch {
    return 'Its folder is not there, or cannot be written to.';
  }
}
