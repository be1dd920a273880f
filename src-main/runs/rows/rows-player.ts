import { EventEmitter } from 'node:events';
import type { RowsProgress, RowsResult, RowsUpdate } from '../../../src-shared/rows.ts';
import { quote } from '../../supervisor/blocked.ts';
import { Mistake } from '../recipes/mistake.ts';
import type { Player, PlayOptions } from '../recipes/player.ts';
import { Batch, isFinished, KEPT } from './batch.ts';
import { keysOf, lostFrom, type Journals, type Past } from './journal.ts';
import { checkRows, type Sheet } from './sheet.ts';

/** How many of the latest plays are looked through for one that a file could go on with. */
const MOST_SEARCHED = 20;

interface RowsOptions extends PlayOptions {
  /** The id of the run to go on with. */
  resume?: string;
  onUpdate?(this: void, update: RowsUpdate): void;
}

/** An earlier play that has left some of a file's rows undone. */
interface Unfinished {
  id: string;
  left: number;
  /** Why it cannot be resumed with this file. */
  whyNot?: Mistake;
}

/** Whether any of these rows may have gone out in that play: one that it knows, or an unsure one that has been changed since. */
function mayHavePlayed(past: Past, keys: string[]): boolean {
  const known = keys.flatMap((key) => past.rows.get(key) ?? []);
  const isChanged = known.length > 0 && known.length < keys.length;
  return (
    known.some(({ outcome }) => KEPT.includes(outcome)) ||
    (isChanged && lostFrom(past, keys).some(({ outcome }) => outcome === 'unsure'))
  );
}

/** Plays recipes for rows, and goes on with plays that were cut short. */
export class RowsPlayer extends EventEmitter<{ progress: [RowsProgress | undefined] }> {
  /** The latest play that was allowed to begin. */
  latest: Batch | undefined;
  readonly #player: Player;
  readonly #journals: Journals;
  readonly #underWay = new Set<string>();

  constructor(player: Player, journals: Journals) {
    super();
    this.#player = player;
    this.#journals = journals;
  }

  /** Throws a Mistake before anything runs, if a row could not be played or the run cannot be resumed. */
  async play(sheet: Sheet, { resume, onUpdate, ...options }: RowsOptions = {}): Promise<RowsResult> {
    await checkRows(sheet);
    const past = resume === undefined ? undefined : this.#journals.read(resume);
    const whyNot = past && this.#whyNotResume(past, sheet, keysOf(sheet));
    if (whyNot) throw whyNot;
    let [batchId, taskId, done] = [
      past?.batch,
      '',
      [...(past?.rows.values() ?? [])].filter(({ outcome }) => isFinished(outcome)).length,
    ];
    const batch: Batch = new Batch(sheet, this.#journals, past, (update) => {
      if ('id' in update) taskId = update.id;
      else if (update.hasEnded && isFinished(update.row.outcome)) done++;
      this.#underWay.add((batchId ??= taskId));
      this.latest = batch;
      if ('id' in update || update.hasEnded)
        this.emit('progress', { taskId, name: sheet.recipe.name, done, total: sheet.rows.length });
      onUpdate?.(update);
    });
    if (batchId) this.#underWay.add(batchId);
    try {
      return { ...(await this.#player.run(sheet.recipe, options, batch)), rows: batch.results };
    } finally {
      if (batchId) this.#underWay.delete(batchId);
      this.emit('progress', undefined);
    }
  }

  /**
   * The latest play of these rows, if it has done some and left others. One that cannot be resumed counts too, since playing
   * the file afresh would do its rows twice. Another name may be the same recipe's, from before it was renamed.
   */
  unfinished(sheet: Sheet): Unfinished | undefined {
    const keys = keysOf(sheet);
    let past: Past | undefined;
    for (const id of this.#journals.list().slice(0, MOST_SEARCHED)) {
      try {
        const each = this.#journals.read(id);
        if (!mayHavePlayed(each, keys)) continue;
        const isOwn = each.name === sheet.recipe.name;
        if (isOwn || !past) past = each;
        if (isOwn) break;
      } catch (error) {
        if (!(error instanceof Mistake)) throw error;
      }
    }
    const left = keys.filter((key) => !isFinished(past?.rows.get(key)?.outcome)).length;
    return past && left > 0 ? { id: past.runId, left, whyNot: this.#whyNotResume(past, sheet, keys) } : undefined;
  }

  #whyNotResume(past: Past, { recipe }: Sheet, keys: string[]): Mistake | undefined {
    if (this.#underWay.has(past.batch)) return new Mistake('stillPlaying');
    if (past.name !== recipe.name) return new Mistake('otherRecipe', { name: quote(past.name) });
    // A row that was done and has been changed since would look new.
    const lost = lostFrom(past, keys).filter(({ outcome }) => isFinished(outcome));
    return lost.length > 0 ? new Mistake('otherRows', { number: lost.length }) : undefined;
  }
}
