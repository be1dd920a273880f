// Whether a row costs the same at the end of a long file as at its start. `npm run bench:rows -- simulated` runs one part.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { History } from '../../src-main/history/history.ts';
import { Player } from '../../src-main/runs/recipes/player.ts';
import { Journals } from '../../src-main/runs/rows/journal.ts';
import { RowsPlayer } from '../../src-main/runs/rows/rows-player.ts';
import { ROW_LIMITS } from '../../src-shared/rows.ts';
import { CLI } from '../../test-support/app/app.ts';
import { guestSite, guestsOf } from '../../test-support/app/guests.ts';
import { onStage, timed } from '../../test-support/app/stage.ts';
import { createForm } from '../../test-support/supervisor/form.ts';
import { peopleCsv, playRows } from '../../test-support/supervisor/rows.ts';

const REAL_ROWS = Number(process.env.ROWS ?? 500);
const PARTS = 5;

/** Gives the function to call after each row. `cost` is in milliseconds, and `memory` in bytes. */
function meter(rows: number, cost: () => number, memory: () => number): () => void {
  let [done, since] = [0, cost()];
  return () => {
    if (++done === 1) since = cost();
    if (done % (rows / PARTS) !== 0) return;
    console.log(
      `  to row ${done}: ${((cost() - since) / (rows / PARTS)).toFixed(1)} ms a row, ${(memory() / 1e6).toFixed(0)} MB`,
    );
    since = cost();
  };
}

/** The real supervisor, history and journal, on a simulated screen whose waits take no time. */
async function simulated(): Promise<void> {
  console.log('Simulated screen: processor time, and the heap after a collection');
  const home = mkdtempSync(join(tmpdir(), 'chaperone-'));
  const { world, sent } = createForm(['Name', 'Count']);
  const history = new History(home);
  history.follow(world);
  const cpu = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1_000;
  const afterRow = meter(ROW_LIMITS.rows, cpu, () => (globalThis.gc!(), process.memoryUsage().heapUsed));
  function onUpdate({ hasEnded }): void {
    // These two are the test rig's own records.
    world.events.length = world.screen.log.length = 0;
    if (hasEnded) afterRow();
  }
  const player = new RowsPlayer(new Player(world), new Journals(home));
  const { id, prompts } = await playRows(world, player, { csv: peopleCsv(ROW_LIMITS.rows), onUpdate });
  if (sent.length !== ROW_LIMITS.rows) process.exitCode = 1;
  const opening = await timed(() => history.story(id));
  console.log(
    `  ${sent.length} sent with ${prompts.length} prompts. The run opens in ${(opening / 1_000).toFixed(1)} s.`,
  );
  history.close();
  rmSync(home, { recursive: true });
}

async function real(): Promise<void> {
  console.log('The built app and the background browser: time on the clock, and the main process’s resident memory');
  await onStage({ settings: { showLiveView: false } }, async ({ desktop, app }) => {
    const guests = guestsOf(REAL_ROWS);
    const site = await guestSite(desktop, guests, { inBackground: true });
    const status = (): string => readFileSync(`/proc/${app.electron.process().pid}/status`, 'utf8');
    const afterRow = meter(
      REAL_ROWS,
      () => performance.now(),
      () => Number(/VmRSS:\s+(\d+)/.exec(status())![1]) * 1_024,
    );
    const { stdout } = desktop.spawn('node', [CLI, 'play', site.recipe, '--rows', site.rows]);
    const lines = createInterface(stdout)[Symbol.asyncIterator]();
    for (const answer of ['Allow viewing', 'Allow operating', 'Confirm all']) await app.answer(answer);
    for await (const line of lines) (line.startsWith('row ') ? afterRow : console.log)(`  ${line}`);
    const isExact = JSON.stringify(site.invited()) === JSON.stringify(guests);
    console.log(
      `  The server got ${site.invited().length} rows, ${isExact ? 'each exactly once' : 'NOT as in the file'}.`,
    );
    if (!isExact) process.exitCode = 1;
    site.close();
  });
}

const asked = process.argv.slice(2);
for (const [name, part] of Object.entries({ simulated, real }))
  if (asked.length === 0 || asked.includes(name)) await part();
console.log(`Load average: ${loadavg()[0].toFixed(1)}`);
