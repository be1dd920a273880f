// `chaperone play`. The recipe is checked here first, so that a mistake in it starts nothing.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { plainJson, plainText } from '../../src-shared/plain-text.ts';
import type { PlayRequest, PlayResult, Values } from '../../src-shared/recipes.ts';
import type { Connection } from '../gateway/connection.ts';
import type { RowsOptions } from './play-rows.ts';
import { askInTerminal, offerMend } from './offer-mend.ts';
import { runGoal } from './run-command.ts';

export const setOption = (): Option =>
  new Option('--set <name=value>', 'a value for one of the recipe’s inputs; give it once for each').argParser(
    (given, values: Values | undefined) => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
      if (name === undefined) throw new InvalidArgumentError('Write it as NAME=VALUE.');
      return { ...values, [name]: value! };
    },
  );

/** Ends the command with the mistake, if the file or the values have one. */
export async function checkedRecipe(command: Command, file: string, values: Values = {}): Promise<PlayRequest> {
  const { loadRecipe, readRecipeFile } = await import('../runs/recipes/format.ts');
  try {
    const request = { source: await readRecipeFile(file), values };
    loadRecipe(request);
    return request;
  } catch (error) {
    return command.error(plainText(`${file}: ${(error as Error).message} Nothing ran.`));
  }
}

export function addPlayCommand(
  program: Command,
  connect: () => Promise<Connection>,
  exit: (status: number) => void,
): void {
  program
    .command('play')
    .description('replay a recipe, with no model; exits with 0 only if every step was done')
    .argument('<file>', 'YAML or JSON')
    .addOption(setOption())
    .option('--rows <file>', 'play it once for each row of this CSV file, whose columns are inputs')
    .option('--out <file>', 'with --rows: write each row’s result to this CSV file')
    .option('--resume <run>', 'with --rows: go on with the rows that this run has not done')
    .option('--json', 'print the result as JSON')
    .action(async (file: string, options: Partial<RowsOptions>, command: Command) => {
      const { set, json, rows, out, resume } = options;
      if (rows !== undefined) {
        const { playRows } = await import('./play-rows.ts');
        return exit(await playRows(command, file, { ...options, rows }, connect));
      }
      if ((out ?? resume) !== undefined)
        command.error('--out and --resume need --rows, with the file of rows. Nothing ran.');
      const request = await checkedRecipe(command, file, set);
      const connection = await connect();
      const result = await connection.ask<PlayResult>('play', request).finally(() => connection.close());
      console.log(json ? plainJson(result) : plainText(describe(result, file)));
      exit(result.outcome === 'done' ? 0 : 1);
      if (!result.rest || json || !(await offerBrain())) return;
      const mend = (runId: string): Promise<void> =>
        offerMend(file, request.source, { playId: result.id, runId }, connect);
      exit(await runGoal({ goal: `${result.name}\n\n${result.rest}` }, connect, mend));
    });
}

function describe({ outcome, name, steps, block, outputs = {} }: PlayResult, file: string): string {
  const head = block
    ? `${outcome}: ${name}\nStopped at step ${block.step} of ${steps.total} (${file}, line ${block.line}): ${block.message}`
    : `done: ${name} (${steps.total} steps, no model)`;
  return [head, ...Object.entries(outputs).map(([key, value]) => `${key}: ${JSON.stringify(value)}`)].join('\n');
}

async function offerBrain(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    console.error('To hand the rest to a model, open Recipes in Chaperone.');
    return false;
  }
  return askInTerminal('Hand the rest to a model?');
}
