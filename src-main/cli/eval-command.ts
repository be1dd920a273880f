// `chaperone eval`. The suite is checked here first, so that a mistake in it starts nothing.
import type { Command } from 'commander';
import { fileURLToPath } from 'node:url';
import { plainText } from '../../src-shared/plain-text.ts';
import { DEFAULTS, optionsSchema } from '../eval/options.ts';
import type { Suite } from '../eval/suite.ts';
import type { Connection } from '../gateway/connection.ts';
import { describeMistake } from './help.ts';

const SHIPPED = fileURLToPath(new URL('../../assets/suites/chaperone.yaml', import.meta.url));

const repeated = (given: string, earlier: string[] = []): string[] => [...earlier, given];

export function addEvalCommand(
  program: Command,
  connect: () => Promise<Connection>,
  exit: (status: number) => void,
): void {
  program
    .command('eval')
    .description('compare brains, models and eyes on tasks that are scored by their real end state')
    .argument('[suite]', 'YAML or JSON (default: the six tasks that come with Chaperone)')
    .option(
      '--arm <brain,model,eyes>',
      'such as anthropic,claude-opus-5-5,text; give it once for each (default: the chosen brain, with text, picture and both)',
      repeated,
    )
    .option('--task <name>', 'run only this task; give it once for each', repeated)
    .option('--rounds <number>', `how often each arm gets each task (default: ${DEFAULTS.rounds})`, Number)
    .option('--max-usd <number>', `US dollars for all runs together (default: ${DEFAULTS.maxUsd})`, Number)
    .option('--run-usd <number>', `US dollars for one run (default: ${DEFAULTS.runUsd})`, Number)
    .option('--max-steps <number>', `turns of the model in one run (default: ${DEFAULTS.maxSteps})`, Number)
    .option('--seed <number>', 'draw the values of an earlier evaluation again', Number)
    .option('--out <folder>', 'a new folder for report.html and report.json (default: one named by the time)')
    .option('--language <en|ko>', 'of the report (default: the app’s)')
    .option('--json', 'print the report as JSON')
    .option('--dry-run', 'check the suite and print the plan, and run nothing')
    .action(async (file: string = SHIPPED, given: object, command: Command) => {
      const { data: options, error } = optionsSchema.safeParse(given);
      if (!options) return command.error(describeMistake(error));
      const suite = await checkedSuite(command, file, options.task);
      const { conduct, describePlan } = await import('../eval/conduct.ts');
      if (options.dryRun) return console.log(plainText(describePlan(suite, options)));
      const connection = await connect();
      exit((await conduct(file, suite, options, connection).finally(() => connection.close())) ? 0 : 1);
    });
}

/** Ends the command with the mistakes, if the file or the names have any. */
async function checkedSuite(command: Command, file: string, only?: string[]): Promise<Suite> {
  const { readSuite } = await import('../eval/suite.ts');
  const refuse = (mistakes: string): never =>
    command.error(plainText([...mistakes.split('\n').map((line) => `${file}: ${line}`), 'Nothing ran.'].join('\n')));
  const suite = await readSuite(file).catch(({ message }: Error) => refuse(message));
  const names = suite.tasks.map(({ name }) => name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown !== undefined) refuse(`It has no task ${JSON.stringify(unknown)}. It has: ${names.join(', ')}.`);
  return { ...suite, tasks: suite.tasks.filter(({ name }) => only?.includes(name) ?? true) };
}
