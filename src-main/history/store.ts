import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { TaskInfo } from '../../src-shared/events.ts';
import type {
  Query,
  Recorded,
  RunPage,
  RunState,
  RunSummary,
  StoredEvent,
  StoreSize,
} from '../../src-shared/history/record.ts';
import { conceal, mapStrings, redact, type Secret } from '../../src-shared/redact.ts';
import { Database } from './database.ts';
import { Pictures, type PictureFile } from './pictures.ts';
import { HAS_READ, phrasesOf, termsOf } from './search.ts';

/** How many events are read before the main thread is given back. */
const SLICE = 500;
const PAGE = 100;

/** A run's goal and client are those of its first event. */
const SUMMARY = `SELECT id, started, outcome, steps,
  (SELECT json FROM events WHERE run = key ORDER BY seq LIMIT 1) AS first FROM runs`;

interface SummaryRow extends Pick<RunSummary, 'id' | 'outcome' | 'steps'> {
  started: number;
  first: string;
}

/** The runs and their events. A run on its way out has the outcome `deleted`, and is shown nowhere. */
export class Store {
  readonly db: Database;
  readonly pictures: Pictures;
  /** Phrases that their run has been given already. */
  readonly #indexed = new LRUCache<string, true>({ max: 2_000 });

  /** The caller is the only app with this folder, so a run that is still under way died with an earlier one. */
  constructor(folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.db = new Database(join(folder, 'history.db'));
    try {
      chmodSync(folder, 0o700);
      this.pictures = new Pictures(this.db, join(folder, 'frames'));
      this.db.run("UPDATE runs SET outcome = 'interrupted' WHERE outcome = 'running'");
    } catch (error) {
      this.db.close();
      throw error;
    }
  }

  /** Adds an event to the run of this task. All stored text passes through here. */
  append(taskId: string, told: Recorded, picture?: PictureFile): void {
    const event = mapStrings(told, redact);
    const known = this.#runOf(taskId);
    if (picture && known !== undefined) this.pictures.add(known, picture);
    if (event.type === 'revealed' && event.retracts && known !== undefined) this.#retract(known, event);
    const indexed = this.db.transaction(() => {
      const run = event.type === 'task-started' ? this.#begin(event.task, event.time) : known;
      if (run === undefined) return [];
      const { key: seq } = this.db.run('INSERT INTO events (run, json) VALUES (?, ?)', run, JSON.stringify(event));
      if (event.type === 'call-started') {
        this.db.run('UPDATE runs SET steps = steps + ? WHERE key = ?', event.steps.length, run);
      }
      const outcome = outcomeAfter(event);
      if (outcome) this.db.run('UPDATE runs SET outcome = ? WHERE id = ?', outcome, taskId);
      const fresh = phrasesOf(event).filter((phrase) => !this.#indexed.has(`${run} ${phrase}`));
      if (fresh.length > 0) this.db.run('INSERT INTO phrases VALUES (?, ?, ?)', seq, run, fresh.join(' '));
      return fresh.map((phrase) => `${run} ${phrase}`);
    });
    for (const phrase of indexed) this.#indexed.set(phrase, true);
  }

  /** Takes a text out of all that this task's run has stored, and leaves no copy of it in the files. */
  purge(taskId: string, secret: Secret): void {
    const run = this.#runOf(taskId);
    if (run === undefined) return;
    this.#rewrite(run, JSON.stringify(secret.text).slice(1, -1), (event) =>
      mapStrings(event, (text) => conceal(text, secret)),
    );
  }

