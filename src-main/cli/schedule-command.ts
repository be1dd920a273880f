import { Option, type Command } from 'commander';
import { plainJson, plainLine } from '../../src-shared/plain-text.ts';
import type { Values } from '../../src-shared/recipes.ts';
import { BRAINS } from '../../src-shared/runs.ts';
import { proposalSchema, type ScheduleList, type ScheduleView, type Terms } from '../../src-shared/schedules.ts';
import type { Connection } from '../gateway/connection.ts';
import { describeMistake } from './help.ts';
import { checkedRecipe, setOption } from './play-command.ts';

interface AddOptions extends Partial<Omit<Terms, 'grant'>> {
  at: string;
  recipe?: string;
  set?: Values;
  timezone?: string;
  operate?: true;
}

const STATES = { proposed: 'needs approval', unsealed: 'needs approval again', approved: 'approved' };

export function addScheduleCommand(program: Command, connect: () => Promise<Connection>): void {
  async function ask<Value>(name: string, input?: unknown): Promise<Value> {
    const connection = await connect();
    return connection.ask<Value>(`schedule:${name}`, input).finally(() => connection.close());
  }

  const schedule = program
    .command('schedule')
    .description('run a goal or a recipe at set times')
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true });
  const print = (json: unknown, text: string): void => console.log(schedule.opts().json ? plainJson(json) : text);

  schedule
    .command('add')
    .description('propose a schedule; it runs only once you have approved it in the app')
    .argument('[goal]', 'for a model, in your own words, in quotes')
    .requiredOption('--at <when>', 'a cron pattern such as "30 9 * * MON-FRI", or one time such as 2031-05-01T09:30')
    .option('--recipe <file>', 'instead of a goal')
    .addOption(setOption())
    .option('--timezone <name>', 'such as Asia/Seoul (default: the system’s)')
    .option('--operate', 'propose that a goal may operate, and not only view')
    .option('--apps <names>', 'propose only these apps, separated by commas', (names) => names.split(','))
    .addOption(new Option('--brain <name>', 'instead of the one chosen in Settings').choices(BRAINS))
    .option('--max-steps <number>', 'turns of the model in each run', Number)
    .option('--max-usd <number>', 'US dollars for each run', Number)
    .action(async (goal: string | undefined, options: AddOptions, command: Command) => {
      const { at: when, recipe, set, timezone, operate, ...terms } = options;
      if ((goal === undefined) === (recipe === undefined)) command.error('error: give either a goal or --recipe');
      if (set && recipe === undefined) command.error('error: --set needs --recipe');
      const what = recipe === undefined ? { goal } : await checkedRecipe(command, recipe, set);
      const proposal = proposalSchema.safeParse({
        what,
        when,
        timezone,
        terms: { ...terms, ...(operate && { grant: 'operate' }) },
      });
      if (!proposal.success) command.error(describeMistake(proposal.error));
      const added = await ask<ScheduleView>('add', proposal.data);
      print(added, `${describe(added)}\nTo approve it, open Schedules in Chaperone.`);
    });
  schedule
    .command('list')
    .description('list the schedules, with their next times')
    .action(async () => {
      const { schedules, problem } = await ask<ScheduleList>('list');
      if (problem) throw new Error(problem);
      print(schedules, schedules.map(describe).join('\n') || 'No schedules.');
    });
  schedule
    .command('remove <id>')
    .description('remove a schedule, and its grant with it')
    .action((id: string) => ask<void>('remove', id));
}

function describe({ id, state, terms, name, next, timezone }: ScheduleView): string {
  // Swedish writes a time in the ISO order.
  const times = next.map((time) => new Date(time).toLocaleString('sv', { timeZone: timezone }));
  return `${plainLine(id, 100)}  ${STATES[state]} (${terms.grant})  ${plainLine(name, 80)}\n  Next: ${times.join(', ') || 'never'} (${timezone})`;
}
