// `chaperone play --rows`. The recipe and every row are checked here first, so that a mistake in one starts nothing.
import type { Command } from 'commander';
import { accessSync, constants, createReadStream, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { plainJson, plainText } from '../../src-shared/plain-text.ts';
import type { PlayRequest, Values } from '../../src-shared/recipes.ts';
import { ROW_LIMITS, type RowResult, type RowsResult, type RowsUpdate } from '../../src-shared/rows.ts';
import type { Connection } from '../gateway/connection.ts';
import { parseRecipe, readRecipeFile } from '../runs/recipes/format.ts';
import { resultsCsv } from '../runs/rows/results-csv.ts';
import { checkRows, openSheet, type Sheet } from '../runs/rows/sheet.ts';

/** As base64, this fits in one message. */
const PIECE_BYTES = 600_000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export interface RowsOptions {
  rows: string;
  out?: string;
  resume?: string;
  set?: Values;
  json?: true;
}

/** Returns the exit status. */
export async function playRows(
  command: Command,
  file: string,
  options: RowsOptions,
  connect: () => Promise<Connection>,
): Promise<number> {
  const { out, resume, json } = options;
  const { request, bytes, sheet } = await checked(command, file, options);
  const defaulted = Object.keys(sheet.recipe.inputs).filter(
    (name) => !sheet.columns.has(name) && !(name in request.values),
  );
  if (defaulted.length > 0)
    console.error(`No column has these inputs, so every row takes their defaults: ${defaulted.join(', ')}.`);

  const results = sheet.rows.map(({ line }, index): RowResult => ({ row: index + 1, line, outcome: 'not-run' }));
  let id: string | undefined;
  function onProgress(update: RowsUpdate): void {
    if ('id' in update) return console.error(`Playing ${results.length} rows as run ${(id = update.id)}.`);
    results[update.row.row - 1] = update.row;
    if (update.hasEnded) console[json ? 'error' : 'log'](plainText(describeRow(update.row, results.length)));
  }

  // The app is told to stop and is then waited for, so that the results say how the last row ended.
  const leaving = new AbortController();
  for (const signal of SIGNALS) process.once(signal, () => leaving.abort());
  const connection = await connect();
  let result: RowsResult | { mistake: string } | undefined;
  try {
    const input = { ...request, resume, upload: await upload(connection, bytes) };
    result = await connection.ask<typeof result & object, RowsUpdate>('rows:play', input, {
      onProgress,
      signal: leaving.signal,
    });
    if ('mistake' in result) return command.error(plainText(`${result.mistake} Nothing ran.`));
    console.log(json ? plainJson(result) : plainText(describe(result, file)));
    return result.outcome === 'done' ? 0 : 1;
  } finally {
    connection.close();
    const isDone = result && 'outcome' in result && result.outcome === 'done';
    if (id && !isDone) console.error(`To go on with the rows that are left, add: --resume ${id}`);
    if (id && out) writeFileSync(out, resultsCsv(sheet, results), { mode: 0o600 });
  }
}

/** Ends the command with the mistake, if a file has one. */
async function checked(
  command: Command,
  file: string,
  { rows, out, set: values = {} }: RowsOptions,
): Promise<{ request: PlayRequest; bytes: Buffer; sheet: Sheet }> {
  let path = file;
  try {
    const request = { source: await readRecipeFile(file), values };
    parseRecipe(request.source);
    const bytes = await buffer(createReadStream((path = rows), { end: ROW_LIMITS.bytes }));
    const sheet = openSheet(request, bytes);
    await checkRows(sheet);
    if (out !== undefined) checkOut((path = out), [file, rows]);
    return { request, bytes, sheet };
  } catch (error) {
    return command.error(plainText(`${path}: ${(error as Error).message.replace(/\.?$/, '.')} Nothing ran.`));
  }
}

function checkOut(out: string, inputs: string[]): void {
  const existing = statSync(out, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error('That is a folder. Give --out the name of a file');
  if (inputs.map((path) => statSync(path)).some(({ dev, ino }) => dev === existing?.dev && ino === existing.ino))
    throw new Error('The results would be written over this file. Give --out another');
  accessSync(existing ? out : dirname(out), constants.W_OK);
}

async function upload(connection: Connection, bytes: Buffer): Promise<string | undefined> {
  let id: string | undefined;
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    id = await connection.ask<string>('rows:add', {
      upload: id,
      base64: bytes.toString('base64', at, at + PIECE_BYTES),
    });
  return id;
}

function describeRow({ row, outcome, outputs = {} }: RowResult, total: number): string {
  const read = Object.entries(outputs).map(([name, value]) => `, ${name}: ${JSON.stringify(value)}`);
  return `row ${row} of ${total}: ${outcome}${read.join('')}`;
}

function describe({ outcome, name, block, rowCounts = {} }: RowsResult, file: string): string {
  const counts = Object.entries(rowCounts).map(([each, count]) => `${count} ${each}`);
  const head = `${outcome}: ${name} (rows: ${counts.join(', ') || 'none played'})`;
  if (!block) return head;
  const row = block.row ? `in row ${block.row}, ` : '';
  return `${head}\nStopped ${row}at step ${block.step} (${file}, line ${block.line}): ${block.message}`;
}
