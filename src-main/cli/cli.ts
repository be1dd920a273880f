import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { plainJson } from '../../src-shared/plain-text.ts';
import { LIMITS } from '../../src-shared/protocol/limits.ts';
import { Connection } from '../gateway/connection.ts';
import { ClientTimeout, timeoutOption } from './client-timeout.ts';
import { addHistoryCommand } from './history-command.ts';
import { runDoctor } from './doctor.ts';
import { OVERVIEW, toolHelp } from './help.ts';
import { addEvalCommand } from './eval-command.ts';
import { homeFolder } from '../gateway/home.ts';
import { reach, type FindApp } from '../gateway/launch.ts';
import { addPlayCommand } from './play-command.ts';
import { addRecordCommand } from './record-command.ts';
import { runCommand, runGoal } from './run-command.ts';
import { addScheduleCommand } from './schedule-command.ts';
import { invalid, TOO_LARGE, type Answer, type Request } from '../gateway/wire.ts';

const EXIT = { ok: 0, blocked: 1, invalid: 2 };

interface ToolOptions {
  /** In seconds. */
  timeout?: number;
}

/** Runs one command, and returns its exit status. */
export async function runCli(args: string[], app: FindApp): Promise<number> {
  const home = homeFolder();
  const token = process.env.CHAPERONE_TASK || undefined;
  const shell = { kind: 'shell', name: 'shell', token } as const;
  let status = EXIT.ok;

  async function call(type: Request['type'], connection: Connection, input?: unknown, timeout?: number): Promise<void> {
    // The caller's time has run since this process began.
    const patienceMs = new ClientTimeout(timeout).patienceMs(performance.now());
    status = print(await connection.request(type, input, undefined, patienceMs));
    connection.close();
  }

  async function callTool(type: 'look' | 'do', json: string, { timeout }: ToolOptions): Promise<void> {
    const given = json === '-' ? await readStdin() : json;
    if (given === undefined) return void (status = print(invalid(TOO_LARGE)));
    let input: unknown;
    try {
      input = JSON.parse(given);
    } catch (error) {
      status = print(
        invalid(`The argument is not JSON: ${(error as Error).message}. Nothing ran. See chaperone ${type} --help.`),
      );
      return;
    }
    await call(type, await reach(home, shell, app), input, timeout);
  }

  /** With no app running there is nothing to end or stop, and no reason to start one. */
  async function callIfRunning(type: 'end' | 'stop'): Promise<void> {
    const connection = await Connection.open(home, shell);
    if (connection) await call(type, connection);
    else print({ result: { status: 'ok', notes: ['Chaperone is not running.'] } });
  }

  const program = new Command('chaperone')
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText('after', OVERVIEW)
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
  program
    .command('mcp')
    .description('serve look and do to an MCP client, over stdio')
    .addOption(timeoutOption())
    .action(async ({ timeout }: ToolOptions) => {
      const { serveMcp } = await import('./mcp.ts');
      await serveMcp((name) => reach(home, { kind: 'mcp', name, token }, app), new ClientTimeout(timeout));
    });
  program
    .command('look')
    .description('see the screen; prints the result, a picture file and the token for CHAPERONE_TASK')
    .argument('[json]', 'such as \'{"task": "Write a note"}\', or - to read it from stdin', '{}')
    .addHelpText('after', () => toolHelp('look'))
    .addOption(timeoutOption())
    .action((json: string, options: ToolOptions) => callTool('look', json, options));
  program
    .command('do')
    .description('run steps, in the task that CHAPERONE_TASK names')
    .argument(
      '<json>',
      'such as \'{"frameId": "…", "steps": [{"action": "click", "at": [40, 90]}]}\', or - to read it from stdin',
    )
    .addHelpText('after', () => toolHelp('do'))
    .addOption(timeoutOption())
    .action((json: string, options: ToolOptions) => callTool('do', json, options));
  runCommand(program).action(async (goal: string, options: object) => {
    status = await runGoal({ goal, ...options }, () => reach(home, shell, app));
  });
  program
    .command('end')
    .description('end the task that CHAPERONE_TASK names')
    .action(() => callIfRunning('end'));
  program
    .command('stop')
    .description('stop every task, and release every key')
    .action(() => callIfRunning('stop'));
  addPlayCommand(
    program,
    () => reach(home, shell, app),
    (code) => (status = code),
  );
  addRecordCommand(
    program,
    () => reach(home, shell, app),
    (code) => (status = code),
  );
  addEvalCommand(
    program,
    () => reach(home, shell, app),
    (code) => (status = code),
  );
  addScheduleCommand(program, () => reach(home, shell, app));
  addHistoryCommand(program, () => reach(home, shell, app));
  program
    .command('doctor')
    .description('say what works here, and how to mend what does not')
    .option('--self-check', 'also try real input and capture on a practice window, after the usual prompts', false)
    .action(async ({ selfCheck }: { selfCheck: boolean }) => {
      if (!(await runDoctor(() => reach(home, shell, app), selfCheck))) status = EXIT.blocked;
    });

  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.invalid;
    console.error((error as Error).message);
    return EXIT.blocked;
  }
}

/** Undefined as soon as there is more than one message may hold. */
async function readStdin(): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > LIMITS.messageBytes) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** After `delegate`, `token` is the child's, as it is over MCP, and `parentToken` is the caller's own. */
function print({ result, image, token }: Answer): number {
  console.log(plainJson({ ...result, image, token: result.token ?? token, parentToken: result.token && token }));
  return result.block?.reason === 'invalid' ? EXIT.invalid : EXIT[result.status];
}
