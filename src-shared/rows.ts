// Playing a recipe once for each row of a CSV file.
import { z } from 'zod';
import { fromMain } from './channel.ts';
import type { RowTable } from './events.ts';
import { runIdSchema } from './history/record.ts';
import { playSchema, type PlayResult, type RowOutcome, type Values } from './recipes.ts';

export const ROW_LIMITS = { rows: 10_000, bytes: 16 * 1024 * 1024 };

export interface RowResult {
  /** Counts the file's rows of data from 1. `line` is where it begins in the file. */
  row: number;
  line: number;
  outcome: RowOutcome;
  outputs?: Values;
  block?: PlayResult['block'];
}

export type RowsResult = PlayResult & { rows: RowResult[] };

/** What the caller hears meanwhile: the id to resume with, and each change of a row. A row that `hasEnded` changes no more. */
export type RowsUpdate = { id: string } | { row: RowResult; hasEnded: boolean };

/** How far the play that is under way has come. */
export interface RowsProgress {
  taskId: string;
  name: string;
  done: number;
  total: number;
}

/** What the person is told of a file before anything runs. */
export interface RowsPreview {
  table: RowTable;
  /** An earlier play of these rows that has left some undone. With `whyNot`, it cannot be resumed. */
  unfinished?: { id: string; left: number; whyNot?: string };
}

const rowsSchema = playSchema.extend({ bytes: z.instanceof(Uint8Array) });

export const ROW_CHANNELS = {
  'rows:preview': fromMain(rowsSchema),
  'rows:play': fromMain(rowsSchema.extend({ resume: runIdSchema.optional() })),
  'rows:results': fromMain(z.undefined()),
  'rows:save': fromMain(z.undefined()),
};

export interface RowAnswers {
  'rows:preview': RowsPreview | { problem: string };
  /** Why it cannot be played. */
  'rows:play': string | undefined;
  /** Of the latest play. */
  'rows:results': { table: RowTable; outputs: string[]; results: RowResult[] } | undefined;
  /** False if the person cancelled. */
  'rows:save': boolean;
}
