// Runs are removed a little at a time, so that the main thread can answer Stop in between.
import { setImmediate as breathe } from 'node:timers/promises';
import type { Retention } from '../../src-shared/history/record.ts';
import type { Database } from './database.ts';
import { isDiskFull } from './disk-reserve.ts';
import type { Store } from './store.ts';

const FILES_AT_ONCE = 20;
/** The log must hold this many rows at once, and on a full disk it has only the reserve's room. */
const ROWS_AT_ONCE = 25;
const DAY_MS = 86_400_000;

/** Removes a run that has ended, with the pictures that no other run uses. */
export const removeRun = (store: Store, id: string): Promise<boolean> => removeWhere(store, 'id = ?', [id]);

export const removeAll = (store: Store): Promise<boolean> => removeWhere(store, 'true', []);

/** Removes what is too old, then the oldest until the rest fits. The latest run is never removed for its size. */
export async function prune(store: Store, { days, megabytes }: Retention, now: number): Promise<boolean> {
  const aged = await removeWhere(store, "outcome = 'deleted' OR started < ?", [days > 0 ? now - days * DAY_MS : 0]);
  const isTooLarge = (): boolean => store.size().bytes > megabytes * 1e6;
  return (await removeWhere(store, 'key < (SELECT max(key) FROM runs)', [], isTooLarge)) || aged;
}

/** Removes in the order of recording, which a wrong clock cannot upset. True if any run was removed. */
async function removeWhere(
  store: Store,
  where: string,
  values: (string | number)[],
  goOn = () => true,
): Promise<boolean> {
  if (!goOn()) return false;
  const sql = `SELECT key FROM runs WHERE outcome != 'running' AND (${where}) ORDER BY key`;
  const keys = store.db.column<number>(sql, ...values);
  for (const key of keys) {
    await remove(store, key);
    if (!goOn()) break;
  }
  if (keys.length > 0) store.db.clearLog();
  return keys.length > 0;
}

/** Once it is marked, a removal that a kill cuts short is finished by the next pruning. */
async function remove({ db, pictures }: Store, run: number): Promise<void> {
  write(db, () => {
    db.transaction(() => {
      db.run("UPDATE runs SET outcome = 'deleted' WHERE key = ?", run);
      db.run('DELETE FROM tasks WHERE run = ?', run);
    });
  });
  do await breathe();
  while (write(db, () => pictures.release(run, FILES_AT_ONCE)) > 0);
  for (const table of ['events', 'phrases']) {
    const sql = `DELETE FROM ${table} WHERE seq IN (SELECT seq FROM ${table} WHERE run = ? LIMIT ${ROWS_AT_ONCE})`;
    while (write(db, () => db.run(sql, run)).changes === ROWS_AT_ONCE) await breathe();
  }
  write(db, () => db.run('DELETE FROM runs WHERE key = ?', run));
}

/** What has been deleted gives its room back only when the log is emptied, so a write that finds no room does that. */
function write<T>(db: Database, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    db.clearLog();
    return work();
  }
}
