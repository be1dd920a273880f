// After a brain has finished a recipe that broke, shows in the terminal what would change in its file.
import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline/promises';
import { plainText } from '../../src-shared/plain-text.ts';
import type { Connection } from '../gateway/connection.ts';

export async function askInTerminal(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return /^y/i.test(await terminal.question(`${question} [y/N] `).finally(() => terminal.close()));
}

/** `played` is the file's text as it was played. */
export async function offerMend(
  file: string,
  played: string,
  ids: { playId: string; runId: string },
  connect: () => Promise<Connection>,
): Promise<void> {
  const connection = await connect();
  const { source } = await connection.ask<{ source?: string }>('mend', ids).finally(() => connection.close());
  if (source === undefined) return;
  // Every command starts sooner without these.
  const [{ createPatch }, { writeFile }] = await Promise.all([import('diff'), import('atomically')]);
  console.error(plainText(createPatch(file, played, source, 'as it is', 'mended', { stripTrailingCr: true })));
  if (!(await askInTerminal('Change the recipe so? A schedule keeps the version that you approved.'))) return;
  if (new TextDecoder().decode(await readFile(file)) === played) await writeFile(file, source);
  else console.error('The file has been changed since it was played, so it is left as it is.');
}
