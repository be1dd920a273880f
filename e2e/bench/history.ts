// Fills a store with 10,000 runs of 10 steps and one of 1,000, then times the store and the real viewer on it.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { History } from '../../src-main/history/history.ts';
import { pictureOf, scripted } from '../../test-support/history/runs.ts';
import { App } from '../../test-support/app/app.ts';
import { TestDesktop } from '../../test-support/desktop/desktop.ts';
import { Person } from '../../test-support/desktop/person.ts';

const RUNS = 10_000;
const LONG = 1_000;
const TIMES = 9;
const WORDS = '메모 주문 서점 일정 보고서 사진 견적서 회의록 invoice order calendar report draft receipt'.split(' ');
const SCREEN_TEXT = 'button "저장" [120, 48]\ntext "Quarterly report" [300, 96]\n'.repeat(60);

const word = (n: number) => WORDS[n % WORDS.length];
const rows = {};
function report(name: string, times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)].map((ms) => Number(ms.toFixed(1)));
  rows[name] = { 'median ms': median, 'worst ms': worst };
}

async function measure(name: string, work: (round: number) => unknown, rounds = TIMES) {
  const times = [];
  const cpu = process.cpuUsage();
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await work(round);
    times.push(performance.now() - start);
  }
  report(name, times);
  // On a busy machine, this says more than the clock does.
  const { user, system } = process.cpuUsage(cpu);
  rows[name]['mean CPU ms'] = Number(((user + system) / rounds / 1_000).toFixed(1));
}

const desktop = await TestDesktop.start();
const person = new Person(desktop.env.DISPLAY);
try {
  const home = (desktop.env.CHAPERONE_HOME = join(desktop.folder, 'chaperone'));
  const history = new History(home);
  const start = scripted(history);
  const click = (run, n: number, seen = {}) =>
    run.do(
      { action: 'click', at: [n % 1280, 40] },
      {
        intent: `${word(n)} 항목 ${n} 열기`,
        hit: `button ${word(n + 3)} ${n % 97}`,
        at: { x: n % 1280, y: 40 },
        ...seen,
      },
    );
  for (let n = 0; n < RUNS; n++) {
    const run = start(`${word(n)} ${word(n >> 4)} 정리하기 ${n}`, { time: Date.now() - (RUNS - n) * 60_000 }).look();
    for (let step = 0; step < 10; step++) click(run, n * 10 + step, { title: `${word(n)} ${step % 3}` });
    run.end();
  }

  // A real JPEG, which ignores the bytes after its end that make each copy a file of its own.
  const path = join(desktop.folder, 'frame.jpg');
  await desktop.run('convert', '-size', '1280x800', '-seed', '1', 'plasma:', '-quality', '70', path);
  const jpeg = readFileSync(path);
  const picture = () => pictureOf(Buffer.concat([jpeg, randomBytes(8)]));
  const long = start('The long run').look({ picture: picture() });
  await measure(
    `record a step with its ${Math.round(jpeg.length / 1000)} kB frame`,
    (n) => click(long, n, { picture: picture(), text: SCREEN_TEXT }),
    LONG,
  );
  long.end();

  await measure('list', () => history.list());
  await measure('list, filtered', () => history.list({ outcome: 'ended', client: 'mcp', offset: 9_000 }));
  for (const text of ['서', '견적서 invoice', '없는말']) await measure(`search ${text}`, () => history.list({ text }));
  await measure('read the long run', () => history.story(long.id));
  history.close();

  const app = await App.start(desktop, person);
  const main = await app.openMain();
  await app.press('main', 'History');
  const times = [];
  for (let round = 0; round < TIMES; round++) {
    const ms = await main.getByRole('option', { name: 'The long run' }).evaluate(async (row: HTMLElement) => {
      const from = performance.now();
      row.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector<HTMLImageElement>('.detail img')?.complete);
      return performance.now() - from;
    });
    times.push(ms);
    await main.getByRole('button', { name: 'Runs' }).dispatchEvent('click');
  }
  report('viewer: from the click to the long run and its picture', times);
  await app.close();

  const reopened = new History(home);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await reopened.delete(long.id);
  report('longest pause of the thread while deleting it', [delay.max / 1e6]);
  reopened.close();

  console.table(rows);
  console.log(`${cpus().length} cores of ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
} finally {
  person.close();
  await desktop.close();
}
