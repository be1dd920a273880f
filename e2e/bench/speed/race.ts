// The tools take turns at the same work, on the same desktop.
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Size } from '../../../src-shared/geometry.ts';
import { openChromium } from '../../../test-support/desktop/apps.ts';
import { until } from '../../../test-support/desktop/desktop.ts';
import { median } from '../../../test-support/app/stage.ts';
import { ascii, BUTTONS, korean, page } from './page.ts';
import { chaperone, computerUseMcp, cuaDriver, type Tool, type Work } from './tools.ts';
import { onDesktop, startOperator } from './unwatched.ts';

/** Chaperone takes a peer's input for a person's, and waits a second after it. */
export const HANDS_OFF_MS = 1_000;

export interface Heat {
  screen: Size;
  /** Pixels per point. */
  scale?: number;
  /** The page has other words and labels at every turn. */
  unseen?: boolean;
  /** How many times as long each text is. */
  times?: number;
  /** How long the model thinks between the picture that it aims by and its call. */
  thinkingMs?: number;
  /** Whether Chromium offers an accessibility tree. */
  tree?: boolean;
  peers?: ('cua-driver' | 'computer-use-mcp')[];
}

export interface Time {
  ms: number;
  exact: number;
}

export const WORKS = ['picture', 'clicks', 'ascii', 'korean'];
export type Times = Record<string, Record<string, Time>>;

/** Waits until the machine is all but idle, so that no tool pays for work that another has left running. */
export function calm() {
  const idleMs = () => cpus().reduce((sum, { times }) => sum + times.idle, 0) / cpus().length;
  return until('an idle machine', async () => {
    const before = idleMs();
    await sleep(200);
    return idleMs() - before >= 170;
  });
}

/** The median time of each tool at each work, and in how many rounds the page got exactly what was sent. */
export function race(heat: Heat, rounds: number, works: readonly string[]): Promise<Times> {
  const { screen, scale = 1, times = 1, peers = [] } = heat;
  return onDesktop(screen, async (desktop) => {
    const browser = await openChromium(desktop, page(0), {
      bounds: { x: 0, y: 0, width: screen.width / scale, height: screen.height / scale },
      args: [`--force-device-scale-factor=${scale}`],
      accessibility: heat.tree,
    });
    const tools: Tool[] = [chaperone((await startOperator(desktop)).agent, screen.width)];
    let edition = 0;

    async function turn(tool: Tool, name: string, round: number) {
      await browser.page.setContent(page(heat.unseen ? ++edition : 0));
      await browser.page.focus('textarea');
      const centres = await Promise.all(BUTTONS.map(browser.centre));
      const buttons = centres.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
      const work: Work = {
        picture: {},
        clicks: { clicks: buttons },
        ascii: { text: ascii(200 * times, round) },
        korean: { text: korean(28 * times, round) },
      }[name];
      await Promise.all([sleep(HANDS_OFF_MS), calm()]);
      if (name !== 'picture') await tool.prepare?.().then(() => sleep(heat.thinkingMs ?? 0));
      await calm();
      const ms = await tool.time(work);
      const arrived = await browser.page.evaluate(() =>
        [...document.querySelectorAll('output, textarea')].map(({ value }) => value).join(''),
      );
      return { ms, isExact: arrived === (work.clicks ? 'abc' : (work.text ?? '')) };
    }

    try {
      if (peers.includes('cua-driver')) tools.push(cuaDriver(desktop));
      if (peers.includes('computer-use-mcp')) tools.push(await computerUseMcp(desktop, screen.width));
      const results: Times = {};
      for (const name of works) {
        const turns = new Map(tools.map((tool) => [tool, []]));
        // Round 0 warms up. Each round starts with the next tool.
        for (let round = 0; round <= rounds; round++) {
          for (const tool of tools.map((_, i) => tools[(i + round) % tools.length])) {
            const result = await turn(tool, name, round);
            if (round > 0) turns.get(tool).push(result);
          }
        }
        results[name] = Object.fromEntries(
          Array.from(turns, ([tool, all]) => [
            tool.name,
            { ms: Math.round(median(all.map(({ ms }) => ms))), exact: all.filter(({ isExact }) => isExact).length },
          ]),
        );
      }
      return results;
    } finally {
      for (const tool of tools) await tool.close();
    }
  });
}
