// The command line's Node has no SQLite, so it asks the app.
import type { Command } from 'commander';
import { createWriteStream } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { RunPage, RunSummary } from '../../src-shared/history/record.ts';
import { escapeHidden, plainJson, plainLine } from '../../src-shared/plain-text.ts';
import type { Shown } from '../history/services.ts';
import type { Connection } from '../gateway/connection.ts';

const PAGE = 1_000;

export function addHistoryCommand(program: Command, connect: () => Promise<Connection>): void {
  async function ask<Value>(name: string, input: unknown): Promise<Value> {
    const connection = await connect();
    return connection.ask<Value>(`history:${name}`, input).finally(() => connection.close());
  }

  async function list(text: string | undefined): Promise<RunSummary[]> {
    // A run that starts meanwhile shifts the pages, and would bring another up twice.
    const runs = new Map<string, RunSummary>();
    for (let offset = 0, total = 1; offset < total; offset += PAGE) {
      const page = await ask<RunPage>('list', { text, offset, limit: PAGE });
      for (const run of page.runs) runs.set(run.id, run);
      total = page.total;
    }
    return [...runs.values()];
  }

  const history = program
    .command('history')
    .description('list the recorded runs, newest first')
    .option('--json', 'print JSON')
    .option('--search <words>', 'list only the runs that have all these words')
    .configureHelp({ showGlobalOptions: true })
    .action(async ({ json, search }: { json?: true; search?: string }) => {
      const runs = await list(search);
      console.log(json ? plainJson(runs) : runs.map(row).join('\n') || 'No runs.');
    });
  const wantsJson = (): boolean => history.opts().json === true;

  history
    .command('show <id>')
    .description('print a run’s outcome, approvals and steps, without its pictures or the text of the screen')
    .action(async (id: string) => {
      const { text, json } = await ask<Shown>('show', id);
      console.log(wantsJson() ? plainJson(json) : text);
    });
  history
    .command('export <id>')
    .description('print a finished run, pictures and all, as one HTML page or as JSON')
    .option('-o, --output <file>', 'write it to a new, private file instead')
    .action(async (id: string, { output }: { output?: string }) => {
      const path = await ask<string>('export', { id, format: wantsJson() ? 'json' : 'html' });
      await pickUp(path, output, wantsJson());
    });
  history
    .command('recipe <id>')
    .description('print a finished run as a recipe, for chaperone play')
    .action(async (id: string) => pickUp(await ask<string>('recipe', id)));
  history
    .command('delete <id>')
    .description('delete a finished run and its pictures')
    .action((id: string) => ask<void>('delete', id));
}

/** Takes a file that the app has left, and prints it or writes it to `output`. */
async function pickUp(path: string, output?: string, isJson = false): Promise<void> {
  const file = await open(path);
  await rm(path, { force: true });
  const to = output === undefined ? process.stdout : createWriteStream(output, { flags: 'wx', mode: 0o600 });
  const text = file.createReadStream({ encoding: 'utf8' });
  await pipeline(isJson ? text.map(escapeHidden) : text, to, { end: to !== process.stdout });
}

function row({ id, startedAt, outcome, goal }: RunSummary): string {
  // Swedish writes local time in the ISO order.
  const time = new Date(startedAt).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
  return [id, time, outcome.padEnd(11), plainLine(goal, 80)].join('  ');
}
