// What the app costs to start, and to leave running.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from '../../../test-support/app/agent.ts';
import { openChromium } from '../../../test-support/desktop/apps.ts';
import { end, until } from '../../../test-support/desktop/desktop.ts';
import { median, timed } from '../../../test-support/app/stage.ts';
import { BUTTONS, page } from './page.ts';
import { onDesktop, startApp, startOperator } from './unwatched.ts';

const WATCH_MS = 20_000;
const TICKS_PER_SECOND = 100;
/** By then the app has let go of what a task needed. */
const WIND_DOWN_MS = 75_000;

/** From starting the executable until its icon is in a real tray, and from starting the bridge until it lists its tools. */
export function starts(rounds: number) {
  return onDesktop(undefined, async (desktop) => {
    desktop.spawn('trayer', ['--edge', 'top']);
    const panel = await until('the tray', async () => /^(\w+).*panel$/m.exec(await desktop.run('wmctrl', '-l'))[1]);
    const hasIcon = async () => /chaperone|electron/i.test(await desktop.run('xwininfo', '-tree', '-id', panel));
    const [tray, bridge] = [[], []];
    let idle;
    for (let round = 0; round <= rounds; round++) {
      await until('an empty tray', async () => !(await hasIcon()));
      const app = startApp(desktop);
      tray.push(await timed(() => until('the icon', hasIcon)));
      await sleep(2_000);
      let agent;
      bridge.push(await timed(async () => (agent = await Agent.connect(desktop)).client.listTools()));
      await agent.close();
      if (round === rounds) idle = await costOf(app.pid);
      await end(app);
    }
    return { trayMs: Math.round(median(tray.slice(1))), bridgeMs: Math.round(median(bridge.slice(1))), idle };
  });
}

/** The idle app once a task has used the pointer, the keys and OCR. */
export function afterTask() {
  return onDesktop({ width: 1920, height: 1080 }, async (desktop) => {
    const browser = await openChromium(desktop, page(0));
    const { app, agent } = await startOperator(desktop);
    await agent.look({ mode: 'text' });
    const text = await browser.page.textContent(BUTTONS[0]);
    await agent.do([
      { action: 'click', at: { text } },
      { action: 'type', text: '끝' },
    ]);
    await agent.close();
    // Both are Chromium, and a library that they shared would count for less.
    await browser.close();
    await sleep(WIND_DOWN_MS);
    return costOf(app.pid);
  });
}

async function costOf(pid: number) {
  const pids = familyOf(pid);
  const sum = (read: (pid: number) => number) => pids.reduce((total, each) => total + read(each), 0);
  const ticks = () => sum((each) => Number(statOf(each)[11]) + Number(statOf(each)[12]));
  const before = ticks();
  await sleep(WATCH_MS);
  const percent = ((ticks() - before) / TICKS_PER_SECOND / (WATCH_MS / 1000)) * 100;
  const kilobytes = sum((each) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${each}/smaps_rollup`, 'utf8'))[1]));
  return { percentOfCore: Number(percent.toFixed(2)), pssMb: Math.round(kilobytes / 1024), processes: pids.length };
}

/** The fields after the process's name, which may hold spaces. */
const statOf = (pid: number) => readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');

function familyOf(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((thread) =>
    readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').split(' ').filter(Boolean),
  );
  return [pid, ...children.map(Number).flatMap(familyOf)];
}
