import { Mutex } from 'async-mutex';
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import type { Client, SupervisorEvent } from '../../src-shared/events.ts';
import type {
  MissReason,
  Query,
  RecordProblem,
  Retention,
  RunPage,
  RunSummary,
  StoredEvent,
  StoreSize,
} from '../../src-shared/history/record.ts';
import { tell, type Story } from '../../src-shared/history/story.ts';
import { history as messages } from '../../src-shared/messages/history.ts';
import type { Picture, Result } from '../../src-shared/protocol/results.ts';
import type { PlayResult } from '../../src-shared/recipes.ts';
import { mapStrings } from '../../src-shared/redact.ts';
import type { RunEvent } from '../../src-shared/runs.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';
import { Intake } from './intake.ts';
import { prune, removeAll, removeRun } from './removal.ts';
import type { Store } from './store.ts';
import { Writer, type Job } from './writer.ts';

/** The record of every run. It says `changed` when a run does, and `problem` when one comes or goes. */
export class History extends EventEmitter<{ changed: []; removed: []; problem: [] }> {
  readonly folder: string;
  readonly #writer: Writer;
  readonly #removing = new Mutex();
  #scrub: Supervisor['scrub'] = (_taskId, text) => text;

  /** Never throws: a store that cannot be opened is a `problem`. */
  constructor(home: string) {
    super();
    this.folder = join(home, 'history');
    this.#writer = new Writer(this.folder, () => this.emit('problem'));
  }

  get problem(): RecordProblem | undefined {
    return this.#writer.problem;
  }

  /** For the supervisor: why no input may be sent now. */
  readonly recordProblem = (): string | undefined =>
    this.problem && messages.en.problems[this.problem.kind].replace('{{folder}}', () => this.folder);

  /** Records all that the supervisor says, each event before its listener returns. */
  follow({ controls, onSecret, scrub }: Pick<Supervisor, 'controls' | 'onSecret' | 'scrub'>): void {
    const intake = new Intake();
    this.#scrub = scrub;
    controls.subscribe((event: SupervisorEvent) => intake.take(event).forEach((item) => this.#write(item)));
    onSecret((taskId, secret) => this.#write({ taskId, secret }));
  }

  /** Adds what the runner says to the run of that task. `ended` gives the run its outcome. */
  readonly recordRun = ({ runId, ...event }: RunEvent): void =>
    this.#write({ taskId: runId, event: mapStrings(event, (text) => this.#scrub(runId, text)) });

  /** Gives the run of a recipe its outcome. */
  readonly recordPlayed = ({ id, outcome, block }: PlayResult): void =>
    this.#write({ taskId: id, event: { type: 'played', outcome, block, time: Date.now() } });

  /** Records a scheduled time that passed without a run, and returns the id of that record. */
  recordMissed({ time, reason, ...task }: { goal: string; client: Client; time: number; reason: MissReason }): string {
    const id = randomUUID();
    this.#write({ taskId: id, event: { type: 'task-started', task: { id, ...task }, time } });
    this.#write({ taskId: id, event: { type: 'missed', reason, time } });
    return id;
  }

  /** Newest first. This and all that follows throw if the store cannot be opened, or the run is unknown. */
  list(query: Query = {}): RunPage {
    return this.#store.list(query);
  }

  has(id: string): boolean {
    return this.#store.find(id) !== undefined;
  }

  find(id: string): RunSummary {
    const run = this.#store.find(id);
    if (!run) throw new Error(`There is no run with the id ${JSON.stringify(id)}`);
    return run;
  }

  /** The same, for a run that has ended. */
  finished(id: string): RunSummary {
    const run = this.find(id);
    if (run.outcome === 'running') throw new Error('That run is still under way. End or stop it first');
    return run;
  }

  async story(id: string): Promise<Story> {
    const run = this.find(id);
    return tell(run, (await Array.fromAsync(this.#store.slices(id, true))).flat());
  }

  /** A run's events in full, a slice at a time. */
  events(id: string): AsyncGenerator<StoredEvent[]> {
    return this.#store.slices(this.find(id).id);
  }

  /** The exact result that a delivery of the receipt carried. */
  reply(seq: number): Result | undefined {
    const event = this.#store.event(seq);
    return event?.type === 'replied' ? event.result : undefined;
  }

  picture(file: string): Promise<Picture | undefined> {
    return this.#store.pictures.read(file);
  }

  size(): StoreSize {
    return this.#store.size();
  }

  async delete(id: string): Promise<void> {
    const run = this.finished(id);
    await this.#remove((store) => removeRun(store, run.id));
  }

  /** Deletes every run that has ended. */
  clear(): Promise<void> {
    return this.#remove(removeAll);
  }

  prune(retention: Retention, now = Date.now()): Promise<void> {
    return this.#remove((store) => prune(store, retention, now));
  }

  close(): void {
    this.#writer.close();
  }

  get #store(): Store {
    const { store } = this.#writer;
    if (!store) throw new Error(this.recordProblem() ?? 'Chaperone is quitting');
    return store;
  }

  #write(job: Job): void {
    this.#writer.write(job);
    this.emit('changed');
  }

  async #remove(work: (store: Store) => Promise<boolean>): Promise<void> {
    if (!(await this.#removing.runExclusive(() => this.#writer.withRoom(() => work(this.#store))))) return;
    // This may have made the room that the backlog waits for.
    this.#writer.flush();
    this.emit('removed');
    this.emit('changed');
  }
}