  /** Newest first. */
  list({ text = '', outcome, client, since, offset = 0, limit = PAGE, hidesReadings }: Query): RunPage {
    const keys = this.db.keys(
      `SELECT key FROM runs WHERE outcome != 'deleted' AND outcome = coalesce(?, outcome)
         AND client = coalesce(?, client) AND started >= ? ORDER BY started DESC, key DESC`,
      outcome ?? null,
      client ?? null,
      since ?? 0,
    );
    const terms = termsOf(text);
    const found = terms.reduce((left, term) => this.#containing(left, term), keys);
    const hidden = new Set(hidesReadings && terms.length > 0 ? this.#containing(found, HAS_READ) : []);
    const isInGoal = ({ goal }: RunSummary): boolean => terms.every((term) => termsOf(goal).join('').includes(term));
    const matching = found.filter((key) => !hidden.has(key) || this.#summaries('key', key).some(isInGoal));
    const runs = matching.slice(offset, offset + limit).flatMap((key) => this.#summaries('key', key));
    return { runs, total: matching.length };
  }

  find(id: string): RunSummary | undefined {
    return this.#summaries('id', id)[0];
  }

  /** A run's events in order, a slice at a time. `brief` leaves out the bulk of each reply: the text of the screen. */
  async *slices(id: string, brief = false): AsyncGenerator<StoredEvent[]> {
    const json = brief ? "json_remove(json, '$.result.text', '$.result.matches', '$.result.windows')" : 'json';
    const run = this.#runOf(id) ?? null;
    for (let last = 0; ; await breathe()) {
      const events = this.#events(
        `SELECT seq, ${json} AS json FROM events WHERE run = ? AND seq > ? ORDER BY seq LIMIT ${SLICE}`,
        run,
        last,
      );
      if (events.length === 0) return;
      last = events.at(-1)!.seq;
      yield events;
    }
  }

  event(seq: number): StoredEvent | undefined {
    return this.#events('SELECT seq, json FROM events WHERE seq = ?', seq)[0];
  }

  size(): StoreSize {
    const [size] = this.db.all<StoreSize>(
      `SELECT (SELECT count(*) FROM runs WHERE outcome != 'deleted') AS runs,
         (SELECT total(bytes) FROM files) + page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size`,
    );
    return { ...size! };
  }

  #runOf(taskId: string): number | undefined {
    return this.db.column<number>('SELECT run FROM tasks WHERE id = ?', taskId)[0];
  }

  /** A child task joins its parent's run. */
  #begin({ id, parent, client }: TaskInfo, time: number): number | undefined {
    const sql = "INSERT INTO runs (id, started, client, outcome) VALUES (?, ?, ?, 'running')";
    const run = parent ? this.#runOf(parent) : this.db.run(sql, id, Math.round(time), client.kind).key;
    if (run !== undefined) this.db.run('INSERT INTO tasks VALUES (?, ?)', id, run);
    return run;
  }

  /** Puts what is now shown of a step in place of all that was shown of it before. */
  #retract(run: number, { taskId, call, index, step, intent }: Recorded & { type: 'revealed' }): void {
    this.#rewrite(run, `"call":${call},"index":${index},`, (old) =>
      old.type === 'revealed' && old.taskId === taskId ? { ...old, step, intent } : old,
    );
  }

  /**
   * Changes the run's events whose JSON holds `part`, and their phrases. Rows are blanked in place first, because a change
   * of length can move their neighbours and leave copies of them.
   */
  #rewrite(run: number, part: string, change: (event: Recorded) => Recorded): void {
    const rows = this.db
      .all<{ seq: number; json: string }>('SELECT seq, json FROM events WHERE run = ? AND instr(json, ?)', run, part)
      .map(({ seq, json }) => ({ seq, json, event: change(JSON.parse(json) as Recorded) }))
      .filter(({ json, event }) => JSON.stringify(event) !== json);
    if (rows.length === 0) return;
    const blank = (column: string): string => `${column} = printf('%*s', length(CAST(${column} AS BLOB)), '')`;
    this.db.transaction(() => {
      for (const { seq } of rows) {
        this.db.run(`UPDATE events SET ${blank('json')} WHERE seq = ?`, seq);
        this.db.run(`UPDATE phrases SET ${blank('text')} WHERE seq = ?`, seq);
      }
      for (const { seq, event } of rows) {
        this.db.run('UPDATE events SET json = ? WHERE seq = ?', JSON.stringify(event), seq);
        this.db.run('UPDATE phrases SET text = ? WHERE seq = ?', phrasesOf(event).join(' '), seq);
      }
    });
    this.db.clearLog();
  }

  /** The fewer runs are left, the better it is to look at theirs alone than to scan every phrase. */
  #containing(keys: number[], term: string): number[] {
    const found = new Set(
      keys.length > 1_000
        ? this.db.keys('SELECT run AS key FROM phrases WHERE instr(text, ?)', term)
        : this.db.keys(
            'SELECT value AS key FROM json_each(?) WHERE EXISTS (SELECT 1 FROM phrases WHERE run = value AND instr(text, ?))',
            JSON.stringify(keys),
            term,
          ),
    );
    return keys.filter((key) => found.has(key));
  }

  #summaries(column: 'id' | 'key', value: string | number): RunSummary[] {
    return this.db
      .all<SummaryRow>(`${SUMMARY} WHERE ${column} = ? AND outcome != 'deleted'`, value)
      .map(({ id, started, outcome, steps, first }) => {
        const { goal = '', client } = (JSON.parse(first) as { task: TaskInfo }).task;
        return { id, goal, outcome, client, startedAt: started, steps };
      });
  }

  #events(sql: string, ...values: (number | null)[]): StoredEvent[] {
    return this.db
      .all<{ seq: number; json: string }>(sql, ...values)
      .map(({ seq, json }) => Object.assign(JSON.parse(json) as Recorded, { seq }));
  }
}

function outcomeAfter(event: Recorded): RunState | undefined {
  if (event.type === 'task-ended') return event.why === 'stopped' ? 'stopped' : 'ended';
  if (event.type === 'ended') return event.result.outcome;
  if (event.type === 'played') return event.outcome;
  return event.type === 'missed' ? 'missed' : undefined;
}
