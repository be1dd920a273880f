// What became of each row, kept so that no row is done twice. It holds no row's values, and grants nothing.
import { createHash } from 'node:crypto';
import {
  appendFileSync,
  closeSync,
  existsSync,
  fdatasyncSync,
  ftruncateSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { ROW_OUTCOMES, valuesSchema } from '../../../src-shared/recipes.ts';
import { redact } from '../../../src-shared/redact.ts';
import { quote } from '../../supervisor/blocked.ts';
import { Mistake } from '../recipes/mistake.ts';
import { shownValues, type Sheet } from './sheet.ts';

const ENDING = '.jsonl';
const headSchema = z.object({ batch: z.string(), name: z.string() });
const entrySchema = z.object({ key: z.string(), outcome: z.enum(ROW_OUTCOMES), outputs: valuesSchema.optional() });

export type Entry = z.infer<typeof entrySchema>;

/** A first run and all that have resumed it. `batch` is the first one's id, and `bytes` the length of its whole lines. */
export interface Past extends z.infer<typeof headSchema> {
  runId: string;
  bytes: number;
  /** The latest entry of each row, by its key. */
  rows: Map<string, Entry>;
}

/** A row is known by its values and by how many like it come before, so its file may be sorted or mended meanwhile. */
export function keysOf(sheet: Sheet): string[] {
  const names = [...sheet.columns.keys()];
  const seen = new Map<string, number>();
  return sheet.rows.map((row) => {
    const values = shownValues(sheet, row).map((value, at) => JSON.stringify([names[at], value]));
    const hash = createHash('sha256').update(values.toSorted().join()).digest('hex').slice(0, 32);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return `${hash}-${seen.get(hash)}`;
  });
}

/** The rows of an earlier run that the file no longer has, since they were changed or removed. */
export function lostFrom(past: Past, keys: string[]): Entry[] {
  const present = new Set(keys);
  return [...past.rows.values()].filter(({ key }) => !present.has(key));
}

export class Journal {
  readonly #file: number;

  constructor(file: number) {
    this.#file = file;
  }

  /** It is on the disk when this returns. */
  write(entries: Entry[]): void {
    const lines = entries.map(({ key, outcome, outputs }) => {
      const kept = outputs && Object.fromEntries(Object.entries(outputs).map(([name, value]) => [name, redact(value)]));
      return `${JSON.stringify({ key, outcome, outputs: kept })}\n`;
    });
    appendFileSync(this.#file, lines.join(''));
    if (entries.some(({ outcome }) => outcome === 'unsure')) fdatasyncSync(this.#file);
  }

  close(): void {
    closeSync(this.#file);
  }
}

/** One file for each batch. Each run that resumes it gets another name for the same file, so any of their ids will do. */
export class Journals {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, 'rows');
  }

  begin(runId: string, name: string, past?: Past): Journal {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    if (past) linkSync(this.#pathOf(past.runId), this.#pathOf(runId));
    const file = openSync(this.#pathOf(runId), 'a', 0o600);
    // A crash may have cut the last line short. Its row had not begun, or is unsure by the line before.
    if (past) ftruncateSync(file, past.bytes);
    else appendFileSync(file, `${JSON.stringify({ batch: runId, name })}\n`);
    return new Journal(file);
  }

  read(runId: string): Past {
    if (!/^[\da-f-]+$/.test(runId) || !existsSync(this.#pathOf(runId)))
      throw new Mistake('noJournal', { id: quote(runId) });
    const all = readFileSync(this.#pathOf(runId));
    const bytes = all.lastIndexOf('\n') + 1;
    try {
      const [head, ...entries] = all
        .toString('utf8', 0, bytes - 1)
        .split('\n')
        .map((line): unknown => JSON.parse(line));
      const rows = new Map(entries.map((line) => entrySchema.parse(line)).map((entry) => [entry.key, entry]));
      return { ...headSchema.parse(head), runId, bytes, rows };
    } catch {
      throw new Mistake('brokenJournal', { id: quote(runId) });
    }
  }

  /** The runs that have played rows, the latest first. */
  list(): string[] {
    const files = existsSync(this.#folder) ? readdirSync(this.#folder).filter((file) => file.endsWith(ENDING)) : [];
    return files
      .map((file) => ({ id: file.slice(0, -ENDING.length), at: statSync(join(this.#folder, file)).mtimeMs }))
      .toSorted((a, b) => b.at - a.at)
      .map(({ id }) => id);
  }

  /** What a run has read goes when that run is deleted from the history. */
  keepOnly(isKept: (runId: string) => boolean): void {
    for (const id of this.list()) if (!isKept(id)) rmSync(this.#pathOf(id));
  }

  #pathOf(runId: string): string {
    return join(this.#folder, runId + ENDING);
  }
}
