// `chaperone run`. The result goes to stdout, and everything on the way there to stderr.
import { Option, type Command } from 'commander';
import { createInterface } from 'node:readline';
import { plainJson, plainText } from '../../src-shared/plain-text.ts';
import { dollars } from '../../src-shared/run-view.ts';
import { BRAINS, DEFAULT_CAPS, runRequestSchema, type RunEvent, type RunResult } from '../../src-shared/runs.ts';
import type { Connection } from '../gateway/connection.ts';
import { describeMistake } from './help.ts';

export const runCommand = (program: Command): Command =>
  program
    .command('run')
    .description('let a model carry out a goal; exits with 0 only if it reports that it is done')
    .argument('<goal>', 'in your own words, in quotes')
    .addOption(new Option('--brain <name>', 'instead of the one chosen in Settings').choices(BRAINS))
    .option('--model <id>', "instead of the brain's default")
    .option('--max-steps <number>', `turns of the model (default: ${DEFAULT_CAPS.maxSteps})`, Number)
    .option('--max-usd <number>', `US dollars (default: ${DEFAULT_CAPS.maxUsd})`, Number)
    .option('--json', 'print the result as JSON');

/** Returns the exit status. */
export async function runGoal(
  { json, ...given }: { goal: string; json?: boolean },
  connect: () => Promise<Connection>,
  whenDone?: (runId: string) => Promise<void>,
): Promise<number> {
  const request = runRequestSchema.safeParse(given);
  if (!request.success) {
    console.error(describeMistake(request.error));
    return 2;
  }
  const connection = await connect();
  const attended = process.stdin.isTTY && process.stderr.isTTY && !json;
  const onProgress = (event: RunEvent): void => {
    if (event.type === 'words') console.error(`· ${plainText(event.text)}`);
    if (event.type === 'retry') console.error(`${plainText(event.why)} Trying once more, with ${event.model}.`);
    if (event.type === 'question') askForReply(connection, event.runId);
  };
  const input = { ...request.data, attended };
  const result = await connection.ask<RunResult, RunEvent>('run', input, json ? {} : { onProgress });
  connection.close();
  console.log(json ? plainJson(result) : plainText(describe(result)));
  if (result.outcome === 'done') await whenDone?.(result.id);
  return result.outcome === 'done' ? 0 : 1;
}

function askForReply(connection: Connection, runId: string): void {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const ask = (): void =>
    terminal.question('Your reply: ', (text) => {
      connection.ask('run-reply', { runId, text }).then(() => terminal.close(), ask);
    });
  ask();
}

const BASES = {
  estimate: 'estimated from list prices',
  'api-equivalent': 'API-equivalent, not billed',
  local: 'on this computer',
};

function describe({ outcome, answer, verified, unverified, model, steps, pictures, tokens, cost, time }: RunResult) {
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
  if (steps === 0) return `${outcome}: ${answer}`;
  return [
    `${outcome}: ${answer}`,
    ...verified.map((text) => `Verified: ${text}`),
    ...unverified.map((text) => `Not verified: ${text}`),
    `Model: ${model}. Steps: ${steps}. Pictures: ${pictures}.`,
    `Tokens: ${tokens.input} in, ${tokens.output} out, ${tokens.cacheRead} from cache, ${tokens.cacheWrite} to cache.`,
    `Cost: ${cost.basis === 'unknown' ? 'unknown' : `${dollars(cost.usd!)} (${BASES[cost.basis]})`}.`,
    `Time: ${seconds(time.modelMs)} model, ${seconds(time.toolMs)} tools, ${seconds(time.humanMs)} waiting for you.`,
  ].join('\n');
}
